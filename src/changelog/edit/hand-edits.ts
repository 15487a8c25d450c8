// During a conflict, the file on disk may hold any mix of git's versions: both sides between markers, one side whole,
// or pieces of each. So the result is merged from git's versions, and this file adds only the user's own edits to it.

import { refuse } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { distinctBy, removeMatchingPairs, valueAt } from '../../values.js'
import { canonicalEntry } from '../canonical-entry.js'
import { type EntryPairing, pairByText } from '../entry-pairs.js'
import { withoutMarkers } from './markers.js'
import {
  type Comment,
  findNewComments,
  haveEqualContent,
  haveEqualLinks,
  keepRealLink,
  listComments,
  listCommentsInside,
  pairEdits,
  pairEntries,
  type RawChangelog,
  type RawEntry,
} from './raw-entries.js'

export interface EditedChangelog extends RawChangelog {
  /** The branch's entries that the file on disk lacks. */
  recovered: RawEntry[]
}

/** The entries of the merge that the file on disk lacks, or has with other words or another link. */
interface MissingEntries {
  own: RawEntry[]
  old: RawEntry[]
}

const contentAndLink = ({ part }: RawEntry): string => JSON.stringify(canonicalEntry(part))

/** Pairs the entries that differ at most in their layout. */
function pairByValue(merged: RawEntry[], onDisk: RawEntry[]): EntryPairing<RawEntry> {
  const { kept, ...left } = pairByText(merged, onDisk)
  const [gone, added] = removeMatchingPairs([left.gone, left.added], contentAndLink, (before, after) => {
    kept.set(before, after)
  })
  return { kept, gone, added }
}

const listLines = ({ text }: RawEntry): string[] => text.split('\n')

/** The entries on disk whose content or link is in none of git's versions. Reformatting an entry does not count. */
function listUnknownEntries(onDisk: RawEntry[], known: RawEntry[]): RawEntry[] {
  // Comparing the texts first usually avoids parsing the whole changelog.
  const knownByText = new Map(known.map((entry) => [entry.text, entry]))
  const unknown = onDisk.filter(({ text }) => !knownByText.has(text))
  if (unknown.length === 0) return []
  const knownValues = new Set(Array.from(knownByText.values(), contentAndLink))
  return unknown.filter((entry) => !knownValues.has(contentAndLink(entry)))
}

/** Whether the entries that two versions share come in another order in the second. */
function hasMovedEntry(before: RawEntry[], after: RawEntry[]): boolean {
  const { kept } = pairEntries(before, after)
  const inOldOrder = before.flatMap((entry) => kept.get(entry) ?? [])
  const shared = new Set(inOldOrder)
  return after.filter((entry) => shared.has(entry)).some((entry, index) => entry !== inOldOrder[index])
}

/**
 * The entries whose lines git's merge can mix up: those in which the versions differ, and their neighbours.
 * Git does not see a move as such, so after one that can be any entry.
 */
function listDisputedEntries([first, ...others]: RawChangelog[]): RawEntry[] {
  const firstEntries = first?.entries ?? []
  const disputed = others.flatMap(({ entries }) => {
    if (hasMovedEntry(firstEntries, entries)) return [...firstEntries, ...entries]
    const { gone, added } = pairByText(firstEntries, entries)
    const differing = new Set([...gone, ...added])
    const isNearDiffering = (_: RawEntry, index: number, all: RawEntry[]): boolean =>
      all.slice(Math.max(0, index - 1), index + 2).some((entry) => differing.has(entry))
    return [...firstEntries.filter(isNearDiffering), ...entries.filter(isNearDiffering)]
  })
  return distinctBy(disputed, ({ text }) => text)
}

function hasEachFieldOnce({ part }: RawEntry): boolean {
  const { value, duplicateFields } = part.read()
  return duplicateFields.length === 0 && ['config-keys', 'description', 'pr-link'].every((name) => valueAt(value, name))
}

/** Whether an entry is one of the branch's with fewer lines, or with the link of another of the branch's. */
function isPlainEdit(entry: RawEntry, missingOwn: RawEntry[], ownEntries: RawEntry[]): boolean {
  if (!hasEachFieldOnce(entry)) return false
  const hasOnlyLinesOf = (own: RawEntry): boolean => {
    const [, otherLines] = removeMatchingPairs([listLines(own), listLines(entry)], (line) => line)
    return otherLines.length === 0
  }
  if (missingOwn.some(hasOnlyLinesOf)) return true
  return missingOwn.some((own) => haveEqualContent(entry, own)) && ownEntries.some((own) => haveEqualLinks(entry, own))
}

function hasNewComment(after: RawEntry, before: RawEntry): boolean {
  return after.text !== before.text && findNewComments(listCommentsInside(before), listCommentsInside(after)).size > 0
}

function refuseMixedEntry({ part: { file, line } }: RawEntry): never {
  const message = 'This entry has lines of several entries, so it is not clear whether you wrote it or git did.'
  const fix = say`Delete it, and run this again: your entries come back as git has them. Edit them after the commit.`
  refuse('conflict-marker', { file, line }, message, fix)
}

/** Whether a side has edited, removed or moved an entry of the ancestor. Git may then apply that to the lines of any other. */
function hasRewrittenEntry([current, incoming, ancestor]: RawChangelog[]): boolean {
  const before = ancestor?.entries ?? []
  const sides = [current?.entries ?? [], incoming?.entries ?? []]
  return sides.some((after) => pairEntries(before, after).gone.length > 0 || hasMovedEntry(before, after))
}

/**
 * Of the entries that git's own result does not explain, those that the user has typed. Keeping parts of a conflict
 * makes an entry of the lines of others, but so does adding the key of the entry next to one's own. Refuses if in doubt.
 */
function listTypedEntries(
  unknown: RawEntry[],
  known: RawChangelog[],
  missing: MissingEntries,
  ownEntries: RawEntry[],
): RawEntry[] {
  const disputed = listDisputedEntries(known)
  const disputedLines = new Set(disputed.flatMap(listLines))
  const allMissing = [...missing.own, ...missing.old]
  const hasNewLine = (entry: RawEntry): boolean =>
    listLines(entry).some((line) => line.trim() !== '' && !disputedLines.has(line))
  // A conflict can cut off an entry's last lines, or leave it with the link of another.
  const isGitsWork = (entry: RawEntry): boolean =>
    disputed.some((whole) => whole.text.startsWith(entry.text)) ||
    allMissing.some((other) => haveEqualContent(entry, other))

  const typed = new Set(unknown.filter((entry) => hasNewLine(entry) || isPlainEdit(entry, missing.own, ownEntries)))
  const mixed = unknown.filter((entry) => !typed.has(entry) && !isGitsWork(entry))
  // Git uses up the entries that it mixes, so at least two would be missing.
  const isNothingMixed = missing.old.length === 0 && missing.own.length <= 1 && !hasRewrittenEntry(known)
  const unclear = mixed.find((entry) => !isNothingMixed || !hasEachFieldOnce(entry))
  if (unclear) refuseMixedEntry(unclear)
  return unknown.filter((entry) => typed.has(entry) || mixed.includes(entry))
}

/** The merge of git's versions, with the entries and comments that the user has typed or changed since. */
export function applyHandEdits(
  merged: RawChangelog,
  onDisk: RawChangelog,
  known: RawChangelog[],
  base: RawChangelog,
  writtenByGit: RawEntry[],
): EditedChangelog {
  const untouched = pairByValue(merged.entries, onDisk.entries)
  const ownEntries = new Set(pairEntries(base.entries, merged.entries).added)
  const missing: MissingEntries = {
    own: untouched.gone.filter((entry) => ownEntries.has(entry)),
    old: untouched.gone.filter((entry) => !ownEntries.has(entry)),
  }
  const knownEntries = [merged, ...known].flatMap(({ entries }) => entries)
  const [, notByGit] = removeMatchingPairs([writtenByGit, untouched.added], ({ text }) => withoutMarkers(text))
  const typed = listTypedEntries(listUnknownEntries(notByGit, knownEntries), known, missing, [...ownEntries])

  // The user's edits are most likely to the branch's own entries, so those are offered first.
  const retyped = pairEntries([...missing.own, ...missing.old], typed)
  const counterparts = new Map([...untouched.kept, ...retyped.kept, ...pairEdits(retyped.gone, retyped.added)])

  const knownComments = new Set(known.flatMap(listComments).map(({ text }) => text.trim()))
  const keepTyped = (comments: Comment[]): Comment[] => comments.filter(({ text }) => !knownComments.has(text.trim()))
  const entries = merged.entries.map((entry) => {
    const counterpart = counterparts.get(entry)
    if (!counterpart) return entry
    const isOldAndUnchanged = !ownEntries.has(entry) && untouched.kept.has(entry) && !hasNewComment(counterpart, entry)
    const edited = isOldAndUnchanged ? entry : keepRealLink(counterpart, entry)
    return { ...edited, above: [...entry.above, ...keepTyped(counterpart.above)] }
  })
  const used = new Set(counterparts.values())
  const newEntries = typed.filter((entry) => !used.has(entry))
  const kept = new Set([...used, ...newEntries])
  const otherComments = listComments({ ...onDisk, entries: onDisk.entries.filter((entry) => !kept.has(entry)) })
  const isShown = (entry: RawEntry): boolean => untouched.added.some((other) => haveEqualContent(entry, other))
  return {
    entries: [...entries, ...newEntries.map((entry) => ({ ...entry, above: keepTyped(entry.above) }))],
    below: [...merged.below, ...distinctBy(keepTyped(otherComments), ({ text }) => text)],
    recovered: missing.own.filter((entry) => !counterparts.has(entry) && !isShown(entry)),
  }
}
