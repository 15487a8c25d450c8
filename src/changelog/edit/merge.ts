// Merges two sides of a conflict entry by entry. Git merges by lines, and most entries share their first.

import { refuse } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { distinctBy } from '../../values.js'
import { editsOf, sayingOf } from '../entry-pairs.js'
import {
  commentsBeyond,
  commentsOf,
  hasPlaceholder,
  linksAgree,
  pairEntries,
  sayingsAgree,
  type TypedEntry,
  type TypedFile,
  typedLink,
  withLink,
} from './typed-entries.js'

export interface Merged extends TypedFile {
  /** The branch's entries that the other side has gained too, as when one pull request builds on another. */
  landed: TypedEntry[]
}

const NO_ENTRIES: TypedFile = { entries: [], below: [] }

/** What each entry of the ancestor became on one side, and what that side added. */
export function since(ancestor: TypedFile, side: TypedFile): [Map<TypedEntry, TypedEntry>, TypedEntry[]] {
  const { kept, gone, added } = pairEntries(ancestor.entries, side.entries)
  const edits = editsOf([gone.map(({ part }) => part), added.map(({ part }) => part)])
  const byPart = new Map(added.map((entry) => [entry.part, entry]))
  for (const old of gone) {
    const edited = byPart.get(edits.get(old.part) ?? old.part)
    if (edited) kept.set(old, edited)
  }
  const known = new Set(kept.values())
  return [kept, added.filter((entry) => !known.has(entry))]
}

function mergeEntry(old: TypedEntry, upstream?: TypedEntry, own?: TypedEntry): TypedEntry | undefined {
  if (own?.text === old.text || own?.text === upstream?.text) return upstream
  if (upstream?.text === old.text) return own
  if (own && sayingsAgree(own, old) && linksAgree(own, old)) return upstream
  if (upstream && own) {
    const pick = (agree: typeof linksAgree): TypedEntry | undefined =>
      agree(own, old) || agree(own, upstream) ? upstream : agree(upstream, old) ? own : undefined
    const [saying, link] = [pick(sayingsAgree), pick(linksAgree) ?? (hasPlaceholder(own) ? upstream : undefined)]
    if (saying && link) return linksAgree(saying, link) ? saying : withLink(saying, typedLink(link))
  }
  const { file, line } = (own ?? upstream ?? old).part
  const message = say`Both sides changed the entry for ${sayingOf(old.part).keys}, each in its own way.`
  refuse(
    'conflict-marker',
    { file, line },
    message,
    'Make that entry the same on both sides of the markers, and run this again.',
  )
}

/** Upstream's entries, then the branch's own. With no ancestor, what either side has is kept. */
export function mergeSides(upstream: TypedFile, own: TypedFile, ancestor = NO_ENTRIES): Merged {
  const [[upstreamOf, upstreamAdded], [ownOf, ownAdded]] = [since(ancestor, upstream), since(ancestor, own)]
  const { kept: twins } = pairEntries(upstreamAdded, ownAdded)
  const ownComments = commentsBeyond(commentsOf(ancestor), commentsOf(own))
  const withComments = (entry: TypedEntry, theirs?: TypedEntry, ours?: TypedEntry): TypedEntry => {
    const above = theirs?.above ?? []
    const more = commentsBeyond(above, ours?.above.filter((comment) => ownComments.has(comment)) ?? [])
    return { ...entry, above: [...above, ...more] }
  }

  const outcomes = new Map<TypedEntry | undefined, TypedEntry[]>()
  for (const old of ancestor.entries) {
    const [theirs, ours] = [upstreamOf.get(old), ownOf.get(old)]
    const merged = mergeEntry(old, theirs, ours)
    outcomes.set(theirs, merged ? [withComments(merged, theirs, ours)] : [])
  }
  const [shared, landed] = [new Set<TypedEntry>(), [] as TypedEntry[]]
  for (const [theirs, ours] of twins) {
    // Two links of their own mean two pull requests, each of which asks for its run.
    if (!linksAgree(theirs, ours) && !hasPlaceholder(ours)) continue
    shared.add(ours)
    outcomes.set(theirs, [withComments(theirs, theirs, ours)])
    if (!linksAgree(theirs, ours)) landed.push(ours)
  }
  return {
    entries: [
      ...upstream.entries.flatMap((entry) => outcomes.get(entry) ?? entry),
      ...ownAdded.filter((entry) => !shared.has(entry)).map((entry) => withComments(entry, undefined, entry)),
    ],
    below: distinctBy([...upstream.below, ...own.below.filter((one) => ownComments.has(one))], ({ text }) => text),
    landed,
  }
}
