import { type Fields, groupBy, lowest } from '../values.js'
import { fingerprint, type Recipe, SHAPES, type Shape } from './recipe.js'

export type Kind = Shape | `${Shape}-eval`

export const KINDS: Kind[] = [...SHAPES, ...SHAPES.map((shape) => `${shape}-eval` as const)]

export interface Job {
  recipe: Recipe
  concs: number[]
  expName: string
  /** Set on an eval job. */
  eval?: { 'eval-conc'?: number; 'eval-all-concs'?: true }
}

export const keyOf = (job: Job): string => job.recipe.config.key

export const kindOf = (job: Job): Kind => (job.eval ? `${job.recipe.shape}-eval` : job.recipe.shape)

/** The job as the generator commands print it. */
export function jobFields({ recipe, concs, expName, eval: marks }: Job): Fields {
  const fields = { ...recipe.fields, conc: recipe.config.multinode ? concs : concs[0], 'exp-name': expName }
  return marks ? { ...fields, 'run-eval': true, 'eval-only': true, ...marks } : fields
}

/** The points that a job measures, or evaluates. */
export const pointsOf = ({ recipe, concs, eval: marks }: Job): Recipe => ({
  ...recipe,
  concs: marks?.['eval-conc'] ? [marks['eval-conc']] : concs,
})

/** Per recipe, the first job that holds its lowest concurrency, cut to that one. */
export function trimConcurrencies(benchmarks: Job[]): Job[] {
  const kept = new Map<Job | undefined, number>()
  for (const jobs of groupBy(benchmarks, (job) => fingerprint(job.recipe)).values()) {
    const conc = lowest(jobs.flatMap((job) => job.concs))
    kept.set(
      jobs.find((job) => job.concs.includes(conc)),
      conc,
    )
  }
  return benchmarks.filter((job) => kept.has(job)).map((job) => ({ ...job, concs: [kept.get(job) as number] }))
}
