// Compares a run that a maintainer may vouch for with the plan: which jobs it lacks, which did not pass in it,
// whose files have changed since, and what it holds beyond the plan.

import { rethrowUnlessInvalidInput } from '../../findings/finding.js'
import { createNamedJobs, type IdentifiedJob } from '../../matrix/listing.js'
import { type PlanRequest, selectJobs } from '../../plan/select-jobs.js'
import type { Repository } from '../../revisions/repository.js'
import { distinct, groupBy, removeMatchingPairs } from '../../values.js'
import { type CurrentChange, type EarlierChange, readEarlierChange } from '../changed-files.js'
import { mayHaveRunOnOldImage } from '../evidence.js'
import type { RunJob } from '../github.js'
import { hashMeasurement } from '../ids.js'
import { isCopy, type JobRecord, type RunRecord } from '../run-record.js'

export interface FitContext {
  jobs: IdentifiedJob[]
  request: PlanRequest
  /** Absent if the plan compares nothing, as with `generate`. */
  current?: CurrentChange
  repository: Repository
  now: number
}

export interface StaleJobs {
  jobs: IdentifiedJob[]
  /** The files that have changed. Empty if they are not known. */
  paths: string[]
}

export interface RunFit {
  record: RunRecord
  /** The run's record of each planned job, by the job's id, as far as the run's jobs can be told apart. */
  matches: Map<string, JobRecord>
  /** The planned jobs that neither ran in the run nor were copied into it. */
  missing: IdentifiedJob[]
  /** For a run without ids: how many fewer jobs it had on the plan's runners than the plan has, as after trimming. */
  missingCount: number
  /** The planned jobs that did not pass in it. */
  failed: IdentifiedJob[]
  /** For a run without ids: the jobs on the plan's runners that did not pass, and match no planned job by name. */
  unmatchedFailures: RunJob[]
  /** The jobs that passed, but whose files the pull request has changed since. */
  changedByPull: StaleJobs
  /** The same, where only the base branch has changed them. */
  changedByBase: StaleJobs
  /** The jobs whose image has a moving tag, and that ran over a day ago. */
  onOldImage: IdentifiedJob[]
  /** How many jobs outside the plan have results in it. */
  surplusCount: number
  /** Why the run could not be compared with the plan, if it could not. */
  uncheckedBecause?: string
}

function createEmptyFit(record: RunRecord): RunFit {
  return {
    record,
    matches: new Map(),
    missing: [],
    missingCount: 0,
    failed: [],
    unmatchedFailures: [],
    changedByPull: { jobs: [], paths: [] },
    changedByBase: { jobs: [], paths: [] },
    onOldImage: [],
    surplusCount: 0,
  }
}

/** Undefined if the commit is gone, or its files cannot be planned. A failed request still throws. */
async function tryReadEarlierChange(
  headSha: string,
  { repository, current, jobs }: FitContext,
): Promise<EarlierChange | undefined> {
  try {
    return current && (await readEarlierChange(repository, headSha, current, jobs))
  } catch (thrown) {
    rethrowUnlessInvalidInput(thrown)
    return undefined
  }
}

function addStaleJob(stale: StaleJobs, job: IdentifiedJob, paths: string[]): void {
  stale.jobs.push(job)
  stale.paths = distinct([...stale.paths, ...paths])
}

/** Adds each job to `changedByPull` or `changedByBase`. If the run's commit cannot be read, assumes the former. */
async function sortStaleJobs(fit: RunFit, staleJobs: IdentifiedJob[], context: FitContext): Promise<void> {
  for (const [headSha, jobs] of groupBy(staleJobs, ({ id }) => fit.matches.get(id)?.measurement.headSha ?? '')) {
    const earlier = await tryReadEarlierChange(headSha, context)
    for (const job of jobs) {
      const { byPull = [], byBase = [] } = (await earlier?.findChangedFiles(job)) ?? {}
      if (earlier && byPull.length === 0) addStaleJob(fit.changedByBase, job, byBase)
      else addStaleJob(fit.changedByPull, job, [...byPull, ...byBase])
    }
  }
}

async function compareByIds(record: RunRecord, context: FitContext): Promise<RunFit> {
  const fit = createEmptyFit(record)
  const staleJobs: IdentifiedJob[] = []
  for (const job of context.jobs) {
    const match = record.findMeasurement(job.id)
    // A copy that `gather` did not finish is no failure of the job. The run only lacks it.
    if (!match || (isCopy(match) && match.state !== 'passed')) {
      fit.missing.push(job)
      continue
    }
    fit.matches.set(job.id, match)
    if (match.state !== 'passed') fit.failed.push(job)
    else if (match.id !== job.id) staleJobs.push(job)
    else if (mayHaveRunOnOldImage(job, match, context.now)) fit.onOldImage.push(job)
  }
  fit.surplusCount = record.listSurplusIds(new Set([...fit.matches.values()].map(({ id = '' }) => id))).length
  if (!record.contents.gathered) fit.uncheckedBecause = 'its list of copied results could not be read'
  // Reading old commits costs requests, and a run that lacks jobs is refused anyway.
  if (fit.missing.length === 0) await sortStaleJobs(fit, staleJobs, context)
  return fit
}

/** Plans the run's commit, and compares that plan with today's. */
async function compareWithEarlierPlan(
  fit: RunFit,
  earlier: EarlierChange,
  { jobs, request }: FitContext,
): Promise<void> {
  const earlierPlan = await selectJobs(request, { change: earlier.change })
  const earlierJobs = createNamedJobs(earlierPlan.jobs)
  const [surplus, missing] = removeMatchingPairs([earlierJobs, jobs], (job) => hashMeasurement(job, []))
  const isMissing = new Set(missing)
  fit.missing = jobs.filter((job) => isMissing.has(job))
  fit.surplusCount = surplus.length
  if (fit.missing.length > 0) return
  for (const job of jobs) {
    const { byPull, byBase } = await earlier.findChangedFiles(job)
    if (byPull.length > 0) addStaleJob(fit.changedByPull, job, [...byPull, ...byBase])
    else if (byBase.length > 0) addStaleJob(fit.changedByBase, job, byBase)
  }
}

/** For a workflow whose job names hold no ids, as InferenceX's own. */
async function compareWithoutIds(record: RunRecord, context: FitContext): Promise<RunFit> {
  const { jobs, request, now } = context
  const fit = createEmptyFit(record)
  const { records: byName, unmatched } = record.findByNames(jobs)
  for (const job of jobs) {
    const match = byName.get(job.name)
    if (!match) continue
    fit.matches.set(job.id, match)
    if (match.state !== 'passed') fit.failed.push(job)
  }
  const runners = new Set(jobs.map(({ runner }) => runner))
  const isOnRunner = ({ labels }: RunJob): boolean => labels.some((label) => runners.has(label))
  const onRunners = record.contents.jobs.filter(isOnRunner)
  // Any of these could be one of the planned jobs that no name was found for.
  const mayBePlanned = byName.size < jobs.length ? unmatched.filter(isOnRunner) : []
  fit.unmatchedFailures = mayBePlanned.filter(({ conclusion, ran }) => conclusion !== 'success' || !ran)
  const wholeRun = record.describeJobs(onRunners)
  fit.onOldImage = jobs.filter((job) => mayHaveRunOnOldImage(job, wholeRun, now))

  // The jobs of another event, such as a dispatch, depend on inputs that the API does not give.
  if (record.run.event !== 'pull_request') return { ...fit, uncheckedBecause: 'it is not the run of a pull request' }
  // The labels that the run had are not in its commit, so a trimmed run shows only in the number of its jobs.
  const jobCount = Math.max(onRunners.length, byName.size)
  fit.missingCount = Math.max(0, jobs.length - jobCount)
  // Many runs start no job, and reading each one's commit would use up our requests.
  if (jobCount === 0) return { ...fit, missing: jobs }
  if (request.jobsFile) return { ...fit, uncheckedBecause: "your own generator's jobs for its commit are not known" }
  const earlier = await tryReadEarlierChange(record.run.headSha, context)
  if (!earlier) return { ...fit, uncheckedBecause: 'its commit could not be read' }
  await compareWithEarlierPlan(fit, earlier, context)
  fit.surplusCount = Math.max(fit.surplusCount, jobCount - jobs.length)
  return fit
}

export function compareRunWithPlan(record: RunRecord, context: FitContext): Promise<RunFit> {
  return record.jobsById().size > 0 ? compareByIds(record, context) : compareWithoutIds(record, context)
}
