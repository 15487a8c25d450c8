// What a plan's jobs will cost in GPU-hours, as far as that is known. No duration is ever guessed.

import { type NamedJob, sumGpuHours } from '../matrix/listing.js'
import { valueAt } from '../values.js'

/** A number of jobs, and what they cost together. */
export interface CostShare {
  jobs: number
  gpuHours: number
}

export interface Cost {
  /** Jobs that have run before, priced by how long they took then. */
  measured: CostShare
  /** Agentic benchmarks, priced by their `duration` field. That is a lower bound, since they also take time to start. */
  stated: CostShare
  /** How many jobs have no known duration. */
  unknownJobs: number
}

const AGENTIC_KINDS = ['agentic', 'multi-node-agentic']

/** The seconds that an agentic benchmark is set to run for. Other jobs state no duration. */
function getStatedSeconds(job: NamedJob): number | undefined {
  if (!AGENTIC_KINDS.includes(job.kind)) return undefined
  const duration = valueAt(job.fields, 'duration')
  return typeof duration === 'number' && duration > 0 ? duration : undefined
}

/**
 * Adds up the GPU-hours of the jobs that will run.
 * `hasShorteningLabel` is true if a label such as `agentx-fast` overrides `duration`, which is then ignored.
 */
export function calculateCost(jobsToRun: NamedJob[], hasShorteningLabel: boolean): Cost {
  const measured: NamedJob[] = []
  const stated: NamedJob[] = []
  let unknownJobs = 0
  for (const job of jobsToRun) {
    const statedSeconds = hasShorteningLabel ? undefined : getStatedSeconds(job)
    if (job.seconds) measured.push(job)
    else if (statedSeconds) stated.push({ ...job, seconds: statedSeconds })
    else unknownJobs++
  }
  return {
    measured: { jobs: measured.length, gpuHours: sumGpuHours(measured) },
    stated: { jobs: stated.length, gpuHours: sumGpuHours(stated) },
    unknownJobs,
  }
}
