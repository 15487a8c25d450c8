// Works out which planned jobs have evidence: a job with the same id that passed, in a known run, with its results.
// These functions are pure, and see only what was read. When in doubt, there is no evidence, and the job runs.

import type { IdentifiedJob } from '../matrix/listing.js'
import { isCopy, type JobRecord, type RunRecord } from './run-record.js'

export const DAY_MS = 24 * 60 * 60 * 1000

/** For each id that has passed, the record of the run to take its results from. */
export type Evidence = Map<string, JobRecord>

/** Which measurements may count. */
export interface EvidenceLimits {
  now: number
  /** A job that was measured in a run from before this time does not count. */
  notBefore: number
  /** All the pull request's earlier runs, also those that were not read. */
  runIds: Set<number>
}

/** Whether the registry may serve another image under this name tomorrow: it has no digest, and no tag or a moving one. */
export function hasMovingImage({ fields: { image } }: IdentifiedJob): boolean {
  if (typeof image !== 'string' || image.includes('@')) return false
  // The tag follows the last step of the name. A colon before that belongs to a registry's port.
  const tag = /:([^/#]*)$/.exec(image)?.[1]?.toLowerCase()
  return tag === undefined || tag === 'latest' || tag === 'nightly'
}

/** Whether the job's image has a moving tag and the job ran over a day ago, so that it may have run on another image. */
export function mayHaveRunOnOldImage(job: IdentifiedJob, { measurement }: JobRecord, now: number): boolean {
  return hasMovingImage(job) && now - measurement.startedAt > DAY_MS
}

function isRecentEnough(job: IdentifiedJob, found: JobRecord, { now, notBefore }: EvidenceLimits): boolean {
  return found.measurement.runCreatedAt >= notBefore && !mayHaveRunOnOldImage(job, found, now)
}

/**
 * The newest run that was to run the job decides, so an older pass does not outweigh a newer failure. Its results may be
 * in that run, or in a later one that has copied them. After many pushes the original run is not among `records`.
 * The copy then counts alone, provided that the original run still exists.
 */
function findResultsOfLastRun(id: string, records: RunRecord[], runIds: Set<number>): JobRecord | undefined {
  const copies: JobRecord[] = []
  for (const record of records) {
    const found = record.jobsById().get(id)
    if (!found) continue
    if (isCopy(found)) {
      copies.push(found)
      continue
    }
    // The measuring run's own artifacts expire first, so `no result` can still leave a good copy.
    if (found.state !== 'passed' && found.state !== 'no result') return undefined
    const copiesOfIt = copies.filter(
      ({ measurement }) => measurement.runId === record.run.id && measurement.startedAt === found.measurement.startedAt,
    )
    return [...copiesOfIt, found].find(({ state }) => state === 'passed')
  }
  return copies.find(({ state, measurement }) => state === 'passed' && runIds.has(measurement.runId))
}

/** `records` are the pull request's earlier runs, the newest first, with none left out between them. */
export function findEvidence(jobs: IdentifiedJob[], records: RunRecord[], limits: EvidenceLimits): Evidence {
  const evidence: Evidence = new Map()
  for (const job of jobs) {
    const passed = findResultsOfLastRun(job.id, records, limits.runIds)
    if (passed && isRecentEnough(job, passed, limits)) evidence.set(job.id, passed)
  }
  return evidence
}

/** Whether these runs hold the last real run of every job, so that older runs cannot change the evidence. */
export function coversAllJobs(jobs: IdentifiedJob[], records: RunRecord[]): boolean {
  const ranIn = (id: string, record: RunRecord): boolean => {
    const found = record.jobsById().get(id)
    return found !== undefined && !isCopy(found)
  }
  return jobs.every(({ id }) => records.some((record) => ranIn(id, record)))
}

/**
 * The newest run that is whole: it holds the results of all the plan's jobs, each passed, and of no other job.
 * InferenceX publishes one run as it is, so only a whole run can replace the plan's.
 *
 * A run that is still going may yet start jobs that GitHub does not list, such as those that wait for a canary. So it
 * is whole only if its head is `mergedHeadSha`: a merge can follow a green check before the run's last steps have ended.
 */
export function findWholeRun(
  jobs: IdentifiedJob[],
  records: RunRecord[],
  limits: EvidenceLimits,
  mergedHeadSha?: string,
): RunRecord | undefined {
  // Do not use an older whole run if one of its jobs has failed in a newer run.
  const evidence = findEvidence(jobs, records, limits)
  if (!jobs.every(({ id }) => evidence.has(id))) return undefined
  const ids = new Set(jobs.map(({ id }) => id))
  const holdsJob = (record: RunRecord, job: IdentifiedJob): boolean => {
    const found = record.jobsById().get(job.id)
    return found?.state === 'passed' && isRecentEnough(job, found, limits)
  }
  const holdsNothingElse = (record: RunRecord): boolean =>
    (record.run.isCompleted || record.run.headSha === mergedHeadSha) &&
    record.contents.gathered !== undefined &&
    record.listSurplusIds(ids).length === 0
  return records.find((record) => jobs.every((job) => holdsJob(record, job)) && holdsNothingElse(record))
}
