// Points as a chart shows them: one that gets a new image or setting keeps its place, and is not dropped.

import { rowLabel } from '../jobs/label.js'
import { Points } from '../keys/points.js'
import type { Recipe } from '../keys/recipe.js'
import { bucketOf } from '../keys/recipe.js'
import type { KeyDiff } from '../plan/master-diff.js'
import { sum, withoutPairs } from '../values.js'

export interface PointChanges {
  added: number
  dropped: number
}

function placesOf(recipes: Recipe[]): { place: string }[] {
  return recipes.flatMap((recipe) => {
    const row = `${bucketOf(recipe)} ${rowLabel(recipe.fields)}`
    return recipe.concs.map((conc) => ({ place: `${row} ${conc}` }))
  })
}

export function pointChanges({ lost, gained }: Pick<KeyDiff, 'lost' | 'gained'>): PointChanges {
  const [dropped, added] = withoutPairs([placesOf(lost), placesOf(gained)], ({ place }) => place)
  return { added: added.length, dropped: dropped.length }
}

/** A key at fault has no points, which must not read as all of them dropped. */
export const isSound = ({ status, after }: KeyDiff): boolean => status === 'removed' || after.length > 0

/** Over all keys. A point that moves to another key, as when one is renamed, stays. */
export function droppedPoints(diffs: KeyDiff[]): number {
  const losing = diffs.filter((diff) => diff.lost.length > 0 && isSound(diff))
  const gains = new Points(losing.length > 0 ? diffs.flatMap(({ gained }) => gained) : [])
  const unmoved = (recipe: Recipe): Recipe => ({
    ...recipe,
    concs: recipe.concs.filter((conc) => !gains.has(recipe, conc)),
  })
  return sum(losing.map(({ lost, gained }) => pointChanges({ lost: lost.map(unmoved), gained }).dropped))
}
