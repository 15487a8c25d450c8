// The result of the reuse stage, as the outputs, the comments and the ticket use it.

import { JOB_KINDS, type JobKind } from '../jobs/job.js'
import type { IdentifiedJob } from '../matrix/listing.js'
import { distinctAscending } from '../values.js'
import type { Artifact, Run } from './github.js'

/** A run that supplies jobs. The fields are those of the output `reused-runs`. */
export interface ReusedRun {
  'run-id': number
  'run-attempt': number
  url: string
  'head-sha': string
  'job-count': number
  kinds: JobKind[]
  /** The ids of its result artifacts, separated by commas. */
  'artifact-ids': string
}

/** A maintainer's reuse command that the plan follows. */
export interface Vouch {
  author: string
  /** Whether it got a `stale-reuse` warning. */
  isStale: boolean
  /** How many jobs failed in the run and cannot be matched to a planned job, because their names hold no id. */
  unmatchedFailures: number
}

/** What reuse found about the plan as a whole. What it found about one job is in that `NamedJob`. */
export interface Reuse {
  /** The pull request's labels that went into the ids. */
  labels: string[]
  /** The newest first. */
  runs: ReusedRun[]
  /** The one earlier run that supplies all of the plan's results: a whole run, or one that a maintainer vouched for. */
  sourceRunId?: number
  vouch?: Vouch
  savedGpuHours: number
}

export function describeReusedRun(run: Run, jobs: IdentifiedJob[], results: Artifact[]): ReusedRun {
  return {
    'run-id': run.id,
    'run-attempt': run.attempt,
    url: run.url,
    'head-sha': run.headSha,
    'job-count': jobs.length,
    kinds: JOB_KINDS.filter((kind) => jobs.some((job) => job.kind === kind)),
    'artifact-ids': distinctAscending(results.map(({ id }) => id)).join(),
  }
}
