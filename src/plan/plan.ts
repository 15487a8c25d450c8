// Turns a change into a plan: which keys it selects, and the drafts of their benchmark and eval jobs.

import { type Finding, findingsOrRethrow } from '../findings/finding.js'
import { type Draft, trimConcurrencies } from '../jobs/draft.js'
import type { Recipe } from '../keys/recipe.js'
import type { Modifiers } from '../project/modifiers.js'
import { distinct, groupBy } from '../values.js'
import { checkAppendOnly, isAppendOnly, listAppendedPoints } from './append-only.js'
import type { Change } from './change.js'
import { checkEntryCanRun } from './entries.js'
import {
  asksForBenchmarks,
  type Batch,
  chooseJobs,
  collectScenarioIds,
  type EvalBatch,
  recipeScenarioId,
  type Selection,
  type Selector,
  selectKey,
  splitIntoBatches,
} from './selection.js'

export interface Plan {
  /** The jobs before their fields are written: benchmarks first, then evals. */
  drafts: Draft[]
  /** The selected keys. */
  keys: string[]
  /** The selected rows of those keys. */
  recipes: Recipe[]
  /** Why each key is selected. */
  selections: Selection[]
  /** The groups of keys that competed for evals. */
  evalBatches: EvalBatch[]
  /** Keys whose video rows a generator command left out, because it did not name that scenario type. */
  skippedVideoKeys?: string[]
  findings: Finding[]
}

export const NO_PLAN: Plan = { drafts: [], keys: [], recipes: [], selections: [], evalBatches: [], findings: [] }

/**
 * What a change selects: its new entries, then each changed key that no entry names, in the master files' order.
 * A changed launch file also selects a key that an entry names, if that entry leaves out the file's scenario type.
 */
export function selectKeys(change: Change, selectors: readonly Selector[]): Selection[] {
  const { catalogue, keyChanges, entrySelections, candidateLaunchFiles } = change
  const selections = selectors.includes('changelog')
    ? entrySelections.filter(({ entry }) => !entry?.fields.retired)
    : []
  const namedKeys = new Set(selections.flatMap(({ keys }) => keys))
  const namedScenarios = collectScenarioIds(selections)
  const changedFiles = selectors.includes('scripts') ? candidateLaunchFiles.filter(({ affectsKey }) => affectsKey) : []
  const recipesLeftOut = changedFiles
    .flatMap(({ recipes }) => recipes)
    .filter((recipe) => !namedScenarios.has(recipeScenarioId(recipe)))
  const leftOutByKey = groupBy(recipesLeftOut, ({ config }) => config.key)

  for (const key of catalogue.keys) {
    const hasNewPoints = (keyChanges.keys.get(key)?.gained.length ?? 0) > 0
    const leftOut = leftOutByKey.get(key)
    if (namedKeys.has(key)) {
      if (leftOut) selections.push({ by: 'scripts', keys: [key], types: distinct(leftOut.map(({ row }) => row.type)) })
    } else if (selectors.includes('config') && hasNewPoints) {
      selections.push(selectKey('config', key))
    } else if (leftOut) {
      selections.push(selectKey('scripts', key))
    }
  }
  return selections
}

/** The benchmarks, cut to their lowest concurrencies if `trimConc` is on, followed by the evals. */
export function draftsToRun(benchmarks: Draft[], evals: Draft[], { trimConc }: Modifiers): Draft[] {
  return [...(trimConc ? trimConcurrencies(benchmarks) : benchmarks), ...evals]
}

export function planChange(change: Change, selectors: readonly Selector[], modifiers: Modifiers): Plan {
  const { catalogue, keyChanges } = change
  const selections = selectKeys(change, selectors)
  const keys = distinct(selections.flatMap((selection) => selection.keys))
  const entrySelections = selections.filter(({ entry }) => entry)
  const findings = [
    ...change.findings,
    ...keys.flatMap((key) => catalogue.expand(key).findings),
    ...entrySelections.flatMap((selection) => [...checkEntryCanRun(selection, catalogue, modifiers)]),
    ...checkAppendOnly(entrySelections, keyChanges, catalogue, modifiers),
  ]
  const pointsToBenchmark = (batch: Batch): Recipe[] =>
    isAppendOnly(batch.selection) ? listAppendedPoints(batch, keyChanges) : batch.recipes
  try {
    const { benchmarks, evals, evalBatches } = chooseJobs(selections, catalogue, modifiers, pointsToBenchmark)
    const recipes = splitIntoBatches(selections, catalogue).flatMap((batch) => batch.recipes)
    return { drafts: draftsToRun(benchmarks, evals, modifiers), keys, recipes, selections, evalBatches, findings }
  } catch (thrown) {
    // The plan is past a size limit. Report that beside the other findings.
    return { ...NO_PLAN, keys, selections, findings: [...findings, ...findingsOrRethrow(thrown)] }
  }
}

/** For each key, the new points that no new changelog entry would benchmark. */
export function pointsWithoutEntry({
  keyChanges,
  entrySelections,
  entryFiles,
}: Change): Map<string, [Recipe, ...Recipe[]]> {
  // An entry that we do not read may cover any of them.
  if (entryFiles.length > 0) return new Map()
  const covered = collectScenarioIds(entrySelections.filter(asksForBenchmarks))
  const newPoints = [...keyChanges.keys.values()].flatMap(({ gained }) => gained)
  const uncovered = newPoints.filter((recipe) => !covered.has(recipeScenarioId(recipe)))
  return groupBy(uncovered, ({ config }) => config.key)
}
