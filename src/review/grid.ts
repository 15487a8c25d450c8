// A key's recipes against its concurrencies.
import { type Job, pointsOf } from '../jobs/job.js'
import { rowLabel } from '../jobs/label.js'
import { Points } from '../jobs/points.js'
import { bucketOf, type Recipe } from '../jobs/recipe.js'
import { ascending, canonicalJson, groupBy } from '../values.js'

export interface Cell {
  /** `changed`: the row kept this concurrency, and a field of its config makes it a new point. */
  state: 'added' | 'removed' | 'kept' | 'changed'
  runs: boolean
  hasEval: boolean
}

export interface GridRow {
  label: string
  cells: Map<number, Cell>
}

export interface Grid {
  bucket: string
  concs: number[]
  rows: GridRow[]
}

/** Rows that differ only in their settings get a number. */
function numbered(rows: GridRow[]): GridRow[] {
  for (const alike of groupBy(rows, ({ label }) => label).values()) {
    if (alike.length > 1) for (const [index, row] of alike.entries()) row.label += ` (${index + 1})`
  }
  return rows
}

export function gridsOf(before: Recipe[], after: Recipe[], jobs: Job[]): Grid[] {
  const old = new Points(before)
  const benchmarked = new Points(jobs.filter((job) => !job.eval).map(pointsOf))
  const evaluated = new Points(jobs.filter((job) => job.eval).map(pointsOf))
  const sides = [
    ...after.map((recipe) => ({ recipe, isOld: false })),
    ...before.map((recipe) => ({ recipe, isOld: true })),
  ]

  const rowOf = (same: typeof sides): GridRow => {
    const cells = new Map<number, Cell>()
    for (const { recipe, isOld } of same) {
      for (const conc of recipe.concs) {
        const cell = cells.get(conc)
        if (!isOld) {
          const state = old.has(recipe, conc) ? 'kept' : 'added'
          cells.set(conc, { state, runs: benchmarked.has(recipe, conc), hasEval: evaluated.has(recipe, conc) })
        } else if (!cell) cells.set(conc, { state: 'removed', runs: false, hasEval: false })
        else if (cell.state === 'added') cell.state = 'changed'
      }
    }
    return { label: rowLabel((same[0] as (typeof sides)[0]).recipe.fields), cells }
  }

  return Array.from(
    groupBy(sides, ({ recipe }) => bucketOf(recipe)),
    ([bucket, own]) => {
      const rows = Array.from(groupBy(own, ({ recipe }) => canonicalJson(recipe.row.fields)).values(), rowOf)
      return { bucket, concs: ascending(rows.flatMap(({ cells }) => [...cells.keys()])), rows: numbered(rows) }
    },
  )
}
