// Which fields of a key changed in its master file, in the form in which the author typed them.

import { rowLabel } from '../jobs/label.js'
import { flattenFields } from '../keys/flatten.js'
import { getBucketName, omitSpelledOutDefaults, type Recipe } from '../keys/recipe.js'
import { canonicalJson, distinct, distinctAscending, type Fields, groupBy, removeMatchingPairs } from '../values.js'

export interface FieldChange {
  /** A nested field has a dotted name, such as `prefill.tp`. */
  name: string
  /** Absent where the field is not set. */
  before?: string
  after?: string
  /** The labels of the search-space rows that have this change. Empty for a field of the key itself, such as `image`. */
  rows: string[]
}

/** The same search-space row at the base and at the head. */
interface RowPair {
  before: Recipe
  after: Recipe
}

/** The row's sequence lengths and its label, which is how the grid names it. */
const nameRow = (recipe: Recipe): string => `${getBucketName(recipe)} ${rowLabel(recipe.fields)}`

/** Ways to recognize a row after an edit, from the strictest to the loosest. */
const ROW_IDENTITIES: ((recipe: Recipe) => string)[] = [
  (recipe) => canonicalJson([recipe.row.fields, recipe.concs]),
  (recipe) => canonicalJson(recipe.row.fields),
  nameRow,
  (recipe) => `${getBucketName(recipe)} ${recipe.concs}`,
]

/** Rows have no ids, so they are paired by what they still have in common. Unpaired rows show only in the grid. */
function pairRows(oldRows: Recipe[], newRows: Recipe[]): RowPair[] {
  const pairs: RowPair[] = []
  let unpaired: [Recipe[], Recipe[]] = [oldRows, newRows]
  for (const identity of ROW_IDENTITIES) {
    unpaired = removeMatchingPairs(unpaired, identity, (before, after) => pairs.push({ before, after }))
  }
  return pairs
}

export function compareFields(before: object, after: object, rows: string[]): FieldChange[] {
  const oldValues = new Map(flattenFields(before))
  const newValues = new Map(flattenFields(after))
  return distinct([...newValues.keys(), ...oldValues.keys()])
    .filter((name) => oldValues.get(name) !== newValues.get(name))
    .map((name) => ({ name, before: oldValues.get(name), after: newValues.get(name), rows }))
}

function getConcurrencyFields({ row: { concs } }: Recipe): Fields {
  return Array.isArray(concs) ? { 'conc-list': concs } : { 'conc-start': concs.start, 'conc-end': concs.end }
}

/** A row's own fields, and the two memory settings that are given elsewhere but change what it measures. */
function getComparedFields(recipe: Recipe, includeConcurrencies: boolean): Fields {
  const { row, fields } = recipe
  return {
    ...omitSpelledOutDefaults(row.fields),
    ...(includeConcurrencies ? getConcurrencyFields(recipe) : {}),
    'dram-utilization': row.fields['kv-offloading'] === 'dram' ? row.dramUtilization : undefined,
    'total-cpu-dram-gb': 'total-cpu-dram-gb' in fields ? fields['total-cpu-dram-gb'] : undefined,
  }
}

function compareRows({ before, after }: RowPair): FieldChange[] {
  // Rewriting a range as a list of the same concurrencies is not a change.
  const concurrenciesDiffer = distinctAscending(before.concs).join() !== distinctAscending(after.concs).join()
  const oldFields = getComparedFields(before, concurrenciesDiffer)
  const newFields = getComparedFields(after, concurrenciesDiffer)
  return compareFields(oldFields, newFields, [nameRow(after)])
}

/** Lists a change once, with all the rows that have it. */
function mergeEqualChanges(changes: FieldChange[]): FieldChange[] {
  const groups = groupBy(changes, ({ name, before, after }) => JSON.stringify([name, before, after]))
  return Array.from(groups.values(), (group) => ({ ...group[0], rows: distinct(group.flatMap(({ rows }) => rows)) }))
}

/** The changed fields of the key itself, and then those of its rows. Empty for a key that was added or removed. */
export function listFieldChanges(before: Recipe[], after: Recipe[]): FieldChange[] {
  const oldConfig = before[0]?.config
  const newConfig = after[0]?.config
  if (!oldConfig || !newConfig) return []
  const keyChanges = compareFields(oldConfig.fields, newConfig.fields, [])
  const rowChanges = pairRows(before, after).flatMap(compareRows)
  return [...keyChanges, ...mergeEqualChanges(rowChanges)]
}
