// A selection is a reason to run some config keys: a new changelog entry, or a key that changed.
// This file turns selections into benchmark and eval jobs, so that a key that is selected twice still runs once.

import type { Entry } from '../changelog/entry.js'
import { type Draft, listBenchmarkDrafts } from '../jobs/draft.js'
import { dropCollidingEvals } from '../jobs/eval-collisions.js'
import { chooseEvals } from '../jobs/evals.js'
import { enforceJobLimits } from '../jobs/size.js'
import type { Catalogue } from '../keys/catalogue.js'
import type { Recipe } from '../keys/recipe.js'
import { SCENARIO_TYPES, type ScenarioType } from '../keys/rows.js'
import type { Modifiers } from '../project/modifiers.js'
import { groupBy } from '../values.js'

/** What can select a key: a new changelog entry, new points in its config, or an edit to its launch files. */
export const SELECTORS = ['changelog', 'config', 'scripts'] as const
export type Selector = (typeof SELECTORS)[number]

export interface Selection {
  by: Selector
  keys: string[]
  /** Only the keys' rows of these scenario types run. */
  types: readonly ScenarioType[]
  /** Set if `by` is `changelog`. A selection without an entry runs as an entry with no flags would. */
  entry?: Entry
}

/** The rows of those keys of a selection that run the same scenario types. Evals are chosen for each batch as a whole. */
export interface Batch {
  selection: Selection
  recipes: Recipe[]
}

export interface EvalBatch extends Batch {
  /** Whether the entry or the run asks for every possible eval. */
  allEvals: boolean
  /** The evals that were chosen, including those that are dropped afterwards. */
  chosen: Draft[]
}

/** The jobs of some selections. */
export interface ChosenJobs {
  benchmarks: Draft[]
  evals: Draft[]
  evalBatches: EvalBatch[]
}

/** Selects one key, with all its scenario types. */
export function selectKey(by: Selector, key: string): Selection {
  return { by, keys: [key], types: SCENARIO_TYPES }
}

type EntryFlag = 'all-evals' | 'evals-only' | 'no-evals' | 'append-only'

function hasFlag({ entry }: Selection, flag: EntryFlag): boolean {
  return Boolean(entry?.fields[flag])
}

/** An entry with `evals-only` or `all-evals` runs no benchmarks. */
export function asksForBenchmarks(selection: Selection): boolean {
  return !hasFlag(selection, 'evals-only') && !hasFlag(selection, 'all-evals')
}

function asksForEvals(selection: Selection): boolean {
  return !hasFlag(selection, 'no-evals') && !hasFlag(selection, 'append-only')
}

/** An id for one scenario type of one key, to keep in a set. That pair is the smallest unit that can be selected. */
export function scenarioId(key: string, type: ScenarioType): string {
  return `${type} ${key}`
}

export function recipeScenarioId({ config, row }: Recipe): string {
  return scenarioId(config.key, row.type)
}

/** The ids of every key and scenario type that the selections name. */
export function collectScenarioIds(selections: Selection[]): Set<string> {
  const ids = new Set<string>()
  for (const { keys, types } of selections) {
    for (const key of keys) {
      for (const type of types) ids.add(scenarioId(key, type))
    }
  }
  return ids
}

function listRecipesOfTypes(catalogue: Catalogue, key: string, types: readonly ScenarioType[]): Recipe[] {
  return catalogue.expand(key).recipes.filter(({ row }) => types.includes(row.type))
}

/** Splits selections into batches. Each scenario type of a key goes to the first selection that names it. */
export function splitIntoBatches(selections: Selection[], catalogue: Catalogue): Batch[] {
  const taken = new Set<string>()
  const batches: Batch[] = []
  for (const selection of selections) {
    const claims: { key: string; types: ScenarioType[] }[] = []
    for (const key of selection.keys) {
      const types = SCENARIO_TYPES.filter((type) => selection.types.includes(type) && !taken.has(scenarioId(key, type)))
      for (const type of types) taken.add(scenarioId(key, type))
      if (types.length > 0) claims.push({ key, types })
    }
    for (const group of groupBy(claims, ({ types }) => types.join()).values()) {
      const recipes = group.flatMap(({ key, types }) => listRecipesOfTypes(catalogue, key, types))
      batches.push({ selection, recipes })
    }
  }
  return batches
}

function chooseBatchEvals(batch: Batch, catalogue: Catalogue, modifiers: Modifiers): EvalBatch {
  const allEvals = modifiers.allEvals || hasFlag(batch.selection, 'all-evals')
  const chosen = chooseEvals(batch.recipes.flatMap(listBenchmarkDrafts), { ...catalogue.settings, allEvals })
  return { ...batch, allEvals, chosen }
}

/** The chosen evals, without those that collide and those below the entry's `eval-min-prefill-ep`. */
function listEvalsToRun({ selection, chosen }: EvalBatch): Draft[] {
  const minPrefillEp = selection.entry?.fields['eval-min-prefill-ep'] ?? 1
  // A single-node job has no prefill worker, and is always kept.
  return dropCollidingEvals(chosen).filter(({ recipe }) => (recipe.fields.prefill?.ep ?? minPrefillEp) >= minPrefillEp)
}

/** `pointsToBenchmark` may narrow a batch, as an append-only entry does to its new points. */
export function chooseJobs(
  selections: Selection[],
  catalogue: Catalogue,
  modifiers: Modifiers,
  pointsToBenchmark: (batch: Batch) => Recipe[],
): ChosenJobs {
  // Entries with `all-evals` go first, so that a key that two entries name gets the larger set of evals.
  const ordered = [
    ...selections.filter((selection) => hasFlag(selection, 'all-evals')),
    ...selections.filter((selection) => !hasFlag(selection, 'all-evals')),
  ]
  const benchmarkSelections = modifiers.evalsOnly ? [] : ordered.filter(asksForBenchmarks)
  const batchesToEvaluate = splitIntoBatches(ordered.filter(asksForEvals), catalogue)
  const benchmarkRecipes = splitIntoBatches(benchmarkSelections, catalogue).flatMap(pointsToBenchmark)
  // Refuse an oversized plan before its jobs are made.
  enforceJobLimits(benchmarkRecipes)
  enforceJobLimits(batchesToEvaluate.flatMap((batch) => batch.recipes))

  const evalBatches = batchesToEvaluate.map((batch) => chooseBatchEvals(batch, catalogue, modifiers))
  // Evals of different batches can collide too.
  const evals = dropCollidingEvals(evalBatches.flatMap(listEvalsToRun))
  return { benchmarks: benchmarkRecipes.flatMap(listBenchmarkDrafts), evals, evalBatches }
}
