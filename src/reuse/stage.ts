// The reuse stage of a sweep: gives each job its id, and marks the jobs that need not run because they have passed.

import type { Event } from '../event/event.js'
import { asFindings, asWarnings, type Finding, finding, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { type IdentifiedJob, isReused, type NamedJob, sumGpuHours } from '../matrix/listing.js'
import type { Change } from '../plan/change.js'
import type { PlanRequest } from '../plan/select-jobs.js'
import { filterShorteningLabels } from '../project/settings.js'
import type { Repository } from '../revisions/repository.js'
import { sha256 } from '../values.js'
import { type FoundCommand, findCommand, type ReuseCommand } from './command/find.js'
import type { CommandContext } from './command/follow.js'
import { Environments } from './environment.js'
import { lookUpVouchedRun } from './from-command.js'
import { type Lookup, lookUpHistory } from './from-history.js'
import type { GitHubReader } from './github.js'
import { ENVIRONMENT_DIGITS, withId } from './ids.js'
import { fitsTicket, type PackedReuse, packReuse, unpackReuse } from './packed.js'
import type { Reuse } from './reuse.js'
import { findTarget, type ReuseMode, type Target } from './target.js'

/** How to reach the earlier runs. */
export interface EarlierRuns {
  /** The modes that both the input `reuse` and the event allow. */
  modes: ReuseMode[]
  event: Event
  thisRunId: number
  now: number
  /** Absent without a token. */
  github?: GitHubReader
  /** For the commits of earlier runs. */
  repository: Repository
}

export type ReuseRequest =
  /** The planning call. Without `earlierRuns`, jobs only get their ids. */
  | { baseBranch: string; earlierRuns?: EarlierRuns }
  /** A later call of the same run, which takes the planning call's decision from its ticket. */
  | { packed: PackedReuse }

export interface ReuseResult {
  /** The plan's jobs with their ids. A job that need not run has `reusedFrom`. */
  jobs: NamedJob[]
  reuse?: Reuse
  findings: Finding[]
}

interface StageRequest extends PlanRequest {
  refs: { baseSha: string; headSha: string }
  queue: { labels: string[] }
  reuse?: ReuseRequest
}

interface IdentifiedPlan {
  jobs: IdentifiedJob[]
  change?: Change
  environments?: Environments
}

async function lookUpByCommand(command: ReuseCommand, target: Target, context: CommandContext): Promise<Lookup> {
  if (await target.holdsOnlyThisPull()) return lookUpVouchedRun(command, context)
  const message = `This push holds more than pull request ${target.pull.number}, so its reuse command does not count.`
  return { jobs: context.jobs, runs: [], findings: [finding('api-warning', {}, message, 'All jobs run.')] }
}

async function lookUpWithoutCommand(modes: ReuseMode[], context: CommandContext): Promise<Lookup> {
  if (modes.includes('merge')) return lookUpHistory(context, 'merge')
  if (modes.includes('pull-request')) return lookUpHistory(context, 'pull-request')
  return { jobs: context.jobs, runs: [], findings: [] }
}

async function lookUpEarlierRuns(
  request: StageRequest,
  plan: IdentifiedPlan,
  earlierRuns: EarlierRuns,
): Promise<Lookup | undefined> {
  const { modes, event, github, repository, thisRunId, now } = earlierRuns
  const { jobs, change, environments } = plan
  const { refs } = request
  if (!github) {
    refuse(
      'unreadable',
      {},
      'Could not read earlier runs: there is no token.',
      say`Pass a ${'token'} with ${'actions: read'}.`,
    )
  }
  const target = await findTarget({ event, refs, github, repository })
  if (!target) return undefined
  const { pull } = target
  const current = change && environments && { change, environments, baseSha: refs.baseSha, pullHeadSha: pull.head.sha }
  const context = { jobs, request, current, repository, github, pull, thisRunId, now }

  const { command, warnings }: FoundCommand = modes.includes('command')
    ? await findCommand(github, pull)
    : { warnings: [] }
  const lookup = await (command ? lookUpByCommand(command, target, context) : lookUpWithoutCommand(modes, context))
  return { ...lookup, findings: [...warnings, ...lookup.findings] }
}

/** Reuse only saves work, so a failure to look is a warning. Only a command that cannot be followed stops the plan. */
async function tryLookUp(
  request: StageRequest,
  plan: IdentifiedPlan,
  earlierRuns: EarlierRuns | undefined,
): Promise<Lookup> {
  const nothing: Lookup = { jobs: plan.jobs, runs: [], findings: [] }
  if (!earlierRuns || earlierRuns.modes.length === 0 || plan.jobs.length === 0) return nothing
  try {
    return (await lookUpEarlierRuns(request, plan, earlierRuns)) ?? nothing
  } catch (thrown) {
    const findings = asFindings(thrown)
    return {
      ...nothing,
      findings: findings[0]?.rule === 'invalid-reuse' ? findings : asWarnings(thrown, 'All jobs run.'),
    }
  }
}

export async function applyReuse(
  request: StageRequest,
  planned: NamedJob[],
  change: Change | undefined,
): Promise<ReuseResult> {
  const { reuse: wanted, settings, queue, refs } = request
  if (!wanted) return { jobs: planned, findings: [] }
  if ('packed' in wanted) return { ...unpackReuse(planned, wanted.packed), findings: [] }

  const labels = filterShorteningLabels(queue.labels, settings.labels)
  const environments = change && new Environments(change, planned)
  // Without a comparison we cannot tell which files matter, so the id covers the whole commit.
  const commitHash = sha256(refs.headSha).slice(0, ENVIRONMENT_DIGITS)
  const hashes = await environments?.hashAll(planned, wanted.baseBranch)
  const identified = planned.map((job, index) => withId(job, hashes?.[index] ?? commitHash, labels))

  const { jobs, findings, ...found } = await tryLookUp(
    request,
    { jobs: identified, change, environments },
    wanted.earlierRuns,
  )
  const reuse = { ...found, labels, savedGpuHours: sumGpuHours(jobs.filter(isReused)) }
  if (fitsTicket(packReuse(jobs, reuse))) return { jobs, reuse, findings }

  // The ticket has no room for each job's hash. So give all jobs one hash, which changes whenever any job's would.
  const sharedHash = sha256(hashes?.join() ?? commitHash).slice(0, ENVIRONMENT_DIGITS)
  const message = say`The plan is too big for the ${'ticket'} to say what is reused.`
  return {
    jobs: planned.map((job) => withId(job, sharedHash, labels)),
    reuse: { labels, runs: [], savedGpuHours: 0 },
    findings: [finding('api-warning', {}, message, 'All jobs run.')],
  }
}
