// From the changelog as a merge, a rebase or an editor left it, to the file as it should be.

import { faultsOrRethrow } from '../../findings/finding.js'
import { once } from '../../values.js'
import type { Source } from '../../yaml/syntax.js'
import { type BaseFile, type LaidOut, type LayoutOptions, layOut } from './layout.js'
import { isMarker, sidesOf } from './markers.js'
import { type Merged, mergeSides, since } from './merge.js'
import { pairEntries, requireTyped, type TypedEntry, type TypedFile } from './typed-entries.js'

export interface Situation {
  base: BaseFile
  shown: Source
  /** The versions that git keeps of a file while it has a conflict. */
  stages: { ancestor?: Source; ours?: Source; theirs?: Source }
  /** Which side of a conflict the base is on. */
  upstream: 'ours' | 'theirs'
}

export interface Resolved extends LaidOut, Pick<Merged, 'landed'> {
  /** The branch's entries that a resolution by hand had dropped. */
  recovered: TypedEntry[]
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work()
  } catch (thrown) {
    faultsOrRethrow(thrown)
    return undefined
  }
}

/** The branch's own entries that the merge has, and the shown file has neither as they were nor edited. */
function dropped(base: BaseFile, merged: TypedFile, shown: TypedFile): TypedEntry[] {
  const ownOf = ({ entries }: TypedFile): TypedFile => ({
    entries: pairEntries(base.entries, entries).added,
    below: [],
  })
  const own = attempt(() => ownOf(merged))
  if (!own) return []
  const [kept] = since(own, ownOf(shown))
  return own.entries.filter((entry) => !kept.has(entry))
}

export function resolve({ base, shown, stages, upstream }: Situation, options: LayoutOptions): Resolved {
  const { ancestor, ours, theirs } = stages
  const finish = (head: Merged, recovered: TypedEntry[] = []): Resolved => ({
    ...layOut(base, { ...head, entries: [...head.entries, ...recovered] }, shown.file, options),
    landed: head.landed,
    recovered,
  })
  const merge = ([first, second]: [TypedFile, TypedFile]): Merged => {
    const old = ancestor && requireTyped(ancestor)
    return upstream === 'ours' ? mergeSides(first, second, old) : mergeSides(second, first, old)
  }
  const lines = shown.text.split('\n')
  const hasMarkers = lines.some(isMarker)
  const asShown = (): Merged => (hasMarkers ? merge(sidesOf(shown)) : { ...requireTyped(shown), landed: [] })
  if (!ours || !theirs) return finish(asShown())

  const asStaged = once(() => merge([requireTyped(ours), requireTyped(theirs)]))
  // One side was taken whole, which drops the other's entries.
  if (shown.text === ours.text || shown.text === theirs.text) return finish(asStaged())

  const fromShown = (): Resolved => {
    const head = asShown()
    const merged = hasMarkers ? undefined : attempt(asStaged)
    return finish(head, merged && dropped(base, merged, head))
  }
  const known = new Set([ancestor, ours, theirs].flatMap((stage) => stage?.text.split('\n') ?? []))
  // What was typed since the conflict is in the shown file alone.
  if (lines.some((line) => line.trim() && !known.has(line) && !isMarker(line))) return fromShown()
  try {
    return fromShown()
  } catch (fault) {
    faultsOrRethrow(fault)
    // Markers may have been deleted, so that two entries have run together.
    const staged = attempt(() => finish(asStaged()))
    if (!staged) throw fault
    return staged
  }
}
