// Picks canaries: cheap jobs that run before the rest, so that a broken change fails before it takes many GPU nodes.

import type { Job } from '../jobs/job.js'
import { groupBy, lowest } from '../values.js'
import type { NamedJob } from './listing.js'

/** The sequence lengths from which the plan's canary is taken, the preferred one first. */
export const CANARY_BUCKETS = ['1k1k', '8k1k']

/** All jobs that tie for the lowest cost, in their order. */
function keepCheapest(jobs: NamedJob[], getCost: (job: Job) => number): NamedJob[] {
  const lowestCost = lowest(jobs.map(getCost))
  return jobs.filter((job) => getCost(job) === lowestCost)
}

const getLowestConcurrency = ({ concs }: Job): number => lowest(concs)

/** The one canary of InferenceX's workflow: the first single-node, fixed-length job with the lowest concurrency. */
export function pickPlanCanary(jobs: NamedJob[]): NamedJob | undefined {
  const candidates = CANARY_BUCKETS.flatMap((canaryBucket) =>
    jobs.filter(({ list: [listName, bucket] }) => listName === 'single_node' && bucket === canaryBucket),
  )
  return keepCheapest(candidates, getLowestConcurrency)[0]
}

/** A canary for each config key: its benchmark with the fewest GPUs, then the lowest concurrency, then the first. */
export function pickKeyCanaries(jobs: NamedJob[]): Set<NamedJob> {
  const benchmarks = jobs.filter((job) => !job.isEval)
  const canaries = new Set<NamedJob>()
  for (const keyJobs of groupBy(benchmarks, (job) => job.key).values()) {
    const withFewestGpus = keepCheapest(keyJobs, (job) => job.gpus)
    const [canary] = keepCheapest(withFewestGpus, getLowestConcurrency)
    if (canary) canaries.add(canary)
  }
  return canaries
}
