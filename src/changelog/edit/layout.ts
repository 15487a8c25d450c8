// Rebuilds a changelog in the layout that InferenceX's merge helper insists on: the base's file, byte for byte,
// followed by the new entries. The only change allowed in the base's part is a corrected link.

import { type Finding, finding, findingsOrRethrow, Refusal, refuse } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { createSource, decodeUtf8 } from '../../project/source.js'
import type { Revision } from '../../revisions/revision.js'
import type { Part } from '../../yaml/parts.js'
import { canonicalEntry } from '../canonical-entry.js'
import { type EntryPairing, guessEdits } from '../entry-pairs.js'
import { listLostEntries, reportChangedEntry } from '../old-entries.js'
import { appendBlocks, formatYamlText } from './append-entry.js'
import { isInHelperLayout, reshapeForHelper } from './helper-form.js'
import {
  type Comment,
  countIndent,
  findNewComments,
  formatKeys,
  hasPlaceholderLink,
  haveEqualLinks,
  listComments,
  listCommentsInside,
  pairEntries,
  type RawChangelog,
  type RawEntry,
  readLink,
  readLinkText,
  readRawChangelog,
  replaceLink,
} from './raw-entries.js'

/** The changelog at the base. */
export interface BaseChangelog extends RawChangelog {
  file: string
  /** The file's exact text, with its line ends and byte order mark. */
  rawText: string
}

export interface LayoutOptions {
  /** Replaces the placeholder links of the new entries. */
  prLink?: string
  /** Bring back edited and removed entries instead of refusing. What an entry was edited into then counts as new. */
  restore?: boolean
  /** Whether a new entry is a copy of one that the base branch has gained since. Such an entry is left as it is. */
  isCopied?: (entry: RawEntry) => boolean
}

export interface RebuiltChangelog {
  /** The exact text to write. */
  rawText: string
  /** The branch's own entries. */
  added: RawEntry[]
  /** The new entries that are the base branch's. */
  copied: RawEntry[]
  /** How many old entries got a corrected link. */
  linkFixes: number
  /** How many old entries were brought back. */
  restored: number
}

type LinkChange = [before: RawEntry, after: RawEntry]

interface NewComments {
  /** The head's comments between entries that the base lacks. */
  betweenEntries: Set<Comment>
  /** New comments above or inside an old entry. They cannot stay there, since the base's text must not change. */
  misplaced: Comment[]
}

const BYTE_ORDER_MARK = '\ufeff'
const RESTORE_COMMAND = say`${'changelog fix --restore'}`

/** Reads the base's changelog. A missing file counts as an empty one. */
export async function readBaseChangelog(revision: Revision, file: string): Promise<BaseChangelog> {
  const rawText = decodeUtf8(file, (await revision.read(file)) ?? new Uint8Array())
  try {
    return { file, rawText, ...readRawChangelog(createSource(file, rawText)) }
  } catch (thrown) {
    throw new Refusal(
      findingsOrRethrow(thrown).map((error) => ({ ...error, message: `At the base: ${error.message}` })),
    )
  }
}

/** The old entries to which the head gives another link. */
export function listLinkChanges({ kept }: EntryPairing<RawEntry>): LinkChange[] {
  // Comparing the texts first avoids parsing the unchanged entries.
  return [...kept].filter(([before, after]) => before.text !== after.text && !haveEqualLinks(before, after))
}

/** The base's exact text, with some links changed. */
export function applyLinkChanges({ rawText }: BaseChangelog, changes: LinkChange[]): string {
  if (changes.length === 0) return rawText
  const mark = rawText.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : ''
  // Lines are at the even indexes and their line ends at the odd ones, so that mixed line ends survive.
  const pieces = rawText.slice(mark.length).split(/(\r\n|\r|\n)/)
  for (const [before, after] of changes) {
    const start = 2 * (before.part.line - 1)
    const pieceCount = 2 * before.text.split('\n').length - 1
    const lineEnd = pieces[start + 1] ?? '\n'
    // Blank the entry's pieces instead of removing them, so that the later entries keep their indexes.
    pieces.fill('', start, start + pieceCount)
    pieces[start] = replaceLink(before, readLinkText(after)).text.replaceAll('\n', lineEnd)
  }
  return mark + pieces.join('')
}

function refuseJoinedEntries(added: RawEntry[], file: string): void {
  const joined = added.find(({ part }) => part.read().duplicateFields.length > 0)
  if (!joined) return
  const message = 'This entry has a field twice, as when two entries have run together.'
  const fix = say`Give each entry its own ${'- config-keys:'} line and its own link.`
  refuse('duplicate-key', { file, line: joined.part.line }, message, fix)
}

function classifyNewComments(
  base: BaseChangelog,
  head: RawChangelog,
  { kept, added }: EntryPairing<RawEntry>,
): NewComments {
  const aboveOldEntries = [...kept.values()].flatMap(({ above }) => above)
  // Those above old entries go first, so that they are the ones to be matched with the base's.
  const headComments = [...aboveOldEntries, ...listComments({ ...head, entries: added })]
  const betweenEntries = findNewComments(listComments(base), headComments)
  const misplaced = aboveOldEntries.filter((comment) => betweenEntries.has(comment))
  for (const [before, after] of kept) {
    if (before.text === after.text) continue
    for (const comment of findNewComments(listCommentsInside(before), listCommentsInside(after))) {
      misplaced.push(comment)
    }
  }
  return { betweenEntries, misplaced }
}

function reportLostEntries({ gone, added }: EntryPairing<RawEntry>, head: RawChangelog, file: string): Finding[] {
  const toParts = (entries: RawEntry[]): Part[] => entries.map(({ part }) => part)
  const lost = listLostEntries(toParts(gone), toParts(head.entries))
  const edits = guessEdits(lost, toParts(added))
  const baseHint = say`If the entry is this branch's own, name the base with ${'--base-ref'}.`
  const fix = `${RESTORE_COMMAND} puts it back, and keeps an edited one as a new entry. ${baseHint}`
  return lost.map((part) => ({ ...reportChangedEntry(part, edits.get(part), file), fix }))
}

function reportMisplacedComment({ text, line }: Comment, file: string): Finding {
  const message = say`The comment ${text.trim()} is new among the old entries.`
  return finding(
    'old-entry-changed',
    { file, line },
    message,
    `Delete it, or let ${RESTORE_COMMAND} move it to the end.`,
  )
}

/** The error for a changed link that is no correction. `ownLinks` are those of the branch's pull request. */
function checkLinkChange([before, after]: LinkChange, ownLinks: string[]): Finding | undefined {
  const subject = `The old entry for ${formatKeys(before)}`
  let message: string
  if (hasPlaceholderLink(after)) {
    if (hasPlaceholderLink(before)) return undefined
    message = `${subject} ${say`has a placeholder in place of ${readLink(before)}.`}`
  } else {
    if (!ownLinks.includes(readLink(after))) return undefined
    message = `${subject} has this branch's link.`
  }
  const fix = `${RESTORE_COMMAND} puts the base's link back. If you meant this as an entry of your own, add it again then.`
  return finding('old-entry-changed', { file: after.part.file, line: after.part.line }, message, fix)
}

/** An entry's unindented lines, with the comments that go with it. */
function formatBlock(entry: RawEntry, comments: Comment[], isForHelper: boolean): string[] {
  const indent = new RegExp(`^ {0,${countIndent(entry.text)}}`)
  const lines = entry.text.split('\n').map((line) => line.replace(indent, ''))
  // A comment is inside the entry already if this command has run before.
  const commentLines = Array.from(findNewComments(listCommentsInside(entry), comments), ({ text }) => text.trim())
  if (!isForHelper) return [...commentLines, ...lines]
  // The merge helper allows nothing but an empty line above an entry.
  return lines.toSpliced(1, 0, ...commentLines.map((line) => `    ${line.replaceAll('\t', ' ')}`))
}

/** The base's text followed by the head's new entries and comments. Refuses if something in the head would be lost. */
export function rebuildChangelog(
  base: BaseChangelog,
  head: RawChangelog,
  file: string,
  { prLink, restore, isCopied = () => false }: LayoutOptions = {},
): RebuiltChangelog {
  const pairing = pairEntries(base.entries, head.entries)
  refuseJoinedEntries(pairing.added, file)
  const copied = new Set(pairing.added.filter(isCopied))
  const ownEntries = pairing.added.filter((entry) => !copied.has(entry))

  const ownLinks = prLink ? [prLink] : ownEntries.map(readLink)
  const linkChanges = listLinkChanges(pairing)
  const linkErrors = linkChanges.map((change) => checkLinkChange(change, ownLinks))
  const linkFixes = linkChanges.filter((_, index) => !linkErrors[index])
  const newComments = classifyNewComments(base, head, pairing)
  const errors = [
    ...reportLostEntries(pairing, head, file),
    ...linkErrors.filter((error) => error !== undefined),
    ...newComments.misplaced.map((comment) => reportMisplacedComment(comment, file)),
  ]
  if (errors.length > 0 && !restore) throw new Refusal(errors)

  const isForHelper = isInHelperLayout(base.rawText)
  const newEntries = pairing.added.map((entry) => {
    if (copied.has(entry)) return entry
    const linked = prLink && hasPlaceholderLink(entry) ? replaceLink(entry, formatYamlText(prLink)) : entry
    return isForHelper ? reshapeForHelper(linked) : linked
  })
  const isNew = (comment: Comment): boolean => newComments.betweenEntries.has(comment)
  const blocks = newEntries.map((entry) => formatBlock(entry, entry.above.filter(isNew), isForHelper))
  const closingComments = [...newComments.misplaced, ...head.below.filter(isNew)]
  if (closingComments.length > 0) blocks.push(closingComments.map(({ text }) => text.trim().replaceAll('\t', ' ')))

  const baseText = applyLinkChanges(base, linkFixes)
  const expected = newEntries.map(({ part }) => canonicalEntry(part))
  const rawText = blocks.length > 0 ? appendBlocks(file, baseText, blocks, expected) : baseText
  if (rawText === undefined) {
    const message = 'The new entries would not mean the same at the end of the file.'
    refuse('yaml-syntax', { file, line: 1 }, message, 'Move them there by hand.')
  }
  const restored = pairing.gone.length + linkChanges.length - linkFixes.length
  return { rawText, added: ownEntries, copied: [...copied], linkFixes: linkFixes.length, restored }
}
