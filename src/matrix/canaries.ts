// The jobs to try before the rest.

import type { Job } from '../jobs/job.js'
import { groupBy, lowest } from '../values.js'
import type { NamedJob } from './listing.js'

export const CANARY_BUCKETS = ['1k1k', '8k1k']

const firstWithLeast = (jobs: NamedJob[], cost: (job: Job) => number): NamedJob[] => {
  const least = lowest(jobs.map(cost))
  return jobs.filter((job) => cost(job) === least)
}

const lowestConc = ({ concs }: Job): number => lowest(concs)

/** InferenceX's one canary: the single-node fixed job of the lowest concurrency, and on a tie the first. */
export function canaryOf(jobs: NamedJob[]): NamedJob | undefined {
  const candidates = CANARY_BUCKETS.flatMap((name) =>
    jobs.filter(({ list: [top, bucket] }) => top === 'single_node' && bucket === name),
  )
  return firstWithLeast(candidates, lowestConc)[0]
}

/** Each key's cheapest benchmark: the fewest GPUs, then the lowest concurrency, then the first. */
export function canariesOf(jobs: NamedJob[]): Set<NamedJob | undefined> {
  const byKey = groupBy(
    jobs.filter(({ isEval }) => !isEval),
    ({ key }) => key,
  )
  return new Set(
    Array.from(
      byKey.values(),
      (own) =>
        firstWithLeast(
          firstWithLeast(own, ({ gpus }) => gpus),
          lowestConc,
        )[0],
    ),
  )
}
