// An append-only change adds points to curves that are already published, and must leave the rest as it is.

import { type Finding, finding, type Place } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { jobCount } from '../jobs/draft.js'
import type { Catalogue } from '../keys/catalogue.js'
import { pointsBeyond } from '../keys/points.js'
import { isAgentic, type Recipe } from '../keys/recipe.js'
import { SCENARIO_TYPES, type ScenarioType } from '../keys/rows.js'
import { distinct, groupBy, sum } from '../values.js'
import type { KeyDiff, MasterDiff } from './master-diff.js'
import { asksForBenchmarks, type Batch, claim, claimOf, claimsOf, type Modifiers, type Selection } from './selection.js'

export const isAppendOnly = ({ entry }: Selection): boolean => entry?.fields['append-only'] ?? false

const DROP_IT = say`or remove ${'append-only'} to run the whole key.`

const fault = (place: Place, what: string, fix: string): Finding =>
  finding('append-only', place, `An append-only change ${what}.`, fix)

function curveOf(recipe: Recipe): string {
  const { model, precision, framework, runner, disagg, prefill, decode, isl, osl, ...rest } = recipe.fields
  const scenario = isAgentic(recipe) ? 'agentic' : [isl, osl, rest['spec-decoding']]
  const hardware = [runner, disagg ?? false, rest['kv-offloading'] === 'dram', prefill?.hardware, decode?.hardware]
  return JSON.stringify([model, rest['model-prefix'], precision, framework, hardware, scenario])
}

function baseOf({ recipes }: Batch, changes: MasterDiff): Recipe[] {
  return [...groupBy(recipes, ({ config }) => config.key)].flatMap(([key, own]) => {
    const types = distinct(own.map(({ row }) => row.type))
    return changes.before(key).filter(({ row }) => types.includes(row.type))
  })
}

/** The points of a batch that the base lacks, each once. */
export const appendedPoints = (batch: Batch, changes: MasterDiff): Recipe[] =>
  pointsBeyond(batch.recipes, baseOf(batch, changes))

function* keyFaults(change: KeyDiff, named: ScenarioType[], entryPlace: Place): Generator<Finding> {
  const { key, status, before, after, gained, lost } = change
  const place = after[0]?.config.at() ?? { ...entryPlace, key }
  const typesOf = (recipes: Recipe[]): string => distinct(recipes.map(({ row }) => row.type)).join()
  const unnamed = [...gained, ...lost].find(({ row }) => !named.includes(row.type))
  if (status === 'modified' && after.length === 0) return
  if (named.length === 0)
    yield fault(place, 'cannot change a key that it does not name', 'Move that to another pull request.')
  else if (before.length === 0)
    yield fault(place, 'cannot name a key that the base lacks', `Name only old keys, ${DROP_IT}`)
  else if (typesOf(before) !== typesOf(after))
    yield fault(place, 'cannot add or remove a scenario', `Undo that, ${DROP_IT}`)
  else if (unnamed) {
    yield fault(
      place,
      say`cannot change ${unnamed.row.type}, which it does not name`,
      say`Undo that, or add it to ${'scenario-type'}.`,
    )
  } else if (lost[0]) {
    yield fault(
      place,
      say`cannot lose or alter a point, as it does at concurrency ${lost[0].concs[0] ?? 0}`,
      `Restore it, ${DROP_IT}`,
    )
  }
}

function* curveFaults(batch: Batch, changes: MasterDiff): Generator<Finding> {
  const curves = groupBy(baseOf(batch, changes), curveOf)
  for (const recipe of appendedPoints(batch, changes)) {
    const images = distinct(curves.get(curveOf(recipe))?.map(({ fields }) => fields.image) ?? [])
    if (images.length === 0) {
      yield fault(
        recipe.row.at(),
        'cannot add a point to a curve that the base lacks',
        `Add only to old curves, ${DROP_IT}`,
      )
    } else if (images.some((image) => image !== recipe.fields.image)) {
      yield fault(
        recipe.config.at('image'),
        say`cannot add a point to a curve that has ${images}`,
        `Keep one image, ${DROP_IT}`,
      )
    }
  }
}

const placeOf = ({ entry }: Selection): Place => entry?.content.at('append-only') ?? {}

/** `selections` are those of the new entries. */
export function* appendOnlyFaults(
  selections: Selection[],
  changes: MasterDiff,
  catalogue: Catalogue,
  modifiers: Modifiers,
): Generator<Finding> {
  const appending = selections.filter(isAppendOnly)
  const [first] = appending
  if (!first) return
  for (const other of selections.filter((selection) => !isAppendOnly(selection))) {
    yield fault(placeOf(other), 'cannot have other entries too', 'Move this entry to another pull request.')
  }
  if (modifiers.allEvals || modifiers.evalsOnly) {
    yield fault(placeOf(first), 'runs no evals', say`Remove the ${'all-evals'} or ${'evals-only'} label or input.`)
  }
  yield* pointFaults(appending, claimsOf(selections), changes, catalogue)
}

function* pointFaults(
  appending: Selection[],
  claims: Set<string>,
  changes: MasterDiff,
  catalogue: Catalogue,
): Generator<Finding> {
  for (const change of changes.keys.values()) {
    const named = SCENARIO_TYPES.filter((type) => claims.has(claimOf(change.key, type)))
    yield* keyFaults(change, named, appending[0] ? placeOf(appending[0]) : {})
  }
  for (const [selection, batches] of groupBy(claim(appending, catalogue), (batch) => batch.selection)) {
    for (const batch of batches) yield* curveFaults(batch, changes)
    const isSound = selection.keys.every((key) => catalogue.expand(key).config)
    if (isSound && batches.every((batch) => appendedPoints(batch, changes).length === 0)) {
      yield fault(placeOf(selection), 'must add a point, and this entry adds none', `Add one, ${DROP_IT}`)
    }
  }
}

/** How many jobs the selections would give if they said `append-only`. Nothing if they do, or may not. */
export function jobsIfAppended(selections: Selection[], changes: MasterDiff, catalogue: Catalogue): number | undefined {
  const diffs = [...changes.keys.values()]
  if (diffs.length === 0 || diffs.some(({ status, lost }) => status !== 'modified' || lost.length > 0)) return undefined
  if (selections.some((selection) => isAppendOnly(selection) || !asksForBenchmarks(selection))) return undefined
  if (!pointFaults(selections, claimsOf(selections), changes, catalogue).next().done) return undefined
  const batches = claim(selections, catalogue)
  if (batches.some(({ recipes }) => recipes.some(({ shape }) => shape === 'video'))) return undefined
  return sum(batches.flatMap((batch) => appendedPoints(batch, changes)).map(jobCount))
}
