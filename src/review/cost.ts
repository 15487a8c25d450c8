// What the jobs will cost, as far as that is known. No duration is ever guessed.

import { gpuHoursOf, type NamedJob } from '../matrix/listing.js'
import { valueAt } from '../values.js'

export interface Share {
  jobs: number
  gpuHours: number
}

export interface Cost {
  /** Jobs that have run before, by how long they took then. */
  measured: Share
  /** Agentic benchmarks, which take their `duration` and the time to start. */
  stated: Share
  unknownJobs: number
}

const shareOf = (jobs: NamedJob[]): Share => ({ jobs: jobs.length, gpuHours: gpuHoursOf(jobs) })

/** `isShortened`: a label such as `agentx-fast` overrides `duration`. */
export function costOf(running: NamedJob[], isShortened: boolean): Cost {
  const measured = running.filter(({ seconds }) => seconds)
  const stated = running.flatMap((job) => {
    const duration = valueAt(job.fields, 'duration')
    const isTimed = !job.seconds && !isShortened && ['agentic', 'multi-node-agentic'].includes(job.kind)
    return isTimed && typeof duration === 'number' && duration > 0 ? { ...job, seconds: duration } : []
  })
  return {
    measured: shareOf(measured),
    stated: shareOf(stated),
    unknownJobs: running.length - measured.length - stated.length,
  }
}
