// Counts the points that a change adds and drops, as someone who looks at the published chart would.
// A point is one row of a key at one concurrency. If it only gets a new image or setting, it keeps its place
// on the chart, and counts as neither added nor dropped.

import { rowLabel } from '../jobs/label.js'
import { PointSet } from '../keys/points.js'
import { getBucketName, type Recipe } from '../keys/recipe.js'
import type { KeyDiff } from '../plan/master-diff.js'
import { removeMatchingPairs } from '../values.js'

export interface PointChanges {
  added: number
  dropped: number
}

/** An object rather than a string, because pairing must tell two points at the same place apart. */
interface ChartPoint {
  /** The point's sequence lengths, row label and concurrency. */
  place: string
}

function listChartPoints(recipes: Recipe[]): ChartPoint[] {
  return recipes.flatMap((recipe) => {
    const row = `${getBucketName(recipe)} ${rowLabel(recipe.fields)}`
    return recipe.concs.map((conc) => ({ place: `${row} ${conc}` }))
  })
}

/** For one key. A lost point and a gained point at the same place on the chart cancel out. */
export function countPointChanges({ lost, gained }: Pick<KeyDiff, 'lost' | 'gained'>): PointChanges {
  const [dropped, added] = removeMatchingPairs([listChartPoints(lost), listChartPoints(gained)], ({ place }) => place)
  return { added: added.length, dropped: dropped.length }
}

/** False for a key with errors. It expands to no points, which must not be reported as dropping them all. */
export const hasComparablePoints = (diff: KeyDiff): boolean => diff.status === 'removed' || diff.after.length > 0

/** For the whole change. A point that moves to another key, as when a key is renamed, is not dropped. */
export function countDroppedPoints(diffs: KeyDiff[]): number {
  const diffsWithLosses = diffs.filter((diff) => diff.lost.length > 0 && hasComparablePoints(diff))
  if (diffsWithLosses.length === 0) return 0

  const gainedByAnyKey = new PointSet(diffs.flatMap(({ gained }) => gained))
  const withoutMovedPoints = (recipe: Recipe): Recipe => ({
    ...recipe,
    concs: recipe.concs.filter((conc) => !gainedByAnyKey.has(recipe, conc)),
  })
  let dropped = 0
  for (const { lost, gained } of diffsWithLosses) {
    dropped += countPointChanges({ lost: lost.map(withoutMovedPoints), gained }).dropped
  }
  return dropped
}
