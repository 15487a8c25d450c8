// From entries and changed keys to jobs.

import type { Entry } from '../changelog/entry.js'
import { type Draft, draftsOf } from '../jobs/draft.js'
import { withoutCollisions } from '../jobs/eval-collisions.js'
import { chooseEvals } from '../jobs/evals.js'
import { checkRecipes } from '../jobs/size.js'
import type { Catalogue } from '../keys/catalogue.js'
import type { Recipe } from '../keys/recipe.js'
import { SCENARIO_TYPES, type ScenarioType } from '../keys/rows.js'
import { groupBy } from '../values.js'

export const SELECTORS = ['changelog', 'config', 'scripts'] as const
export type Selector = (typeof SELECTORS)[number]

export interface Modifiers {
  trimConc: boolean
  allEvals: boolean
  evalsOnly: boolean
}

/** A new entry with its keys resolved, or a changed key that stands for a plain entry. */
export interface Selection {
  by: Selector
  keys: string[]
  types: readonly ScenarioType[]
  entry?: Entry
}

/** Keys of one selection that are expanded together, and so share their evals. */
export interface Batch {
  selection: Selection
  recipes: Recipe[]
}

export interface EvalBatch extends Batch {
  allEvals: boolean
  /** Before any is dropped. */
  chosen: Draft[]
}

export const selectKey = (by: Selector, key: string): Selection => ({ by, keys: [key], types: SCENARIO_TYPES })

type EntryFlag = 'all-evals' | 'evals-only' | 'no-evals' | 'append-only'

const says = ({ entry }: Selection, ...flags: EntryFlag[]): boolean => flags.some((flag) => entry?.fields[flag])

export const asksForBenchmarks = (selection: Selection): boolean => !says(selection, 'evals-only', 'all-evals')

/** Names a (key, scenario type) pair. */
export const claimOf = (key: string, type: ScenarioType): string => `${type} ${key}`

export const claimsOf = (selections: Selection[]): Set<string> =>
  new Set(selections.flatMap(({ keys, types }) => keys.flatMap((key) => types.map((type) => claimOf(key, type)))))

export const claimOfRecipe = ({ config, row }: Recipe): string => claimOf(config.key, row.type)

const recipesOf = (catalogue: Catalogue, key: string, types: readonly ScenarioType[]): Recipe[] =>
  catalogue.expand(key).recipes.filter(({ row }) => types.includes(row.type))

/** Gives each (key, scenario type) to the first selection that names it. */
export function claim(selections: Selection[], catalogue: Catalogue): Batch[] {
  const claimed = new Set<string>()
  const isFree = (key: string, type: ScenarioType): boolean => claimed.size < claimed.add(claimOf(key, type)).size
  return selections.flatMap((selection) => {
    const claims = selection.keys.map((key) => ({
      key,
      types: SCENARIO_TYPES.filter((type) => selection.types.includes(type) && isFree(key, type)),
    }))
    const batches = groupBy(claims, ({ types }) => types.join())
    batches.delete('')
    return Array.from(batches.values(), (batch) => ({
      selection,
      recipes: batch.flatMap(({ key, types }) => recipesOf(catalogue, key, types)),
    }))
  })
}

export interface Chosen {
  benchmarks: Draft[]
  evals: Draft[]
  evalBatches: EvalBatch[]
}

/** `narrow` gives the points of a benchmark batch that are to run. */
export function chooseJobs(
  selections: Selection[],
  catalogue: Catalogue,
  modifiers: Modifiers,
  narrow: (batch: Batch) => Recipe[],
): Chosen {
  const ordered = selections.toSorted((a, b) => Number(says(b, 'all-evals')) - Number(says(a, 'all-evals')))
  const benchmarked = modifiers.evalsOnly ? [] : ordered.filter(asksForBenchmarks)
  const evaluated = claim(
    ordered.filter((selection) => !says(selection, 'no-evals', 'append-only')),
    catalogue,
  )
  const recipes = claim(benchmarked, catalogue).flatMap(narrow)
  checkRecipes(recipes)
  checkRecipes(evaluated.flatMap((batch) => batch.recipes))

  const evalBatches = evaluated.map((batch) => {
    const allEvals = modifiers.allEvals || says(batch.selection, 'all-evals')
    const chosen = chooseEvals(batch.recipes.flatMap(draftsOf), { ...catalogue.settings, allEvals })
    const least = batch.selection.entry?.fields['eval-min-prefill-ep'] ?? 1
    const kept = withoutCollisions(chosen).filter(({ recipe }) => (recipe.fields.prefill?.ep ?? least) >= least)
    return { ...batch, allEvals, chosen, kept }
  })
  const evals = withoutCollisions(evalBatches.flatMap(({ kept }) => kept))
  return { benchmarks: recipes.flatMap(draftsOf), evals, evalBatches }
}
