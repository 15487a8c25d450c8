// A changelog as raw text: each entry's exact lines, and the comments between entries.
// The commands that edit the changelog work on this form, so that they keep the author's layout.

import { isMap, isSeq } from 'yaml'
import { refuse } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { removeMatchingPairs, valueAt } from '../../values.js'
import { forEachLexeme } from '../../yaml/lexemes.js'
import { type Part, splitIntoParts } from '../../yaml/parts.js'
import { parseTree, type Source } from '../../yaml/syntax.js'
import { canonicalEntry } from '../canonical-entry.js'
import { type EntryPairing, guessEdits, keysAndWords, pairByContent, pairByText } from '../entry-pairs.js'

export interface Comment {
  text: string
  line: number
}

export interface RawEntry {
  part: Part
  /** From the entry's dash to its last line, with no line end after that. */
  text: string
  /** The comment lines between the previous entry and this one. */
  above: Comment[]
}

export interface RawChangelog {
  entries: RawEntry[]
  /** The comment lines after the last entry. */
  below: Comment[]
}

/** A line that starts a list item: `- config-keys:`, or a dash alone. */
const DASH_LINE = /^ *-(?:\s|$)/
const COMMENT_LINE = /^\s*#/
/** A comment, or the `...` that ends a YAML document. */
const COMMENT_OR_DOCUMENT_END = /^ *#|^\.\.\./
/** Matches the JSON of a link that is no URL, such as `"XXX"`, or has no number, such as `"https://.../pull/TBD"`. */
const PLACEHOLDER_LINK = /^(?!"\s*https?:\/\/)|\/pull\/(?![1-9])/i

export const countIndent = (text: string): number => text.search(/[^ ]|$/)

/** Drops the blank lines and comments that follow an entry. A comment indented past its dash is part of it. */
function trimEntryLines(lines: string[]): string[] {
  const dashIndent = countIndent(lines[0] ?? '')
  const isOutsideEntry = (line: string): boolean =>
    line.trim() === '' || (countIndent(line) <= dashIndent && COMMENT_OR_DOCUMENT_END.test(line))
  return lines.slice(0, lines.findLastIndex((line) => !isOutsideEntry(line)) + 1)
}

function findComments(lines: string[], start: number, end: number): Comment[] {
  const numbered = lines.slice(start, end).map((text, index) => ({ text, line: start + index + 1 }))
  return numbered.filter(({ text }) => COMMENT_LINE.test(text))
}

/** Splits a changelog into entries and comments. Refuses `[{...}, {...}]`, whose entries have no lines of their own. */
export function readRawChangelog(source: Source): RawChangelog {
  const lines = source.text.split('\n')
  const entryParts = splitIntoParts(source, 'entries')
  if (entryParts.some(({ line }) => !DASH_LINE.test(lines[line - 1] ?? ''))) {
    const fix = say`Start each with ${'- config-keys:'} on a line of its own, or edit the file by hand.`
    refuse('yaml-syntax', { file: source.file, line: 1 }, 'The entries are written in one pair of brackets.', fix)
  }

  const entries: RawEntry[] = []
  let previousEnd = 0
  for (const [index, part] of entryParts.entries()) {
    const start = part.line - 1
    const nextStart = (entryParts[index + 1]?.line ?? Infinity) - 1
    const entryLines = trimEntryLines(lines.slice(start, nextStart))
    entries.push({ part, text: entryLines.join('\n'), above: findComments(lines, previousEnd, start) })
    previousEnd = start + entryLines.length
  }
  return { entries, below: findComments(lines, previousEnd, lines.length) }
}

/** Every comment that is outside the entries, in the file's order. */
export function listComments({ entries, below }: RawChangelog): Comment[] {
  return [...entries.flatMap(({ above }) => above), ...below]
}

export function listCommentsInside({ text, part: { line } }: RawEntry): Comment[] {
  const comments: Comment[] = []
  forEachLexeme(text, (lexeme) => {
    if (lexeme.startsWith('#')) comments.push({ text: lexeme, line })
  })
  return comments
}

/** The comments that `known` lacks. If a comment now appears more often, its last appearances are the new ones. */
export function findNewComments(known: Comment[], comments: Comment[]): Set<Comment> {
  const [, added] = removeMatchingPairs([known, comments], ({ text }) => text.trim())
  return new Set(added)
}

/** Whether two entries are equal, apart from layout and link. */
export const haveEqualContent = (a: RawEntry, b: RawEntry): boolean =>
  canonicalEntry(a.part).content === canonicalEntry(b.part).content

export const haveEqualLinks = (a: RawEntry, b: RawEntry): boolean =>
  canonicalEntry(a.part).link === canonicalEntry(b.part).link

export const isPlaceholderLink = (link: string): boolean => PLACEHOLDER_LINK.test(JSON.stringify(link))

/** Whether the entry's `pr-link` still waits for the number of its pull request. */
export const hasPlaceholderLink = ({ part }: RawEntry): boolean => PLACEHOLDER_LINK.test(canonicalEntry(part).link)

/** Which of the base's entries the head still has. Only entries whose text the other side lacks are parsed. */
export function pairEntries(base: RawEntry[], head: RawEntry[]): EntryPairing<RawEntry> {
  return pairByContent(pairByText(base, head))
}

/** For each of the `gone` entries that was edited and not removed, the added entry that has its keys or its words. */
export function pairEdits(gone: RawEntry[], added: RawEntry[]): Map<RawEntry, RawEntry> {
  const entriesByPart = new Map([...gone, ...added].map((entry) => [entry.part, entry]))
  const toEntry = (part: Part): RawEntry => entriesByPart.get(part) as RawEntry
  const edits = guessEdits(
    gone.map(({ part }) => part),
    added.map(({ part }) => part),
  )
  return new Map(Array.from(edits, ([before, after]) => [toEntry(before), toEntry(after)]))
}

/** The entry's keys, for a message. */
export const formatKeys = ({ part }: RawEntry): string => say`${keysAndWords(part).keys}`

/** The value of the entry's `pr-link`. Empty if that is not a text. */
export function readLink({ part }: RawEntry): string {
  const link = valueAt(part.read().value, 'pr-link')
  return typeof link === 'string' ? link : ''
}

/** Where the value of `pr-link` is in the entry's text. */
function findLink({ part: { file, line }, text }: RawEntry): { start: number; end: number } | undefined {
  const { root } = parseTree({ file, line, text })
  const fields = isSeq(root) ? root.items[0] : undefined
  if (!isMap(fields)) return undefined
  const range = fields.items.find(({ key }) => /^pr[-_]link$/i.test(String(key)))?.value?.range
  if (!range) return undefined
  const [start, end] = range
  return { start, end: start + text.slice(start, end).trimEnd().length }
}

/** The entry's link as it was typed, with its quotes. Empty if it has none. */
export function readLinkText(entry: RawEntry): string {
  const link = findLink(entry)
  return link ? entry.text.slice(link.start, link.end) : ''
}

/** The entry, in the same place and below the same comments, with another text. */
export function replaceText(entry: RawEntry, text: string): RawEntry {
  const { file, line } = entry.part
  return { ...entry, text, part: splitIntoParts({ file, line, text }, 'entries')[0] as Part }
}

/** The entry with another text for its link, and every other character as it was. */
export function replaceLink(entry: RawEntry, linkText: string): RawEntry {
  const { file, line } = entry.part
  const link = findLink(entry)
  if (!link) refuse('missing-field', { file, line }, say`The entry has no ${'pr-link'}.`, say`Add ${'pr-link: XXX'}.`)
  const before = entry.text.slice(0, link.start)
  const after = entry.text.slice(link.end)
  // If the old link was empty, the new one needs a space after the colon and before a comment.
  const spaceBefore = before.endsWith(':') ? ' ' : ''
  const spaceAfter = after.startsWith('#') ? ' ' : ''
  return replaceText(entry, before + spaceBefore + linkText + spaceAfter + after)
}

/** The entry, with the link of another version of it if that is a real one and its own is a placeholder. */
export function keepRealLink(entry: RawEntry, other: RawEntry): RawEntry {
  return hasPlaceholderLink(entry) && !hasPlaceholderLink(other) ? replaceLink(entry, readLinkText(other)) : entry
}
