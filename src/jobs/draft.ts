import { groupId, type Recipe } from '../keys/recipe.js'
import type { EvalSuite } from '../project/settings.js'
import { groupBy, lowest } from '../values.js'

export type EvalMarks = Partial<EvalSuite> & {
  'eval-conc'?: number
  'eval-all-concs'?: boolean
}

/** A job before its fields are written. Evals are chosen, and concurrencies trimmed, among drafts. */
export interface Draft {
  recipe: Recipe
  concs: number[]
  /** The concurrency in `exp-name`, which stays the first when drafts are merged. */
  namedConc: number
  /** Set on an eval. */
  eval?: EvalMarks
  /** The benchmark that the generator commands mark, in place of printing this eval. */
  marks?: Draft
}

export const keyOf = ({ recipe }: Draft): string => recipe.config.key

/** A multi-node fixed job, or a video job, sweeps its whole list on one deployment. Every other job is one point. */
export const jobCount = ({ shape, concs }: Recipe): number =>
  shape === 'multi-node' || shape === 'video' ? Math.min(1, concs.length) : concs.length

export function draftsOf(recipe: Recipe): Draft[] {
  const isOne = jobCount(recipe) === 1
  return recipe.concs
    .slice(0, jobCount(recipe))
    .map((conc) => ({ recipe, concs: isOne ? recipe.concs : [conc], namedConc: conc }))
}

/** The points that a job measures, or evaluates. */
export const pointsOf = ({ recipe, concs, eval: marks }: Draft): Recipe => ({
  ...recipe,
  concs: marks?.['eval-conc'] ? [marks['eval-conc']] : concs,
})

/** Per recipe, the first job that holds its lowest concurrency, cut to that one. */
export function trimConcurrencies(benchmarks: Draft[]): Draft[] {
  const kept = new Map<Draft | undefined, number>()
  for (const drafts of groupBy(benchmarks, ({ recipe }) => groupId(recipe)).values()) {
    const conc = lowest(drafts.flatMap(({ concs }) => concs))
    kept.set(
      drafts.find(({ concs }) => concs.includes(conc)),
      conc,
    )
  }
  return benchmarks.flatMap((draft) => {
    const conc = kept.get(draft)
    return conc === undefined ? [] : { ...draft, concs: [conc] }
  })
}
