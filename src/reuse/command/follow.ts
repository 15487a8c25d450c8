// Follows a maintainer's reuse command: finds the run that it means, and says what is wrong with that run.
// A maintainer can vouch that results still hold, so a named run that is stale gets warnings. Nobody can vouch for a
// measurement that was never made, so a run that lacks a planned job is refused.

import { listLabelNames, type PullRequest } from '../../event/event.js'
import { type Finding, finding, refuse } from '../../findings/finding.js'
import { count, say } from '../../findings/text.js'
import type { IdentifiedJob } from '../../matrix/listing.js'
import type { LabelNames } from '../../project/settings.js'
import type { GitHubReader, LabelEvent, Run } from '../github.js'
import { listPullRuns, readRunRecord, readRunRecords } from '../history.js'
import { findLastSweepRequest, listLabelsAt } from '../labels.js'
import { isCopy } from '../run-record.js'
import type { ReuseCommand } from './find.js'
import { compareRunWithPlan, type FitContext, type RunFit, type StaleJobs } from './fit.js'

export interface CommandContext extends FitContext {
  github: GitHubReader
  pull: PullRequest
  thisRunId: number
}

const NAME_ANOTHER = 'Name another run in a new comment, or delete the comment.'
/** GitHub's pages show another number for a run, such as `#12`. */
const WHERE_THE_ID_IS = say`A run's id follows ${'/actions/runs/'} in its address.`
const START_A_SWEEP = 'Delete the comment so that the jobs run, or add a sweep label and then vouch for the new run.'

function refuseCommand({ author }: ReuseCommand, cause: string, fix: string): never {
  refuse('invalid-reuse', {}, `${say`The reuse command of ${author}`} cannot be followed: ${cause}.`, fix)
}

const quoteNames = (jobs: { name: string }[]): string => say`${jobs.map(({ name }) => name)}`

/** Which planned jobs or results the run lacks. If there are any, it cannot be reused, whoever vouches for it. */
function describeMissingJobs({ record, missing, missingCount }: RunFit, { jobs }: CommandContext): string | undefined {
  const { id } = record.run
  if (missing.length > 0) return `run ${id} lacks ${count(missing.length, 'planned job')}: ${quoteNames(missing)}`
  if (missingCount > 0) {
    return `run ${id} had ${count(jobs.length - missingCount, 'job')} on the plan's runners, and the plan has ${jobs.length}`
  }
  if (record.results().every(({ isExpired }) => isExpired)) return `run ${id} has no result artifact left`
  return undefined
}

function describeFailures({ failed, unmatchedFailures }: RunFit): string | undefined {
  const jobs = [...failed, ...unmatchedFailures]
  return jobs.length > 0 ? `${count(jobs.length, 'job')} did not pass in it: ${quoteNames(jobs)}` : undefined
}

function describeStaleJobs(who: string, { jobs, paths }: StaleJobs): string | undefined {
  if (jobs.length === 0) return undefined
  const jobCount = count(jobs.length, 'job')
  if (paths.length > 0) return `${who} changed the files of ${jobCount} since (${say`${paths}`}): ${quoteNames(jobs)}`
  return `${jobCount} had another id in it, because of an edit that can no longer be seen, or an upgrade of this action: ${quoteNames(jobs)}`
}

function describeOldImages(jobs: IdentifiedJob[]): string | undefined {
  if (jobs.length === 0) return undefined
  return `${count(jobs.length, 'job')} ran over a day ago on an image whose tag can move: ${quoteNames(jobs)}`
}

/** The problems that a maintainer can accept, but only by giving the run's number in the command. */
function listStaleReasons(fit: RunFit): string[] {
  const doubts = [
    describeStaleJobs('this pull request has', fit.changedByPull),
    describeOldImages(fit.onOldImage),
    fit.surplusCount > 0 ? `it holds the results of ${count(fit.surplusCount, 'job')} outside the plan` : undefined,
    fit.uncheckedBecause && `it was not checked against the plan, because ${fit.uncheckedBecause}`,
  ]
  return doubts.filter((doubt) => doubt !== undefined)
}

/** The warnings for a run that is reused by a command. */
export function warnOfStaleRun(fit: RunFit): Finding[] {
  const problems = [
    describeFailures(fit),
    ...listStaleReasons(fit),
    describeStaleJobs('the base branch has', fit.changedByBase),
  ]
  const fix =
    'If that matters, delete the comment so that the jobs run, or add a sweep label and then vouch for the new run.'
  return problems
    .filter((problem) => problem !== undefined)
    .map((problem) => finding('stale-reuse', {}, `Run ${fit.record.run.id} is reused, but ${problem}.`, fix))
}

/** Those of `labels` with which a sweep measures only a part of what the merge will plan. */
function filterPartialLabels(labels: string[], names: LabelNames): string[] {
  const partial = [...names['sweep-enabled'], ...names['evals-only'], ...names.related]
  return labels.filter((label) => partial.includes(label))
}

/** A run without ids may not show that a label cut it short: a multi-node job is still one job when it is trimmed. */
function describeShortening(fit: RunFit, events: LabelEvent[], { pull, request }: CommandContext): string | undefined {
  const { run } = fit.record
  if (fit.record.jobsById().size > 0 || run.branch !== pull.head.ref) return undefined
  const labels = filterPartialLabels(listLabelsAt(events, run.createdAt), request.settings.labels)
  return labels.length > 0 ? `run ${run.id} ran with the label ${say`${labels}`}` : undefined
}

async function readFit(run: Run, context: CommandContext): Promise<RunFit> {
  return compareRunWithPlan(await readRunRecord(context.github, run, context.request.settings), context)
}

async function followNamedRun(command: ReuseCommand, id: number, context: CommandContext): Promise<RunFit> {
  const { github, pull, thisRunId } = context
  if (id === thisRunId) {
    const fix = `"Re-run all jobs" discards a run's results. ${START_A_SWEEP}`
    refuseCommand(command, `run ${id} is this run, which has no results to reuse`, fix)
  }
  const run = Number.isSafeInteger(id) ? await github.findRun(id) : undefined
  if (!run) refuseCommand(command, `there is no run ${id}`, `${WHERE_THE_ID_IS} ${NAME_ANOTHER}`)
  if (run.isFromFork) refuseCommand(command, `run ${id} is a fork's`, NAME_ANOTHER)
  if (!run.isCompleted) refuseCommand(command, `run ${id} has not completed`, 'Run this again when it has.')
  const [fit, events] = await Promise.all([readFit(run, context), github.listLabelEvents(pull)])
  const lack = describeMissingJobs(fit, context) ?? describeShortening(fit, events, context)
  return lack ? refuseCommand(command, lack, START_A_SWEEP) : fit
}

/** Refuses if a run with all planned jobs is still going, or has failures. An older pass must not hide a newer failure. */
function refuseIfUnfinishedOrFailed(command: ReuseCommand, fit: RunFit): void {
  if (fit.missing.length > 0 || fit.missingCount > 0) return
  const { run } = fit.record
  if (!run.isCompleted) refuseCommand(command, `run ${run.id} has not completed`, 'Run this again when it has.')
  const failures = describeFailures(fit)
  if (!failures) return
  const fix = `Re-run that run's failed jobs and then this again, or delete the comment so that the jobs run.`
  refuseCommand(command, `run ${run.id} is the newest with all planned jobs, and ${failures}`, fix)
}

/** Why a command must name a run that has all planned jobs, if it must. */
function findDoubt(fit: RunFit, lastSweepRequest: number): string | undefined {
  const times = [
    fit.record.run.createdAt,
    ...[...fit.matches.values()].map(({ measurement }) => measurement.runCreatedAt),
  ]
  const isSuperseded = times.some((time) => time < lastSweepRequest)
  return isSuperseded ? 'a sweep label has asked for a fresh run since' : listStaleReasons(fit)[0]
}

const holdsOnlyCopies = ({ matches }: RunFit): boolean => matches.size > 0 && [...matches.values()].every(isCopy)

/**
 * A push while a command stands makes a run that only copies the vouched one, and whose workflow may skip its
 * collectors. So the last run that measured something is taken in its place, if that will do.
 */
async function preferMeasuringRun(
  fit: RunFit,
  runs: Run[],
  lastSweepRequest: number,
  context: CommandContext,
): Promise<RunFit> {
  const measuringIds = new Set([...fit.matches.values()].map(({ measurement }) => measurement.runId))
  const run = runs.find(({ id }) => measuringIds.has(id))
  if (!holdsOnlyCopies(fit) || !run?.isCompleted) return fit
  const original = await readFit(run, context)
  const problem =
    describeMissingJobs(original, context) ?? describeFailures(original) ?? findDoubt(original, lastSweepRequest)
  return problem ? fit : original
}

/** With no number, the command means the pull request's newest run that has every planned job, and is not stale. */
async function followNewestRun(command: ReuseCommand, context: CommandContext): Promise<RunFit> {
  const { github, pull, request, thisRunId } = context
  const [runs, events] = await Promise.all([
    listPullRuns(github, pull.head.ref, Date.parse(pull.created_at ?? '') || 0, thisRunId),
    github.listLabelEvents(pull),
  ])
  const lastSweepRequest = findLastSweepRequest(events, request.settings.labels)
  let newestDoubtful: { run: Run; doubt: string } | undefined
  let newestLack: string | undefined
  let readCount = 0
  for await (const record of readRunRecords(github, runs, request.settings)) {
    const { run } = record
    const fit = await compareRunWithPlan(record, context)
    readCount++
    // No job can fail in such a run, so it is not worth waiting for.
    if (!run.isCompleted && holdsOnlyCopies(fit)) continue
    refuseIfUnfinishedOrFailed(command, fit)
    const lack = describeMissingJobs(fit, context) ?? describeShortening(fit, events, context)
    if (lack) {
      // A run that started no job, as after a push to the docs, would make a useless explanation.
      if (fit.record.results().length > 0) newestLack ??= lack
      continue
    }
    const doubt = findDoubt(fit, lastSweepRequest)
    if (!doubt) return preferMeasuringRun(fit, runs, lastSweepRequest, context)
    newestDoubtful ??= { run, doubt }
  }
  if (newestDoubtful) {
    const { run, doubt } = newestDoubtful
    const fix = `${say`If its results still hold, comment ${`/use ${run.id}`}.`} Otherwise delete the comment so that the jobs run.`
    refuseCommand(command, `run ${run.id} has all planned jobs, but ${doubt}`, fix)
  }
  if (readCount < runs.length) {
    const fix = say`Name an older run with ${'/use'} and its id, or delete the comment so that the jobs run.`
    refuseCommand(command, `none of the newest ${readCount} runs has all planned jobs`, fix)
  }
  refuseCommand(command, newestLack ?? 'no run of this pull request has results', START_A_SWEEP)
}

/** The run that a command vouches for, compared with the plan. Refuses a command that cannot be followed. */
export function followCommand(command: ReuseCommand, context: CommandContext): Promise<RunFit> {
  // A run that fits a partial plan would not fit the merge's.
  const present = filterPartialLabels(listLabelNames(context.pull), context.request.settings.labels)
  if (present.length > 0) {
    const fix = 'Remove that label and run a full sweep, or delete the comment.'
    refuseCommand(command, say`a pull request with ${present} runs no whole sweep`, fix)
  }
  return command.runId === undefined
    ? followNewestRun(command, context)
    : followNamedRun(command, command.runId, context)
}
