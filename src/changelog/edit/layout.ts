// The layout that InferenceX's merge helper insists on: the base's bytes, then the new entries.

import { type Finding, faultsOrRethrow, finding, Refusal, refuse } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { sourceOf, textOf } from '../../project/source.js'
import type { Revision } from '../../revisions/revision.js'
import { forEachLexeme } from '../../yaml/lexemes.js'
import { editsOf, meaningOf } from '../entry-pairs.js'
import { editedEntry, withoutTwins } from '../new-entries.js'
import { appendBlocks, scalar } from './append-entry.js'
import {
  type Comment,
  commentsBeyond,
  commentsOf,
  hasPlaceholder,
  linksAgree,
  marginOf,
  type Pairing,
  pairEntries,
  requireTyped,
  type TypedEntry,
  type TypedFile,
  typedLink,
  withLink,
} from './typed-entries.js'

export interface BaseFile extends TypedFile {
  file: string
  /** With its own line ends and byte order mark. */
  bytes: string
}

export interface LayoutOptions {
  prLink?: string
  /** Edited and removed entries come back, and what they were edited to counts as new. */
  restore?: boolean
}

export interface LaidOut {
  bytes: string
  added: TypedEntry[]
  linkFixes: number
  restored: number
}

export async function readBase(revision: Revision, file: string): Promise<BaseFile> {
  const bytes = textOf(file, (await revision.read(file)) ?? new Uint8Array())
  try {
    return { file, bytes, ...requireTyped(sourceOf(file, bytes)) }
  } catch (thrown) {
    throw new Refusal(faultsOrRethrow(thrown).map((one) => ({ ...one, message: `At the base: ${one.message}` })))
  }
}

const RESTORE = say`${'changelog fix --restore'}`

/** The base's bytes, with the links that the branch has corrected. */
export function withLinkFixes({ bytes }: BaseFile, { kept }: Pairing): Pick<LaidOut, 'bytes' | 'linkFixes'> {
  const fixes = [...kept].filter(([old, fresh]) => old.text !== fresh.text && !linksAgree(old, fresh))
  const [, mark = '', text = ''] = /^(\ufeff?)(.*)$/s.exec(bytes) ?? []
  // Lines and their ends take turns.
  const pieces = fixes.length > 0 ? text.split(/(\r\n|\r|\n)/) : [text]
  for (const [old, fresh] of fixes) {
    const [start, size] = [2 * (old.part.line - 1), 2 * old.text.split('\n').length - 1]
    const fixed = withLink(old, typedLink(fresh)).text.replaceAll('\n', pieces[start + 1] ?? '\n')
    pieces.fill('', start, start + size)[start] = fixed
  }
  return { bytes: mark + pieces.join(''), linkFixes: fixes.length }
}

function commentsWithin({ text, part: { line } }: TypedEntry): Comment[] {
  const comments: Comment[] = []
  forEachLexeme(text, (lexeme) => {
    if (lexeme.startsWith('#')) comments.push({ text: lexeme, line })
  })
  return comments
}

function editsTo({ gone, added }: Pairing, head: TypedFile, file: string): Finding[] {
  const partsOf = (entries: TypedEntry[]) => entries.map(({ part }) => part)
  const lost = withoutTwins(partsOf(gone), partsOf(head.entries))
  const edits = editsOf([lost, partsOf(added)])
  const fix = `${RESTORE} puts it back, and keeps an edited one as a new entry. ${say`If the entry is this branch's own, name the base with ${'--base-ref'}.`}`
  return lost.map((part) => ({ ...editedEntry(part, edits.get(part), file), fix }))
}

/** Refuses, unless all that the head says has a place in the result. */
export function layOut(
  base: BaseFile,
  head: TypedFile,
  file: string,
  { prLink, restore }: LayoutOptions = {},
): LaidOut {
  const pairing = pairEntries(base.entries, head.entries)
  const fused = pairing.added.find(({ part }) => part.read().repeats.length > 0)
  if (fused) {
    const fix = say`Give each entry its own ${'- config-keys:'} line and its own link.`
    refuse(
      'duplicate-key',
      { file, line: fused.part.line },
      'This entry has a field twice, as when two entries have run together.',
      fix,
    )
  }
  const old = [...pairing.kept.values()].flatMap(({ above }) => above)
  const fresh = commentsBeyond(commentsOf(base), [...old, ...commentsOf({ ...head, entries: pairing.added })])
  const isFresh = (comment: Comment): boolean => fresh.has(comment)
  const strays = [
    ...old.filter(isFresh),
    ...[...pairing.kept].flatMap(([was, is]) =>
      was.text === is.text ? [] : [...commentsBeyond(commentsWithin(was), commentsWithin(is))],
    ),
  ]
  const faults = [
    ...editsTo(pairing, head, file),
    ...strays.map(({ text, line }) =>
      finding(
        'old-entry-changed',
        { file, line },
        say`The comment ${text.trim()} is new among the old entries.`,
        `Delete it, or let ${RESTORE} move it to the end.`,
      ),
    ),
  ]
  if (faults.length > 0 && !restore) throw new Refusal(faults)

  const added = pairing.added.map((entry) =>
    prLink && hasPlaceholder(entry) ? withLink(entry, scalar(prLink)) : entry,
  )
  const linesOf = (comments: Comment[]): string[] => comments.map(({ text }) => text.trim())
  const blocks = added.map(({ above, text }) => {
    const margin = new RegExp(`^ {0,${marginOf(text)}}`)
    return [...linesOf(above.filter(isFresh)), ...text.split('\n').map((line) => line.replace(margin, ''))]
  })
  const closing = linesOf([...strays, ...head.below.filter(isFresh)])
  if (closing.length > 0) blocks.push(closing)
  const { bytes, linkFixes } = withLinkFixes(base, pairing)
  const meanings = added.map(({ part }) => meaningOf(part))
  const whole = blocks.length > 0 ? appendBlocks(file, bytes, blocks, meanings) : bytes
  if (whole === undefined)
    refuse(
      'yaml-syntax',
      { file, line: 1 },
      'The new entries would not mean the same at the end of the file.',
      'Move them there by hand.',
    )
  return { bytes: whole, added, linkFixes, restored: pairing.gone.length }
}
