// A changelog as it was typed: each entry's own lines, and the comments between them.

import { isMap, isSeq } from 'yaml'
import { refuse } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { withoutPairs } from '../../values.js'
import { type Part, parts } from '../../yaml/parts.js'
import { parseTree, type Source } from '../../yaml/syntax.js'
import { meaningOf } from '../entry-pairs.js'

export interface Comment {
  text: string
  line: number
}

export interface TypedEntry {
  part: Part
  /** From its dash to its last line, with no line end after that. */
  text: string
  above: Comment[]
}

export interface TypedFile {
  entries: TypedEntry[]
  below: Comment[]
}

export const marginOf = (text: string): number => text.search(/[^ ]|$/)

/** Nothing, if the entries stand in one pair of brackets and so have no lines of their own. */
export function typedFile(source: Source): TypedFile | undefined {
  const lines = source.text.split('\n')
  const all = parts(source, 'entries')
  if (all.some(({ line }) => !/^ *-(?:\s|$)/.test(lines[line - 1] ?? ''))) return undefined
  let taken = 0
  const commentsBefore = (end: number): Comment[] =>
    lines.slice(taken, end).flatMap((text, index) => (/^\s*#/.test(text) ? { text, line: taken + index + 1 } : []))
  const entries = all.map((part, index) => {
    const own = lines.slice(part.line - 1, (all[index + 1]?.line ?? Infinity) - 1)
    const isOutside = (line: string): boolean =>
      !line.trim() || (marginOf(line) <= marginOf(own[0] ?? '') && /^ *#|^\.\.\./.test(line))
    const kept = own.slice(0, own.findLastIndex((line) => !isOutside(line)) + 1)
    const above = commentsBefore(part.line - 1)
    taken = part.line - 1 + kept.length
    return { part, text: kept.join('\n'), above }
  })
  return { entries, below: commentsBefore(lines.length) }
}

export function requireTyped(source: Source): TypedFile {
  const fix = say`Start each with ${'- config-keys:'} on a line of its own, or edit the file by hand.`
  return (
    typedFile(source) ??
    refuse('yaml-syntax', { file: source.file, line: 1 }, 'The entries stand in one pair of brackets.', fix)
  )
}

export const commentsOf = ({ entries, below }: TypedFile): Comment[] => [
  ...entries.flatMap(({ above }) => above),
  ...below,
]

/** The comments that `known` lacks. Of repeats, the last are left. */
export const commentsBeyond = (known: Comment[], comments: Comment[]): Set<Comment> =>
  new Set(withoutPairs([known, comments], ({ text }) => text.trim())[1])

export const sayingsAgree = (a: TypedEntry, b: TypedEntry): boolean =>
  meaningOf(a.part).entry === meaningOf(b.part).entry
export const linksAgree = (a: TypedEntry, b: TypedEntry): boolean => meaningOf(a.part).link === meaningOf(b.part).link
export const hasPlaceholder = ({ part }: TypedEntry): boolean =>
  /^(?!"\s*https?:\/\/)|\/pull\/(?![1-9])/i.test(meaningOf(part).link)

export interface Pairing {
  /** Each old entry that is still there, perhaps in another layout or with another link. */
  kept: Map<TypedEntry, TypedEntry>
  gone: TypedEntry[]
  added: TypedEntry[]
}

/** Only entries whose text the other side lacks are parsed. */
export function pairEntries(old: TypedEntry[], fresh: TypedEntry[]): Pairing {
  const kept = new Map<TypedEntry, TypedEntry>()
  const likenesses: ((entry: TypedEntry) => string)[] = [
    ({ text }) => text,
    ({ part }) => Object.values(meaningOf(part)).join(),
    ({ part }) => meaningOf(part).entry,
  ]
  const [gone, added] = likenesses.reduce<[TypedEntry[], TypedEntry[]]>(
    (rest, likeness) => withoutPairs(rest, likeness, (a, b) => kept.set(a, b)),
    [old, fresh],
  )
  return { kept, gone, added }
}

function linkRange({ part: { file, line }, text }: TypedEntry): [number, number] | undefined {
  const { root } = parseTree({ file, line, text })
  const [fields] = isSeq(root) ? root.items : []
  const link = isMap(fields) ? fields.items.find(({ key }) => /^pr[-_]link$/i.test(String(key))) : undefined
  const [start, end] = link?.value?.range ?? []
  return start === undefined ? undefined : [start, start + text.slice(start, end).trimEnd().length]
}

export const typedLink = (entry: TypedEntry): string => entry.text.slice(...(linkRange(entry) ?? [0, 0]))

/** The entry with this text for its link's, and every other character as it was. */
export function withLink(entry: TypedEntry, link: string): TypedEntry {
  const { file, line } = entry.part
  const [start, end] =
    linkRange(entry) ??
    refuse('missing-field', { file, line }, say`The entry has no ${'pr-link'}.`, say`Add ${'pr-link: XXX'}.`)
  const [before, after] = [entry.text.slice(0, start), entry.text.slice(end)]
  const text = before + (before.endsWith(':') ? ' ' : '') + link + (after.startsWith('#') ? ' ' : '') + after
  return { ...entry, text, part: parts({ file, line, text }, 'entries')[0] as Part }
}
