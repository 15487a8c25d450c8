// A three-way merge of changelogs, entry by entry. Git merges line by line, and because most entries start with the
// same line, it often cuts them apart. "Upstream" is the side that holds the base, and "branch" is the user's side.

import { refuse } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { distinctBy } from '../../values.js'
import { type EntryPairing, guessEdits, keysAndWords } from '../entry-pairs.js'
import {
  type Comment,
  findNewComments,
  hasPlaceholderLink,
  haveEqualContent,
  haveEqualLinks,
  listComments,
  pairEntries,
  readLinkText,
  replaceLink,
  type TypedChangelog,
  type TypedEntry,
} from './typed-entries.js'

export interface MergedChangelog extends TypedChangelog {
  /** The branch's entries that upstream has gained too, with a real link, as when one pull request builds on another. */
  landed: TypedEntry[]
}

/** One entry in the three versions of the file. A side that removed it has none. */
interface EntryVersions {
  ancestor: TypedEntry
  upstream?: TypedEntry
  branch?: TypedEntry
}

const EMPTY_FILE: TypedChangelog = { entries: [], below: [] }

/** What each of the ancestor's entries became on one side, even if it was edited, and what that side added. */
export function traceEntries(
  ancestor: TypedChangelog,
  side: TypedChangelog,
): Pick<EntryPairing<TypedEntry>, 'kept' | 'added'> {
  const { kept, gone, added } = pairEntries(ancestor.entries, side.entries)
  const goneParts = gone.map(({ part }) => part)
  const addedByPart = new Map(added.map((entry) => [entry.part, entry]))
  const edits = guessEdits(goneParts, [...addedByPart.keys()])
  for (const old of gone) {
    const editedPart = edits.get(old.part)
    const edited = editedPart && addedByPart.get(editedPart)
    if (edited) kept.set(old, edited)
  }
  const traced = new Set(kept.values())
  return { kept, added: added.filter((entry) => !traced.has(entry)) }
}

/** The side to take one aspect of an entry from: the one that changed it. Undefined if both did, in different ways. */
function pickChangedSide(
  { ancestor, upstream, branch }: Required<EntryVersions>,
  areEqual: (a: TypedEntry, b: TypedEntry) => boolean,
): TypedEntry | undefined {
  if (areEqual(branch, ancestor) || areEqual(branch, upstream)) return upstream
  return areEqual(upstream, ancestor) ? branch : undefined
}

/** Merges an old entry's content and its link separately. Undefined if it is to be removed. Refuses a real conflict. */
function mergeEntry({ ancestor, upstream, branch }: EntryVersions): TypedEntry | undefined {
  // Comparing the texts first avoids parsing the entries that at most one side touched.
  if (branch?.text === ancestor.text || branch?.text === upstream?.text) return upstream
  if (upstream?.text === ancestor.text) return branch
  const branchOnlyReformatted = branch && haveEqualContent(branch, ancestor) && haveEqualLinks(branch, ancestor)
  if (branchOnlyReformatted) return upstream

  if (upstream && branch) {
    const versions = { ancestor, upstream, branch }
    const contentSide = pickChangedSide(versions, haveEqualContent)
    let linkSide = pickChangedSide(versions, haveEqualLinks)
    if (!linkSide && hasPlaceholderLink(branch)) linkSide = upstream
    if (contentSide && linkSide) {
      return haveEqualLinks(contentSide, linkSide) ? contentSide : replaceLink(contentSide, readLinkText(linkSide))
    }
  }
  const { file, line } = (branch ?? upstream ?? ancestor).part
  const message = say`Both sides changed the entry for ${keysAndWords(ancestor.part).keys}, each in its own way.`
  const fix = 'Make that entry the same on both sides of the markers, and run this again.'
  refuse('conflict-marker', { file, line }, message, fix)
}

/** Upstream's entries, followed by those that only the branch added. With no ancestor, what either side has is kept. */
export function mergeSides(upstream: TypedChangelog, branch: TypedChangelog, ancestor = EMPTY_FILE): MergedChangelog {
  const upstreamChanges = traceEntries(ancestor, upstream)
  const branchChanges = traceEntries(ancestor, branch)
  const addedByBoth = pairEntries(upstreamChanges.added, branchChanges.added).kept

  const branchComments = findNewComments(listComments(ancestor), listComments(branch))
  const isFromBranch = (comment: Comment): boolean => branchComments.has(comment)
  /** The comments above an entry: upstream's, then those that the branch added. */
  const mergeComments = (upstreamEntry?: TypedEntry, branchEntry?: TypedEntry): Comment[] => {
    const fromUpstream = upstreamEntry?.above ?? []
    const fromBranch = branchEntry?.above.filter(isFromBranch) ?? []
    return [...fromUpstream, ...findNewComments(fromUpstream, fromBranch)]
  }

  // The result, by the upstream entry whose place each takes. A Map keeps upstream's order when a value is replaced.
  const mergedEntries = new Map(upstream.entries.map((entry) => [entry, entry]))
  for (const old of ancestor.entries) {
    const upstreamEntry = upstreamChanges.kept.get(old)
    const branchEntry = branchChanges.kept.get(old)
    const merged = mergeEntry({ ancestor: old, upstream: upstreamEntry, branch: branchEntry })
    if (!upstreamEntry) continue
    if (merged) mergedEntries.set(upstreamEntry, { ...merged, above: mergeComments(upstreamEntry, branchEntry) })
    else mergedEntries.delete(upstreamEntry)
  }

  const onlyOnBranch = new Set(branchChanges.added)
  const landed: TypedEntry[] = []
  for (const [upstreamEntry, branchEntry] of addedByBoth) {
    const linksDiffer = !haveEqualLinks(upstreamEntry, branchEntry)
    // Two real links mean two pull requests. Each asks for a run, so both entries stay.
    if (linksDiffer && !hasPlaceholderLink(branchEntry)) continue
    onlyOnBranch.delete(branchEntry)
    mergedEntries.set(upstreamEntry, { ...upstreamEntry, above: mergeComments(upstreamEntry, branchEntry) })
    if (linksDiffer) landed.push(branchEntry)
  }

  const appended = Array.from(onlyOnBranch, (entry) => ({ ...entry, above: mergeComments(undefined, entry) }))
  return {
    entries: [...mergedEntries.values(), ...appended],
    below: distinctBy([...upstream.below, ...branch.below.filter(isFromBranch)], ({ text }) => text),
    landed,
  }
}
