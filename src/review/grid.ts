// A key's recipes against its concurrencies.

import { basename } from 'node:path/posix'
import { pointsOf } from '../jobs/draft.js'
import { rowLabel } from '../jobs/label.js'
import { flatten } from '../keys/flatten.js'
import type { RowFields } from '../keys/model.js'
import { Points } from '../keys/points.js'
import { bucketOf, type Recipe } from '../keys/recipe.js'
import type { NamedJob } from '../matrix/listing.js'
import { isReused, toRun } from '../matrix/listing.js'
import { ascending, canonicalJson, distinct, groupBy } from '../values.js'

/** What becomes of a point's job, if it has one. */
export type Fate = 'runs' | 'reused'

export interface Cell {
  /** `changed`: the row kept this concurrency, and a field of its config makes it a new point. */
  state: 'added' | 'removed' | 'kept' | 'changed'
  benchmark?: Fate
  eval?: Fate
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

type Labelled = GridRow & { fields: RowFields }

const MOST_CLUES = 2

/** Rows with the same label get the first values that tell them apart, and failing that a number. */
function toldApart(rows: Labelled[]): GridRow[] {
  const clashes = (): Labelled[][] =>
    [...groupBy(rows, ({ label }) => label).values()].filter((alike) => alike.length > 1)
  for (const alike of clashes()) {
    const flats = alike.map(({ fields }) => new Map(flatten(fields)))
    const names = distinct(flats.flatMap((flat) => [...flat.keys()]))
    const clues = names
      .filter((name) => flats.some((flat) => flat.get(name) !== flats[0]?.get(name)))
      .slice(0, MOST_CLUES)
    for (const [index, row] of alike.entries()) {
      for (const name of clues) {
        const value = flats[index]?.get(name)
        if (value !== undefined)
          row.label += value.includes('/') ? ` ${basename(value)}` : ` ${name.split('.').at(-1)}=${value}`
      }
    }
  }
  for (const alike of clashes()) for (const [index, row] of alike.entries()) row.label += ` (${index + 1})`
  return rows
}

function fatesOf(jobs: NamedJob[]): (recipe: Recipe, conc: number) => Fate | undefined {
  const pointsIn = (some: NamedJob[]): Points => new Points(some.flatMap(({ draft }) => (draft ? pointsOf(draft) : [])))
  const [running, reused] = [pointsIn(toRun(jobs)), pointsIn(jobs.filter(isReused))]
  return (recipe, conc) => (running.has(recipe, conc) ? 'runs' : reused.has(recipe, conc) ? 'reused' : undefined)
}

export function gridsOf(before: Recipe[], after: Recipe[], jobs: NamedJob[]): Grid[] {
  const old = new Points(before)
  const benchmarked = fatesOf(jobs.filter(({ draft }) => !draft?.eval))
  const evaluated = fatesOf(jobs.filter(({ draft }) => draft?.eval))
  const sides = [
    ...after.map((recipe) => ({ recipe, isOld: false })),
    ...before.map((recipe) => ({ recipe, isOld: true })),
  ]

  const rowOf = (same: typeof sides): Labelled => {
    const cells = new Map<number, Cell>()
    for (const { recipe, isOld } of same) {
      for (const conc of recipe.concs) {
        const cell = cells.get(conc)
        if (!isOld) {
          const state = old.has(recipe, conc) ? 'kept' : 'added'
          cells.set(conc, { state, benchmark: benchmarked(recipe, conc), eval: evaluated(recipe, conc) })
        } else if (!cell) cells.set(conc, { state: 'removed' })
        else if (cell.state === 'added') cell.state = 'changed'
      }
    }
    const { fields } = (same[0] as (typeof sides)[0]).recipe.row
    return { label: rowLabel(fields), fields, cells }
  }

  return Array.from(
    groupBy(sides, ({ recipe }) => bucketOf(recipe)),
    ([bucket, own]) => {
      const rows = Array.from(groupBy(own, ({ recipe }) => canonicalJson(recipe.row.fields)).values(), rowOf)
      return { bucket, concs: ascending(rows.flatMap(({ cells }) => [...cells.keys()])), rows: toldApart(rows) }
    },
  )
}
