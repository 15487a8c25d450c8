// A three-way merge of changelogs, entry by entry. Git merges line by line, and because most entries start with the
// same line, it often cuts them apart. An entry is "old" if the base branch has it, and "own" if the branch added it.

import { refuse } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { distinctBy } from '../../values.js'
import type { EntryPairing } from '../entry-pairs.js'
import { listLinkChanges } from './layout.js'
import {
  type Comment,
  findNewComments,
  formatKeys,
  hasPlaceholderLink,
  haveEqualLinks,
  keepRealLink,
  listComments,
  pairEdits,
  pairEntries,
  type RawChangelog,
  type RawEntry,
  readLink,
  readLinkText,
  replaceLink,
} from './raw-entries.js'

/** The versions of the changelog that git is combining: it applies what `incoming` changed in `ancestor` to `current`. */
export interface Versions {
  /** Holds the base's entries. In a rebase, it also holds those of the commits that are done. */
  current: RawChangelog
  incoming: RawChangelog
  ancestor: RawChangelog
  /** The changelog where the ancestor left the base branch. The ancestor's other entries are the branch's own. */
  forkPoint: RawChangelog
  /** Whether `current` ought to have the ancestor's own entries. It does in a rebase that leaves out no commit. */
  expectsEarlierEntries?: boolean
}

function refuseChangedByBoth(entry: RawEntry): never {
  const message = `Both sides changed the old entry for ${formatKeys(entry)}, each in its own way.`
  const fix = say`${'changelog fix --restore'} keeps the base's version, and an edited text as a new entry.`
  refuse('old-entry-changed', { file: entry.part.file, line: entry.part.line }, message, fix)
}

/** An entry that both sides still have, with the link of the side that changed it. Undefined if both wrote a real one. */
function mergeLinks(ancestor: RawEntry, current: RawEntry, incoming: RawEntry): RawEntry | undefined {
  // Comparing the texts first avoids parsing the entries that at most one side touched.
  if (incoming.text === ancestor.text) return current
  if (current.text === ancestor.text) return keepRealLink(incoming, current)
  if (haveEqualLinks(incoming, ancestor) || haveEqualLinks(incoming, current) || hasPlaceholderLink(incoming)) {
    return current
  }
  if (haveEqualLinks(current, ancestor) || hasPlaceholderLink(current)) {
    return replaceLink(current, readLinkText(incoming))
  }
  return undefined
}

/**
 * Finds the ancestor's entries in the current version. Old and own entries are paired apart, so that an entry of the
 * branch is never taken for one with the same words that the base has gained.
 */
function traceIntoCurrent(
  base: RawChangelog,
  { ancestor, current, forkPoint }: Versions,
): { ancestorOwn: Set<RawEntry>; old: EntryPairing<RawEntry>; own: EntryPairing<RawEntry> } {
  const ancestorOwn = new Set(pairEntries(forkPoint.entries, ancestor.entries).added)
  const currentOwn = new Set(pairEntries(base.entries, current.entries).added)
  const old = pairEntries(
    ancestor.entries.filter((entry) => !ancestorOwn.has(entry)),
    current.entries.filter((entry) => !currentOwn.has(entry)),
  )
  const own = pairEntries([...ancestorOwn], [...currentOwn])
  return { ancestorOwn, old, own }
}

/** The current entries with the incoming changes. With `restore`, the current side wins where both changed an entry. */
export function mergeVersions(base: RawChangelog, versions: Versions, restore = false): RawChangelog {
  const { ancestor, current, incoming } = versions
  const { ancestorOwn, old, own } = traceIntoCurrent(base, versions)
  const changes = pairEntries(ancestor.entries, incoming.entries)
  const incomingEdits = pairEdits(changes.gone, changes.added)
  const ownEditedInCurrent = pairEdits(own.gone, own.added)

  const incomingComments = findNewComments(listComments(ancestor), listComments(incoming))
  const isIncoming = (comment: Comment): boolean => incomingComments.has(comment)
  // The result, by the entry whose place each takes. A Map keeps the order when a value is replaced.
  const merged = new Map(current.entries.map((entry) => [entry, entry]))
  const putInPlace = (place: RawEntry, entry: RawEntry, { above }: RawEntry): void => {
    const newComments = findNewComments(place.above, above.filter(isIncoming))
    merged.set(place, { ...entry, above: [...place.above, ...newComments] })
  }
  const toAppend = new Set(changes.added)

  for (const before of ancestor.entries) {
    const inCurrent = old.kept.get(before) ?? own.kept.get(before)
    const inIncoming = changes.kept.get(before)
    const edited = incomingEdits.get(before)
    const isOwn = ancestorOwn.has(before)
    if (inCurrent && inIncoming) {
      // Both sides kept the entry, so at most its link differs.
      const entry = mergeLinks(before, inCurrent, inIncoming)
      if (!entry && !isOwn && !restore) refuseChangedByBoth(inIncoming)
      putInPlace(inCurrent, entry ?? (isOwn ? inIncoming : inCurrent), inIncoming)
    } else if (inCurrent && edited && isOwn) {
      // The branch reworded its own entry, which keeps its place.
      putInPlace(inCurrent, keepRealLink(edited, inCurrent), edited)
      toAppend.delete(edited)
    } else if (inCurrent) {
      // The incoming side removed the entry, or edited an old one, whose new text is appended below.
      merged.delete(inCurrent)
    } else if (inIncoming) {
      // The current side removed or edited the entry. The branch's own comes back if it was only lost.
      const hasNewLink = inIncoming.text !== before.text && !haveEqualLinks(inIncoming, before)
      if (hasNewLink && !isOwn && !restore) refuseChangedByBoth(inIncoming)
      const wasDropped = isOwn && !ownEditedInCurrent.has(before)
      if (wasDropped && (hasNewLink || versions.expectsEarlierEntries)) toAppend.add(inIncoming)
    } else if (edited && !isOwn) {
      // Both sides changed an old entry, which is a conflict unless they did the same.
      const isSameEdit = pairEntries(old.added, [edited]).added.length === 0
      if (isSameEdit) toAppend.delete(edited)
      else if (!restore) refuseChangedByBoth(edited)
    }
  }

  // Both sides may hold the same entry of the branch, as after a cherry-pick. Two real links mean two entries.
  for (const [inCurrent, inIncoming] of pairEntries(own.added, [...toAppend]).kept) {
    const hasTwoRealLinks = !hasPlaceholderLink(inCurrent) && !hasPlaceholderLink(inIncoming)
    if (hasTwoRealLinks && !haveEqualLinks(inCurrent, inIncoming)) continue
    putInPlace(inCurrent, keepRealLink(inCurrent, inIncoming), inIncoming)
    toAppend.delete(inIncoming)
  }

  const appended = incoming.entries
    .filter((entry) => toAppend.has(entry))
    .map((entry) => ({ ...entry, above: entry.above.filter(isIncoming) }))
  return {
    entries: [...merged.values(), ...appended],
    below: distinctBy([...current.below, ...incoming.below.filter(isIncoming)], ({ text }) => text),
  }
}

function refuseUnknownOwner(entry: RawEntry): never {
  const message = `Git has no record of what these two versions had in common, so the entry for ${formatKeys(entry)} may be this branch's, or one that the base has changed since.`
  const fix = say`Leave only the base's entries and then your own in the file, and commit it. If the entry has your link, naming that with ${'--pr-link'} may be enough.`
  refuse('conflict-marker', { file: entry.part.file, line: entry.part.line }, message, fix)
}

/**
 * Joins two versions whose ancestor is unknown, as when conflict markers were committed. An entry that the base lacks
 * may then be new, or one that the base has edited or removed. Refuses unless it is clearly new.
 */
export function mergeWithoutAncestor(base: RawChangelog, sides: RawChangelog[], prLink?: string): RawChangelog {
  let ownEntries: RawEntry[] = []
  for (const side of sides) {
    const pairing = pairEntries(base.entries, side.entries)
    const { gone, added } = pairing
    const [unclear] = [
      ...listLinkChanges(pairing).map(([, entry]) => entry),
      ...pairEdits(gone, added).values(),
      ...added.filter((entry) => !hasPlaceholderLink(entry) && readLink(entry) !== prLink),
    ]
    if (unclear) refuseUnknownOwner(unclear)
    ownEntries = [...ownEntries, ...pairEntries(ownEntries, added).added]
  }

  // Any other comment that the base lacks goes to the end.
  const placed = listComments({ entries: [...base.entries, ...ownEntries], below: base.below })
  const otherComments = sides.flatMap((side) => [...findNewComments(placed, listComments(side))])
  return {
    entries: [...base.entries, ...ownEntries],
    below: [...base.below, ...distinctBy(otherComments, ({ text }) => text)],
  }
}
