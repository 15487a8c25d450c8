// Reuse that needs no command: on a later push to a pull request, and after its merge.

import type { PullRequest } from '../event/event.js'
import { asWarnings, type Finding } from '../findings/finding.js'
import type { IdentifiedJob } from '../matrix/listing.js'
import { groupBy } from '../values.js'
import { readEarlierChange } from './changed-files.js'
import type { CommandContext } from './command/follow.js'
import { coversAllJobs, DAY_MS, type Evidence, type EvidenceLimits, findEvidence, findWholeRun } from './evidence.js'
import { type History, listPullRuns, readHistory } from './history.js'
import { findLastSweepRequest } from './labels.js'
import { describeReusedRun, type Reuse, type ReusedRun } from './reuse.js'
import type { JobRecord, RunRecord } from './run-record.js'
import { findWorkflowWarnings } from './workflow-warnings.js'

/** What was found among earlier runs. */
export interface Lookup extends Pick<Reuse, 'runs' | 'sourceRunId' | 'vouch'> {
  /** The plan's jobs, each with what is known of its past. */
  jobs: IdentifiedJob[]
  findings: Finding[]
}

/** Explaining a re-run means reading the commit of the earlier run, which costs several requests. */
const MAX_COMMITS_TO_EXPLAIN = 3

function findOldestTime(pull: PullRequest, { request, now }: CommandContext): number {
  // A branch's name can be used again, so a run from before the pull request may be another's.
  return Math.max(Date.parse(pull.created_at ?? '') || 0, now - request.settings.reuseDays * DAY_MS)
}

function listReusedRuns(jobs: IdentifiedJob[], evidence: Evidence): ReusedRun[] {
  const runs: ReusedRun[] = []
  for (const [run, jobsOfRun] of groupBy(jobs, ({ id }) => evidence.get(id)?.run)) {
    const results = jobsOfRun.flatMap(({ id }) => evidence.get(id)?.results ?? [])
    if (run) runs.push(describeReusedRun(run, jobsOfRun, results))
  }
  return runs.sort((a, b) => b['run-id'] - a['run-id'])
}

/** Returns a function that finds a job's last successful run, even if its files have changed since. */
function createLastSuccessFinder(records: RunRecord[]): (id: string) => JobRecord | undefined {
  return (id) =>
    records
      .map((record) => record.findMeasurement(id))
      .find((found) => found?.state === 'passed' || found?.state === 'no result')
}

/** Sets `changedSince` on each job that has passed before, and must run again because its files have changed. */
async function explainReruns(
  jobs: IdentifiedJob[],
  findLastSuccess: (id: string) => JobRecord | undefined,
  context: CommandContext,
): Promise<void> {
  const stale = jobs.flatMap((job) => {
    const last = job.reusedFrom === undefined ? findLastSuccess(job.id) : undefined
    return last && last.id !== job.id ? [{ job, measurement: last.measurement }] : []
  })
  for (const { job, measurement } of stale) job.changedSince = { runId: measurement.runId, paths: [] }
  const { current, repository } = context
  if (!current) return
  const byCommit = [...groupBy(stale, ({ measurement }) => measurement.headSha)].slice(0, MAX_COMMITS_TO_EXPLAIN)
  for (const [headSha, group] of byCommit) {
    try {
      const earlier = await readEarlierChange(repository, headSha, current, jobs)
      const explain = async ({ job, measurement }: (typeof stale)[number]): Promise<void> => {
        const { byPull, byBase } = await earlier.findChangedFiles(job)
        job.changedSince = { runId: measurement.runId, paths: [...byPull, ...byBase] }
      }
      await Promise.all(group.map(explain))
    } catch {
      // The jobs run either way. The comment then only lacks the files' names.
    }
  }
}

/** Reads the pull request's earlier runs, as far back as they can change what is reused. */
async function readEarlierRuns(
  context: CommandContext,
  mergedHeadSha: string | undefined,
): Promise<History & { limits: EvidenceLimits }> {
  const { github, pull, request, thisRunId, now } = context
  const since = findOldestTime(pull, context)
  const runs = await listPullRuns(github, pull.head.ref, since, thisRunId)
  const events = runs.length > 0 ? await github.listLabelEvents(pull) : []
  const limits: EvidenceLimits = {
    now,
    notBefore: Math.max(since, findLastSweepRequest(events, request.settings.labels)),
    runIds: new Set(runs.map(({ id }) => id)),
  }

  // If every job has passed, read on until a whole run is found, since its results need not be copied.
  const isEnough = (records: RunRecord[]): boolean =>
    coversAllJobs(context.jobs, records) &&
    (findEvidence(context.jobs, records, limits).size < context.jobs.length ||
      findWholeRun(context.jobs, records, limits, mergedHeadSha) !== undefined)
  return { ...(await readHistory(github, runs, request.settings, isEnough)), limits }
}

/** After a merge the workflow publishes one run, so the mode `merge` reuses a whole run or nothing. */
export async function lookUpHistory(context: CommandContext, mode: 'pull-request' | 'merge'): Promise<Lookup> {
  const isMerge = mode === 'merge'
  const mergedHeadSha = isMerge ? context.pull.head.sha : undefined
  const { records, failure, limits } = await readEarlierRuns(context, mergedHeadSha)

  const wholeRun = findWholeRun(context.jobs, records, limits, mergedHeadSha)
  const perJobEvidence: Evidence = findEvidence(context.jobs, records, limits)
  const evidence: Evidence = wholeRun?.jobsById() ?? (isMerge ? new Map() : perJobEvidence)
  const findLastSuccess = createLastSuccessFinder(records)
  const jobs = context.jobs.map((job) => {
    const passed = evidence.get(job.id)
    const seconds = (passed ?? findLastSuccess(job.id))?.measurement.seconds || undefined
    // A whole run is published as it is, so none of its results needs to be copied.
    const resultsToGather = wholeRun ? undefined : passed?.results.length
    return { ...job, seconds, reusedFrom: passed?.run.id, resultsToGather }
  })
  await explainReruns(jobs, findLastSuccess, context)
  // A run that could not be read is worth a warning only if some job is left to run.
  const shouldReportFailure = failure !== undefined && jobs.some(({ reusedFrom }) => reusedFrom === undefined)
  const jobsWithoutEvidence = jobs.filter(({ id }) => !perJobEvidence.has(id))
  const findings = shouldReportFailure
    ? asWarnings(failure, 'Jobs that could not be looked up run.')
    : findWorkflowWarnings(jobsWithoutEvidence, records)
  return { jobs, runs: listReusedRuns(jobs, evidence), sourceRunId: wholeRun?.run.id, findings }
}
