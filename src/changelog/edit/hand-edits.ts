// During a conflict, the file on disk may hold any mix of git's versions: both sides between markers, one side whole,
// or pieces of each. So the result is merged from git's versions, and this file adds only the user's own edits to it.

import { refuse } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { distinctBy, removeMatchingPairs, valueAt } from '../../values.js'
import { canonicalEntry } from '../canonical-entry.js'
import { type EntryPairing, pairByText } from '../entry-pairs.js'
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

/** The file in the working tree, with the entries of both sides if it has conflict markers. */
export interface ChangelogOnDisk extends RawChangelog {
  hasMarkers: boolean
}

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

/** The lines that git's line merge can mix up: those of the entries in which versions differ, and of their neighbours. */
function collectDisputedLines([first, ...others]: RawChangelog[]): Set<string> {
  const firstEntries = first?.entries ?? []
  const disputed = others.flatMap(({ entries }) => {
    const { gone, added } = pairByText(firstEntries, entries)
    const differing = new Set([...gone, ...added])
    const isNearDiffering = (_: RawEntry, index: number, all: RawEntry[]): boolean =>
      all.slice(Math.max(0, index - 1), index + 2).some((entry) => differing.has(entry))
    return [...firstEntries.filter(isNearDiffering), ...entries.filter(isNearDiffering)]
  })
  return new Set(disputed.flatMap(listLines))
}

function hasEachFieldOnce({ part }: RawEntry): boolean {
  const { value, duplicateFields } = part.read()
  return duplicateFields.length === 0 && ['config-keys', 'description', 'pr-link'].every((name) => valueAt(value, name))
}

/** Whether an entry is one of the branch's with fewer lines, or with the link of another of the branch's. */
function isPlainEdit(entry: RawEntry, missingOwn: RawEntry[], ownEntries: RawEntry[]): boolean {
  if (!hasEachFieldOnce(entry)) return false
  if (missingOwn.some((own) => listLines(entry).every((line) => listLines(own).includes(line)))) return true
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

/** Leaves out the entries that git has pieced together from the lines of others. Refuses one that may be an edit. */
function dropMixedEntries(
  unknown: RawEntry[],
  known: RawChangelog[],
  missing: MissingEntries,
  { ownEntries, hasMarkers }: { ownEntries: RawEntry[]; hasMarkers: boolean },
): RawEntry[] {
  const disputedLines = collectDisputedLines(known)
  return unknown.filter((entry) => {
    const hasNewLine = listLines(entry).some((line) => line.trim() !== '' && !disputedLines.has(line))
    if (hasNewLine || isPlainEdit(entry, missing.own, ownEntries)) return true
    const isGitsWork = hasMarkers || missing.old.length > 0 || !hasEachFieldOnce(entry)
    return isGitsWork ? false : refuseMixedEntry(entry)
  })
}

/** The merge of git's versions, with the entries and comments that the user has typed or changed since. */
export function applyHandEdits(
  merged: RawChangelog,
  onDisk: ChangelogOnDisk,
  known: RawChangelog[],
  base: RawChangelog,
): EditedChangelog {
  const untouched = pairByValue(merged.entries, onDisk.entries)
  const ownEntries = new Set(pairEntries(base.entries, merged.entries).added)
  const missing: MissingEntries = {
    own: untouched.gone.filter((entry) => ownEntries.has(entry)),
    old: untouched.gone.filter((entry) => !ownEntries.has(entry)),
  }
  const knownEntries = [merged, ...known].flatMap(({ entries }) => entries)
  const unknown = listUnknownEntries(untouched.added, knownEntries)
  const typed = dropMixedEntries(unknown, known, missing, {
    ownEntries: [...ownEntries],
    hasMarkers: onDisk.hasMarkers,
  })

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
  return {
    entries: [...entries, ...newEntries.map((entry) => ({ ...entry, above: keepTyped(entry.above) }))],
    below: [...merged.below, ...distinctBy(keepTyped(otherComments), ({ text }) => text)],
    recovered: missing.own.filter((entry) => !counterparts.has(entry)),
  }
}
