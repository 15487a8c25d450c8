// Turns a change into a plan: which keys it selects, and the drafts of their benchmark and eval jobs.

import { type Finding, faultsOrRethrow } from '../findings/finding.js'
import { type Draft, trimConcurrencies } from '../jobs/draft.js'
import type { Recipe } from '../keys/recipe.js'
import type { Modifiers } from '../project/modifiers.js'
import { distinct, groupBy } from '../values.js'
import { appendedPoints, appendOnlyFaults, isAppendOnly } from './append-only.js'
import type { Change } from './change.js'
import { entryFaults } from './entries.js'
import {
  asksForBenchmarks,
  type Batch,
  chooseJobs,
  claim,
  claimOfRecipe,
  claimsOf,
  type EvalBatch,
  type Selection,
  type Selector,
  selectKey,
} from './selection.js'

export { type Change, readChange } from './change.js'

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
  idleVideoKeys?: string[]
  findings: Finding[]
}

export const NO_PLAN: Plan = { drafts: [], keys: [], recipes: [], selections: [], evalBatches: [], findings: [] }

/** What a change selects: its new entries, then each changed key that no entry names, in the master files' order. */
export function select(change: Change, selectors: readonly Selector[]): Selection[] {
  const { catalogue, changes, named, nearChanges } = change
  const selections = selectors.includes('changelog') ? named.filter(({ entry }) => !entry?.fields.retired) : []
  const namedKeys = new Set(selections.flatMap(({ keys }) => keys))
  const keysWithChangedFiles = new Set(nearChanges.filter(({ changed }) => changed).map(({ key }) => key))
  for (const key of catalogue.keys) {
    if (namedKeys.has(key)) continue
    const hasNewPoints = (changes.keys.get(key)?.gained.length ?? 0) > 0
    if (selectors.includes('config') && hasNewPoints) {
      selections.push(selectKey('config', key))
    } else if (selectors.includes('scripts') && keysWithChangedFiles.has(key)) {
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
  const { catalogue, changes } = change
  const selections = select(change, selectors)
  const keys = distinct(selections.flatMap((selection) => selection.keys))
  const entrySelections = selections.filter(({ entry }) => entry)
  const findings = [
    ...change.findings,
    ...keys.flatMap((key) => catalogue.expand(key).findings),
    ...entrySelections.flatMap((selection) => [...entryFaults(selection, catalogue, modifiers)]),
    ...appendOnlyFaults(entrySelections, changes, catalogue, modifiers),
  ]
  const pointsToBenchmark = (batch: Batch): Recipe[] =>
    isAppendOnly(batch.selection) ? appendedPoints(batch, changes) : batch.recipes
  try {
    const { benchmarks, evals, evalBatches } = chooseJobs(selections, catalogue, modifiers, pointsToBenchmark)
    const recipes = claim(selections, catalogue).flatMap((batch) => batch.recipes)
    return { drafts: draftsToRun(benchmarks, evals, modifiers), keys, recipes, selections, evalBatches, findings }
  } catch (thrown) {
    // The plan is past a size limit. Report that beside the other findings.
    return { ...NO_PLAN, keys, selections, findings: [...findings, ...faultsOrRethrow(thrown)] }
  }
}

/** For each key, the new points that no new changelog entry would benchmark. */
export function pointsWithoutEntry({ changes, named }: Change): Map<string, [Recipe, ...Recipe[]]> {
  const covered = claimsOf(named.filter(asksForBenchmarks))
  const newPoints = [...changes.keys.values()].flatMap(({ gained }) => gained)
  const uncovered = newPoints.filter((recipe) => !covered.has(claimOfRecipe(recipe)))
  return groupBy(uncovered, ({ config }) => config.key)
}
