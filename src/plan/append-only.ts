// A changelog entry with `append-only` runs only the points that the change adds. They are published beside the
// old points of the same curves, so they must be comparable with them, and the old points must stay as they are.
// This file finds the added points, and reports a change that breaks those conditions.

import { type Finding, finding, type Place } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { countRecipeJobs } from '../jobs/draft.js'
import type { Catalogue } from '../keys/catalogue.js'
import { getCurveId, getRecipeCurve } from '../keys/curve.js'
import { subtractPoints } from '../keys/points.js'
import type { Recipe } from '../keys/recipe.js'
import { SCENARIO_TYPES, type ScenarioType } from '../keys/rows.js'
import type { Modifiers } from '../project/modifiers.js'
import { distinct, groupBy, sum } from '../values.js'
import type { KeyDiff, MasterDiff } from './master-diff.js'
import {
  asksForBenchmarks,
  type Batch,
  collectScenarioIds,
  type Selection,
  scenarioId,
  splitIntoBatches,
} from './selection.js'

const OR_RUN_WHOLE_KEY = say`or remove ${'append-only'} to run the whole key.`

export function isAppendOnly({ entry }: Selection): boolean {
  return entry?.fields['append-only'] ?? false
}

/** `restriction` completes the sentence "An append-only change …". */
function violation(place: Place, restriction: string, fix: string): Finding {
  return finding('append-only', place, `An append-only change ${restriction}.`, fix)
}

function locateFlag({ entry }: Selection): Place {
  return entry?.content.at('append-only') ?? {}
}

/**
 * Equal for recipes whose points are comparable. Being on one curve is not enough for that, since the dashboard also
 * draws other checkpoints, clusters and kinds of offloading on it, and merges names that are spelled differently.
 */
function comparableSignature(recipe: Recipe): string {
  const { fields } = recipe
  const workload = [fields.model, fields['model-prefix'], fields.precision, fields.framework]
  const deployment = [
    fields.runner,
    fields.disagg ?? false,
    fields['kv-offloading'] === 'dram',
    fields.prefill?.hardware,
    fields.decode?.hardware,
  ]
  return JSON.stringify([getCurveId(getRecipeCurve(recipe)), workload, deployment])
}

const listScenarioTypes = (recipes: Recipe[]): ScenarioType[] => distinct(recipes.map(({ row }) => row.type))

/** What the base has for the batch's keys and scenario types. */
function listBaseRecipes(batch: Batch, changes: MasterDiff): Recipe[] {
  const recipesByKey = groupBy(batch.recipes, ({ config }) => config.key)
  return [...recipesByKey].flatMap(([key, recipes]) => {
    const types = listScenarioTypes(recipes)
    return changes.recipesAtBase(key).filter(({ row }) => types.includes(row.type))
  })
}

/** The points of a batch that the base lacks, each once. */
export function listAppendedPoints(batch: Batch, changes: MasterDiff): Recipe[] {
  return subtractPoints(batch.recipes, listBaseRecipes(batch, changes))
}

/** The first thing that is wrong with a changed key. `namedTypes` are its scenario types that the entries name. */
function checkChangedKey(diff: KeyDiff, namedTypes: ScenarioType[], entryPlace: Place): Finding | undefined {
  const { key, status, before, after, gained, lost } = diff
  // Such a key has errors of its own, which are reported elsewhere.
  if (status === 'modified' && after.length === 0) return undefined

  const place = after[0]?.config.at() ?? { ...entryPlace, key }
  if (namedTypes.length === 0) {
    return violation(place, 'cannot change a key that it does not name', 'Move that to another pull request.')
  }
  if (before.length === 0) {
    return violation(place, 'cannot name a key that the base lacks', `Name only old keys, ${OR_RUN_WHOLE_KEY}`)
  }
  if (listScenarioTypes(before).join() !== listScenarioTypes(after).join()) {
    return violation(place, 'cannot add or remove a scenario', `Undo that, ${OR_RUN_WHOLE_KEY}`)
  }
  const unnamed = [...gained, ...lost].find(({ row }) => !namedTypes.includes(row.type))
  if (unnamed) {
    const fix = say`Undo that, or add it to ${'scenario-type'}.`
    return violation(place, say`cannot change ${unnamed.row.type}, which it does not name`, fix)
  }
  const [firstLost] = lost
  if (firstLost) {
    const restriction = say`cannot lose or alter a point, as it does at concurrency ${firstLost.concs[0] ?? 0}`
    return violation(place, restriction, `Restore it, ${OR_RUN_WHOLE_KEY}`)
  }
  return undefined
}

/** Each new point must join a curve that the base has, and use the same image as all of that curve. */
function* checkCurves(batch: Batch, changes: MasterDiff): Generator<Finding> {
  const baseCurves = groupBy(listBaseRecipes(batch, changes), comparableSignature)
  for (const recipe of listAppendedPoints(batch, changes)) {
    const curve = baseCurves.get(comparableSignature(recipe)) ?? []
    const images = distinct(curve.map(({ fields }) => fields.image))
    if (curve.length === 0) {
      const fix = `Add only to old curves, ${OR_RUN_WHOLE_KEY}`
      yield violation(recipe.row.at(), 'cannot add a point to a curve that the base lacks', fix)
    } else if (images.some((image) => image !== recipe.fields.image)) {
      const fix = `Keep one image, ${OR_RUN_WHOLE_KEY}`
      yield violation(recipe.config.at('image'), say`cannot add a point to a curve that has ${images}`, fix)
    }
  }
}

/**
 * Checks the changed keys and their points as if `appending` were append-only.
 * `namedIds` holds the keys and scenario types that any new entry names.
 */
function* checkPoints(
  appending: Selection[],
  namedIds: Set<string>,
  changes: MasterDiff,
  catalogue: Catalogue,
): Generator<Finding> {
  const entryPlace = appending[0] ? locateFlag(appending[0]) : {}
  for (const diff of changes.keys.values()) {
    const namedTypes = SCENARIO_TYPES.filter((type) => namedIds.has(scenarioId(diff.key, type)))
    const error = checkChangedKey(diff, namedTypes, entryPlace)
    if (error) yield error
  }

  const batchesBySelection = groupBy(splitIntoBatches(appending, catalogue), (batch) => batch.selection)
  for (const [selection, batches] of batchesBySelection) {
    for (const batch of batches) yield* checkCurves(batch, changes)
    // A key with errors has no points, so nobody can tell whether it would add one.
    const areKeysValid = selection.keys.every((key) => catalogue.expand(key).config)
    if (areKeysValid && batches.every((batch) => listAppendedPoints(batch, changes).length === 0)) {
      const fix = `Add one, ${OR_RUN_WHOLE_KEY}`
      yield violation(locateFlag(selection), 'must add a point, and this entry adds none', fix)
    }
  }
}

/** The errors of a change in which some entry says `append-only`. `selections` are those of all its new entries. */
export function* checkAppendOnly(
  selections: Selection[],
  changes: MasterDiff,
  catalogue: Catalogue,
  modifiers: Modifiers,
): Generator<Finding> {
  const appending = selections.filter(isAppendOnly)
  const [firstAppending] = appending
  if (!firstAppending) return
  for (const plain of selections.filter((selection) => !isAppendOnly(selection))) {
    yield violation(locateFlag(plain), 'cannot have other entries too', 'Move this entry to another pull request.')
  }
  if (modifiers.allEvals || modifiers.evalsOnly) {
    const fix = say`Remove the ${'all-evals'} or ${'evals-only'} label or input.`
    yield violation(locateFlag(firstAppending), 'runs no evals', fix)
  }
  yield* checkPoints(appending, collectScenarioIds(selections), changes, catalogue)
}

/**
 * How many jobs the selections would give if they said `append-only`, so that the review can suggest it.
 * Undefined if they say so already, or if the change would not be allowed to.
 */
export function countJobsIfAppendOnly(
  selections: Selection[],
  changes: MasterDiff,
  catalogue: Catalogue,
): number | undefined {
  const diffs = [...changes.keys.values()]
  const onlyAddsPoints = diffs.every(({ status, lost }) => status === 'modified' && lost.length === 0)
  if (diffs.length === 0 || !onlyAddsPoints) return undefined
  if (selections.some(isAppendOnly) || !selections.every(asksForBenchmarks)) return undefined
  // The check is lazy, and stops at its first error.
  const [firstError] = checkPoints(selections, collectScenarioIds(selections), changes, catalogue)
  if (firstError) return undefined

  const batches = splitIntoBatches(selections, catalogue)
  const runsVideo = batches.some(({ recipes }) => recipes.some(({ shape }) => shape === 'video'))
  if (runsVideo) return undefined
  return sum(batches.flatMap((batch) => listAppendedPoints(batch, changes)).map(countRecipeJobs))
}
