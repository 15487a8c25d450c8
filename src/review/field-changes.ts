// A key's change as its author typed it: field by field.

import { rowLabel } from '../jobs/label.js'
import { flatten } from '../keys/flatten.js'
import { bucketOf, type Recipe, withoutDefaults } from '../keys/recipe.js'
import { ascending, canonicalJson, distinct, groupBy, withoutPairs } from '../values.js'

export interface FieldChange {
  name: string
  before?: string
  after?: string
  /** The rows that it is on; none for a field of the config. */
  rows: string[]
}

function differences(before: object, after: object, rows: string[]): FieldChange[] {
  const [old, fresh] = [new Map(flatten(before)), new Map(flatten(after))]
  return distinct([...fresh.keys(), ...old.keys()])
    .filter((name) => old.get(name) !== fresh.get(name))
    .map((name) => ({ name, before: old.get(name), after: fresh.get(name), rows }))
}

function rowChanges([before, after]: [Recipe, Recipe]): FieldChange[] {
  const sameConcs = ascending(before.concs).join() === ascending(after.concs).join()
  const view = ({ row: { fields, concs, dramUtilization }, fields: recipe }: Recipe): object => ({
    ...withoutDefaults(fields),
    ...(sameConcs
      ? {}
      : Array.isArray(concs)
        ? { 'conc-list': concs }
        : { 'conc-start': concs.start, 'conc-end': concs.end }),
    'dram-utilization': fields['kv-offloading'] === 'dram' ? dramUtilization : undefined,
    'total-cpu-dram-gb': 'total-cpu-dram-gb' in recipe ? recipe['total-cpu-dram-gb'] : undefined,
  })
  return differences(view(before), view(after), [`${bucketOf(after)} ${rowLabel(after.fields)}`])
}

/** Rows have no names, so they are paired by what they still have in common. The grid shows the unpaired. */
function pairRows(before: Recipe[], after: Recipe[]): [Recipe, Recipe][] {
  const pairs: [Recipe, Recipe][] = []
  const likenesses: ((recipe: Recipe) => unknown)[] = [
    ({ row, concs }) => canonicalJson([row.fields, concs]),
    ({ row }) => canonicalJson(row.fields),
    (recipe) => `${bucketOf(recipe)} ${rowLabel(recipe.fields)}`,
    (recipe) => `${bucketOf(recipe)} ${recipe.concs}`,
  ]
  let rest: [Recipe[], Recipe[]] = [before, after]
  for (const likeness of likenesses) rest = withoutPairs(rest, likeness, (old, fresh) => pairs.push([old, fresh]))
  return pairs
}

export function fieldChanges(before: Recipe[], after: Recipe[]): FieldChange[] {
  if (!before[0] || !after[0]) return []
  const onRows = groupBy(pairRows(before, after).flatMap(rowChanges), (change) =>
    JSON.stringify([change.name, change.before, change.after]),
  )
  return [
    ...differences(before[0].config.fields, after[0].config.fields, []),
    ...Array.from(onRows.values(), (same) => ({ ...same[0], rows: distinct(same.flatMap(({ rows }) => rows)) })),
  ]
}
