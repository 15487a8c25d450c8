// Pairs the run's points on one curve with the baseline's, and finds the baseline's points that the run lacks.

import { distinctBy, groupBy } from '../values.js'
import type { Measurement } from './rows.js'

export interface PointPair {
  run: Measurement
  baseline?: Measurement
}

export interface PointPairs {
  /** One for each row of the run. */
  points: PointPair[]
  /** The baseline's rows that count. */
  baselinePoints: Measurement[]
  /** Those of them that the run lacks. */
  lostPoints: Measurement[]
}

/** Recipes that differ only in what a row does not show, such as an engine flag, give rows with the same id. */
const getPointId = ({ topology, conc }: Measurement): string => `${topology} ${conc}`

const getRecipePointId = ({ fingerprint, conc }: Measurement): string | undefined =>
  fingerprint === undefined ? undefined : `${fingerprint} ${conc}`

/** By topology and concurrency, and the faster first. The order of the files does not matter. */
function comparePoints(a: Measurement, b: Measurement): number {
  if (a.topology !== b.topology) return a.topology < b.topology ? -1 : 1
  return a.conc - b.conc || b.throughput - a.throughput || b.interactivity - a.interactivity
}

/**
 * A baseline may hold a point's history. Keeps each point's rows of its newest date, the fastest of each recipe.
 * An older row stays only if the run has measured that very recipe again.
 */
function dropReplacedRows(baseline: Measurement[], run: Measurement[]): Measurement[] {
  const recipePointsOfRun = new Set(run.flatMap((row) => getRecipePointId(row) ?? []))
  const newestFirst = baseline.toSorted((a, b) => b.date - a.date || comparePoints(a, b))
  return [...groupBy(newestFirst, getPointId).values()].flatMap((rows) => {
    const newestDate = rows[0].date
    const newestOfEachRecipe = distinctBy(rows, ({ fingerprint }) => fingerprint)
    return newestOfEachRecipe.filter(
      (row) => row.date === newestDate || recipePointsOfRun.has(getRecipePointId(row) ?? ''),
    )
  })
}

export function pairPoints(runRows: Measurement[], baselineRows: Measurement[]): PointPairs {
  const baselinePoints = dropReplacedRows(baselineRows, runRows).sort(comparePoints)
  const byRecipePoint = groupBy(baselinePoints, getRecipePointId)
  const points = runRows.toSorted(comparePoints).map((run): PointPair => {
    const id = getRecipePointId(run)
    return { run, baseline: id === undefined ? undefined : byRecipePoint.get(id)?.[0] }
  })

  // The other rows go by their point. Where several rows coincide on both sides, as after a new image has changed
  // every fingerprint, the fastest is paired with the fastest, and so on down.
  const pairedByRecipe = new Set(points.map(({ baseline }) => baseline))
  const unpaired = baselinePoints.filter((row) => !pairedByRecipe.has(row))
  const unpairedSlowestFirst = groupBy(unpaired.toReversed(), getPointId)
  const byPoint = groupBy(baselinePoints, getPointId)
  for (const point of points) {
    const id = getPointId(point.run)
    point.baseline ??= unpairedSlowestFirst.get(id)?.pop() ?? byPoint.get(id)?.at(-1)
  }

  const paired = new Set(points.map(({ baseline }) => baseline))
  return { points, baselinePoints, lostPoints: baselinePoints.filter((row) => !paired.has(row)) }
}
