// A key's points as a table, with a row for each search-space row and a column for each concurrency.
// Each cell says what the change does to that point, and whether a job measures it.

import { basename } from 'node:path/posix'
import { getDraftPoints } from '../jobs/draft.js'
import { rowLabel } from '../jobs/label.js'
import { flattenFields } from '../keys/flatten.js'
import type { RowFields } from '../keys/model.js'
import { PointSet } from '../keys/points.js'
import { getBucketName, type Recipe } from '../keys/recipe.js'
import { isReused, listJobsToRun, type NamedJob } from '../matrix/listing.js'
import { canonicalJson, distinct, distinctAscending, groupBy } from '../values.js'

/** Whether a point's job runs now, or has its results taken from an earlier run. */
export type PointJobState = 'runs' | 'reused'

export interface Cell {
  /** `changed` means that the row still has this concurrency, but a field such as the key's image is different. */
  state: 'added' | 'removed' | 'kept' | 'changed'
  /** Absent if the plan has no such job for this point. */
  benchmark?: PointJobState
  eval?: PointJobState
}

export interface GridRow {
  label: string
  /** By concurrency. */
  cells: Map<number, Cell>
}

export interface Grid {
  /** The workload that all its rows share: sequence lengths such as `8k1k`, or `agentic` or `video`. */
  bucket: string
  /** The concurrencies of its columns, in ascending order. */
  concs: number[]
  rows: GridRow[]
}

interface RowWithFields extends GridRow {
  fields: RowFields
}

/** A recipe, and the revision that it comes from. */
interface RecipeVersion {
  recipe: Recipe
  revision: 'base' | 'head'
}

const MAX_FIELDS_ADDED_TO_LABEL = 2

function findRowsSharingALabel(rows: RowWithFields[]): RowWithFields[][] {
  return [...groupBy(rows, ({ label }) => label).values()].filter((group) => group.length > 1)
}

/** A path is shortened to its file name, and `prefill.tp` with the value 4 becomes `tp=4`. */
function abbreviateField(name: string, value: string): string {
  return value.includes('/') ? basename(value) : `${name.split('.').at(-1)}=${value}`
}

/** Extends each row's label with the first fields in which these rows differ. */
function addDistinguishingFields(rows: RowWithFields[]): void {
  const valuesByRow = new Map(rows.map((row) => [row, new Map(flattenFields(row.fields))]))
  const allValues = [...valuesByRow.values()]
  const differingNames = distinct(allValues.flatMap((values) => [...values.keys()]))
    .filter((name) => allValues.some((values) => values.get(name) !== allValues[0]?.get(name)))
    .slice(0, MAX_FIELDS_ADDED_TO_LABEL)
  for (const [row, values] of valuesByRow) {
    for (const name of differingNames) {
      const value = values.get(name)
      if (value !== undefined) row.label += ` ${abbreviateField(name, value)}`
    }
  }
}

/** A label shows only a row's main fields, so two rows can share one. Adds more fields or, failing that, a number. */
function makeLabelsUnique(rows: RowWithFields[]): void {
  for (const group of findRowsSharingALabel(rows)) addDistinguishingFields(group)
  for (const group of findRowsSharingALabel(rows)) {
    for (const [index, row] of group.entries()) row.label += ` (${index + 1})`
  }
}

/** Jobs that another program generated have no draft, and so no known points. */
function collectJobPoints(jobs: NamedJob[]): PointSet {
  const drafts = jobs.map(({ draft }) => draft).filter((draft) => draft !== undefined)
  return new PointSet(drafts.map(getDraftPoints))
}

/** Returns a function that tells whether one of these jobs measures a point, and if so whether it runs or is reused. */
function createJobStateLookup(jobs: NamedJob[]): (recipe: Recipe, conc: number) => PointJobState | undefined {
  const running = collectJobPoints(listJobsToRun(jobs))
  const reused = collectJobPoints(jobs.filter(isReused))
  return (recipe, conc) => {
    if (running.has(recipe, conc)) return 'runs'
    if (reused.has(recipe, conc)) return 'reused'
    return undefined
  }
}

/** One grid for each workload of a key, from its recipes at the base and at the head, and its planned jobs. */
export function buildGrids(before: Recipe[], after: Recipe[], jobs: NamedJob[]): Grid[] {
  const basePoints = new PointSet(before)
  const getBenchmarkState = createJobStateLookup(jobs.filter(({ draft }) => !draft?.eval))
  const getEvalState = createJobStateLookup(jobs.filter(({ draft }) => draft?.eval))

  /** Takes the versions of one row, those of the head first. */
  function buildRow(versions: [RecipeVersion, ...RecipeVersion[]]): RowWithFields {
    const cells = new Map<number, Cell>()
    for (const { recipe, revision } of versions) {
      for (const conc of recipe.concs) {
        const cell = cells.get(conc)
        if (revision === 'head') {
          const state = basePoints.has(recipe, conc) ? 'kept' : 'added'
          cells.set(conc, { state, benchmark: getBenchmarkState(recipe, conc), eval: getEvalState(recipe, conc) })
        } else if (!cell) {
          cells.set(conc, { state: 'removed' })
        } else if (cell.state === 'added') {
          // The point is new, yet the base had this row at this concurrency.
          cell.state = 'changed'
        }
      }
    }
    const { fields } = versions[0].recipe.row
    return { label: rowLabel(fields), fields, cells }
  }

  function buildGrid(bucket: string, versions: RecipeVersion[]): Grid {
    const versionsByRow = groupBy(versions, ({ recipe }) => canonicalJson(recipe.row.fields))
    const rows = Array.from(versionsByRow.values(), buildRow)
    makeLabelsUnique(rows)
    return { bucket, concs: distinctAscending(rows.flatMap(({ cells }) => [...cells.keys()])), rows }
  }

  const allVersions = [
    ...after.map((recipe): RecipeVersion => ({ recipe, revision: 'head' })),
    ...before.map((recipe): RecipeVersion => ({ recipe, revision: 'base' })),
  ]
  const versionsByBucket = groupBy(allVersions, ({ recipe }) => getBucketName(recipe))
  return Array.from(versionsByBucket, ([bucket, versions]) => buildGrid(bucket, versions))
}
