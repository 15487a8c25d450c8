// A draft is a job before its fields are written: a recipe and the concurrencies that the job runs.
// Evals are chosen, and concurrencies are trimmed, among drafts.

import { type Recipe, recipeGroupId } from '../keys/recipe.js'
import type { EvalSuite } from '../project/settings.js'
import { groupBy, lowest } from '../values.js'

/** The fields that an eval job has beyond those of its benchmark. */
export type EvalFields = Partial<EvalSuite> & {
  /** The one concurrency at which a multi-node job is evaluated. */
  'eval-conc'?: number
  /** Whether a multi-node job is evaluated at each of its concurrencies. */
  'eval-all-concs'?: boolean
}

export interface Draft {
  recipe: Recipe
  concs: number[]
  /** The concurrency in `exp-name`. When drafts are merged, it stays that of the first. */
  namedConc: number
  /** Set on an eval, and absent on a benchmark. */
  eval?: EvalFields
  /** On an eval: the benchmark that `full-sweep` and `test-config` mark with `run-eval`, instead of printing the eval. */
  markedBenchmark?: Draft
}

export const getDraftKey = ({ recipe }: Draft): string => recipe.config.key

/** A multi-node fixed-length job, or a video job, starts its servers once and runs all its concurrencies on them. */
const runsAllConcsInOneJob = ({ shape }: Recipe): boolean => shape === 'multi-node' || shape === 'video'

/** How many benchmark jobs a recipe gives, without building them. */
export function countRecipeJobs(recipe: Recipe): number {
  return runsAllConcsInOneJob(recipe) ? Math.min(1, recipe.concs.length) : recipe.concs.length
}

/** The benchmark jobs of a recipe. */
export function listBenchmarkDrafts(recipe: Recipe): Draft[] {
  const { concs } = recipe
  if (!runsAllConcsInOneJob(recipe)) return concs.map((conc) => ({ recipe, concs: [conc], namedConc: conc }))
  const [firstConc] = concs
  return firstConc === undefined ? [] : [{ recipe, concs, namedConc: firstConc }]
}

/** The job's recipe, cut to the concurrencies that the job measures or evaluates. */
export function getDraftPoints(draft: Draft): Recipe {
  const evalConc = draft.eval?.['eval-conc']
  return { ...draft.recipe, concs: evalConc ? [evalConc] : draft.concs }
}

/** Keeps one job per recipe: the first that has the recipe's lowest concurrency, cut to that concurrency. */
export function trimConcurrencies(benchmarks: Draft[]): Draft[] {
  const keptConcs = new Map<Draft, number>()
  for (const drafts of groupBy(benchmarks, ({ recipe }) => recipeGroupId(recipe)).values()) {
    const lowestConc = lowest(drafts.flatMap(({ concs }) => concs))
    const kept = drafts.find(({ concs }) => concs.includes(lowestConc))
    if (kept) keptConcs.set(kept, lowestConc)
  }
  const trimmed: Draft[] = []
  for (const draft of benchmarks) {
    const conc = keptConcs.get(draft)
    if (conc !== undefined) trimmed.push({ ...draft, concs: [conc] })
  }
  return trimmed
}
