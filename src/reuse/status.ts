// What has become of each planned job. `command: check` passes or fails by this, and the visualizer comment shows it.

import { isFork, type PullRequest } from '../event/event.js'
import { isReused, listJobsToRun, type NamedJob, sumGpuHours } from '../matrix/listing.js'
import type { Settings } from '../project/settings.js'
import { filterShorteningLabels } from '../project/settings.js'
import { distinct } from '../values.js'
import type { GitHubReader, Run, RunJob } from './github.js'
import { readHistory, sortNewestFirst } from './history.js'
import { measurementHashOf } from './ids.js'
import { findLastSweepRequest, listLabelsAt } from './labels.js'
import type { Reuse } from './reuse.js'
import { isCopy, type JobRecord, type JobState, type RunRecord } from './run-record.js'

export interface JobStatus {
  job: NamedJob
  state: JobState | 'reused'
  /** The page of a job that failed, or that was cancelled after it had started. */
  url?: string
  /** What it has cost in this run. */
  gpuHours: number
}

export interface RunStatus {
  jobs: JobStatus[]
  reuse?: Reuse
  /** The runs that hold the plan's results. The dashboard refuses a link that names a run with none. */
  runsWithResults: number[]
  /** Other jobs of the workflow, such as the visualizer's, that this run skips and the last sweep did not pass. */
  standingFailures?: RunJob[]
}

export const hasPassed = ({ state }: JobStatus): boolean => state === 'passed' || state === 'reused'

/** How many planned jobs have not passed. The plan is done only if this is 0. */
export function countUnpassedJobs({ jobs, reuse }: RunStatus): number {
  return jobs.filter((status) => !hasPassed(status)).length + (reuse?.vouch?.unmatchedFailures ?? 0)
}

/** The record of each of these jobs that ran in a run, found by its id, or else by its whole name. */
function findJobRecords(jobs: NamedJob[], record: RunRecord): Map<NamedJob, JobRecord> {
  const byName = record.findByNames(jobs).records
  const found = new Map<NamedJob, JobRecord>()
  for (const job of jobs) {
    const withId = record.jobsById().get(job.id ?? '')
    const withName = byName.get(job.name)
    if (withId && !isCopy(withId)) found.set(job, withId)
    else if (withName) found.set(job, withName)
  }
  return found
}

function describeJob(job: NamedJob, found: JobRecord | undefined): JobStatus {
  if (isReused(job)) return { job, state: 'reused', gpuHours: 0 }
  if (job.failedIn !== undefined) return { job, state: 'failed', gpuHours: 0 }
  const gpuHours = sumGpuHours([{ ...job, seconds: found?.measurement.seconds }])
  return { job, state: found?.state ?? 'not started', url: found?.url, gpuHours }
}

function listRunsWithResults(jobs: NamedJob[], record: RunRecord, found: JobRecord[]): number[] {
  const copies = [...record.jobsById().values()].filter((other) => isCopy(other) && other.state === 'passed')
  const copied = new Set(copies.map(({ id = '' }) => measurementHashOf(id)))
  const stillElsewhere = jobs.filter((job) => isReused(job) && !copied.has(measurementHashOf(job.id ?? '')))
  const hasOwnResults =
    copies.length > 0 || found.some(({ state, results }) => state === 'passed' || results.length > 0)
  const earlierRuns = distinct(stillElsewhere.map(({ reusedFrom = 0 }) => reusedFrom)).sort((a, b) => b - a)
  return hasOwnResults ? [record.run.id, ...earlierRuns] : earlierRuns
}

/** For an event that started its jobs. `record` is this run's. */
export function describeThisRun(jobs: NamedJob[], reuse: Reuse | undefined, record: RunRecord): RunStatus {
  const found = findJobRecords(listJobsToRun(jobs), record)
  return {
    jobs: jobs.map((job) => describeJob(job, found.get(job))),
    reuse,
    runsWithResults: listRunsWithResults(jobs, record, [...found.values()]),
  }
}

export interface HeadContext {
  github: GitHubReader
  eventName: string
  pull: PullRequest
  /** The pull request's labels now. */
  labels: string[]
  settings: Settings
  thisRunId: number
}

/** Whether the jobs can only have run on another event, and so perhaps in another workflow. */
export function runsElsewhere(eventName: string, pull: PullRequest | undefined): boolean {
  return eventName === 'pull_request' && pull !== undefined && isFork(pull)
}

/** The other runs of the pull request's head whose jobs can be believed, the newest first. */
async function listRunsOfHead({ github, eventName, pull, labels, settings, thisRunId }: HeadContext): Promise<Run[]> {
  const headSha = pull.head.sha
  const [runs, events] = await Promise.all([
    github.listRuns({ headSha, anyWorkflow: runsElsewhere(eventName, pull) }),
    github.listLabelEvents(pull),
  ])
  const lastSweepRequest = findLastSweepRequest(events, settings.labels)
  const isCurrent = (run: Run): boolean => run.headSha === headSha && run.createdAt >= lastSweepRequest
  // A fork writes the workflow of a `pull_request` run, but not that of a `pull_request_target` run.
  const isTrusted = ({ event, isFromFork }: Run): boolean =>
    event === 'pull_request_target' || (event === 'pull_request' && !isFromFork)
  // A job's name does not show that a label such as `agentx-fast`, which has since been removed, shortened it.
  const wasShortened = ({ createdAt }: Run): boolean =>
    filterShorteningLabels(listLabelsAt(events, createdAt), settings.labels).some((label) => !labels.includes(label))
  return sortNewestFirst(
    runs.filter((run) => run.id !== thisRunId && isCurrent(run) && isTrusted(run) && !wasShortened(run)),
  )
}

/** For an event that started no jobs, such as an unrelated label. Each job's state comes from its newest run on this head. */
export async function describeRunsOfHead(
  jobs: NamedJob[],
  reuse: Reuse | undefined,
  context: HeadContext,
): Promise<RunStatus> {
  const wanted = listJobsToRun(jobs)
  const found = new Map<NamedJob, JobRecord>()
  function addNewestRecord(records: RunRecord[]): boolean {
    for (const [job, jobRecord] of findJobRecords(wanted, records.at(-1) as RunRecord)) {
      if (!found.has(job)) found.set(job, jobRecord)
    }
    return found.size === wanted.length
  }
  const runs = wanted.length > 0 ? await listRunsOfHead(context) : []
  const { failure } = await readHistory(context.github, runs, context.settings, addNewestRecord)
  if (failure) throw failure
  const statuses = jobs.map((job) => ({ ...describeJob(job, found.get(job)), gpuHours: 0 }))
  return { jobs: statuses, reuse, runsWithResults: [] }
}

/**
 * The jobs that this run skips, and that did not pass in the head's last sweep. That is its newest run which ran any
 * of them. GitHub counts a skipped job as passed, so an unrelated label would otherwise wipe out their failure.
 */
export async function listStandingFailures(context: HeadContext): Promise<RunJob[]> {
  const { github, thisRunId } = context
  const isSkipped = ({ conclusion }: RunJob): boolean => conclusion === 'skipped'
  const [ownJobs, runs] = await Promise.all([github.listJobs(thisRunId), listRunsOfHead(context)])
  const skippedNames = new Set(ownJobs.filter(isSkipped).map(({ name }) => name))
  for (const run of runs) {
    const ran = (await github.listJobs(run.id)).filter((job) => skippedNames.has(job.name) && !isSkipped(job))
    if (ran.length > 0) return ran.filter(({ conclusion }) => conclusion !== 'success')
  }
  return []
}
