// From the changelog as a merge, a rebase or an editor left it, to the file as it should be.

import { Refusal } from '../findings/finding.js'
import type { Source } from '../yaml/syntax.js'
import { type BaseFile, type LaidOut, type LayoutOptions, layOut } from './layout.js'
import { isMarker, sidesOf } from './markers.js'
import { type Merged, mergeSides } from './merge.js'
import { requireTyped, type TypedFile } from './typed-entries.js'

export interface Situation {
  base: BaseFile
  shown: Source
  /** The versions that git keeps of a file while it has a conflict. */
  stages: { ancestor?: Source; ours?: Source; theirs?: Source }
  /** Which side of a conflict the base is on. */
  upstream: 'ours' | 'theirs'
}

export type Resolved = LaidOut & Pick<Merged, 'landed'>

export function resolve({ base, shown, stages, upstream }: Situation, options: LayoutOptions): Resolved {
  const { ancestor, ours, theirs } = stages
  const finish = (head: Merged): Resolved => ({ ...layOut(base, head, shown.file, options), landed: head.landed })
  const merge = ([first, second]: [TypedFile, TypedFile]): Resolved => {
    const old = ancestor && requireTyped(ancestor)
    return finish(upstream === 'ours' ? mergeSides(first, second, old) : mergeSides(second, first, old))
  }
  const lines = shown.text.split('\n')
  const hasMarkers = lines.some(isMarker)
  const fromShown = (): Resolved =>
    hasMarkers ? merge(sidesOf(shown)) : finish({ ...requireTyped(shown), landed: [] })
  if (!ours || !theirs) return fromShown()

  const fromStages = (): Resolved => merge([requireTyped(ours), requireTyped(theirs)])
  const known = new Set([ancestor, ours, theirs].flatMap((stage) => stage?.text.split('\n') ?? []))
  // What was typed since the conflict is in the shown file alone.
  if (lines.some((line) => line.trim() && !known.has(line) && !isMarker(line))) return fromShown()
  // One side was taken whole, which drops the other's entries.
  if (shown.text === ours.text || shown.text === theirs.text) return fromStages()
  try {
    return fromShown()
  } catch (fault) {
    // Markers were deleted, and two entries have run together.
    try {
      return fromStages()
    } catch (thrown) {
      throw thrown instanceof Refusal ? fault : thrown
    }
  }
}
