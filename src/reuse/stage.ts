// The reuse stage of a sweep: gives each job its id, and finds the jobs that have passed in an earlier run.

import { type Event, getEventPullRequest, isFork, listLabelNames, type PullRequest } from '../event/event.js'
import type { GateDecision } from '../event/gate.js'
import { startsSweep } from '../event/gate.js'
import { findSweepLabelRole } from '../event/sweep-labels.js'
import { asFindings, asWarnings, type Finding, finding, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Job } from '../jobs/job.js'
import { type IdentifiedJob, isReused, type NamedJob, sumGpuHours } from '../matrix/listing.js'
import type { Change } from '../plan/change.js'
import type { Settings } from '../project/settings.js'
import type { Repository } from '../revisions/repository.js'
import { compareSnapshots } from '../revisions/snapshot.js'
import { distinct, once, sha256 } from '../values.js'
import { findVouch, staleFaults, vouchedRun } from './command.js'
import type { Reuse } from './decision.js'
import {
  holdsSurplus,
  lastSuccesses,
  passedAsOne,
  passedBefore,
  type ReuseWord,
  reusedRuns,
  type Sources,
  setupFaults,
  withHistory,
} from './decision.js'
import type { GitHubReader } from './github.js'
import { readHistory } from './history.js'
import { forEachSetup, measureOf, setupsOf, withId } from './ids.js'
import { fitsTicket, type PackedReuse, pack, unpack } from './packed.js'
import { Reach } from './reach.js'
import { jobsById, type Run, type RunRecord } from './runs.js'

const MOST_OLD_COMMITS = 3
const DAY_MS = 24 * 60 * 60 * 1000

/** For the planning call, which looks at earlier runs. */
export interface ReuseLookup {
  /** The words of the input `reuse`. */
  modes: ReuseWord[]
  event: Event
  runId: string
  runAttempt: string
  /** The input `base-ref`. */
  baseRef?: string
  /** Absent without a token. */
  github?: GitHubReader
  /** For the commits of earlier runs. */
  repository: Repository
}

/** A later call of the same run takes the planning call's decision from its ticket. */
export type ReuseRequest = ReuseLookup | { packed: PackedReuse }

export interface ReuseResult {
  /** The plan's jobs with their ids. A job that need not run has `reusedFrom`. */
  jobs: NamedJob[]
  reuse?: Reuse
  findings: Finding[]
}

interface StageRequest {
  settings: Settings
  gate: GateDecision
  refs: { baseSha: string; headSha: string }
  reuse?: ReuseRequest
}

type Context = ReuseLookup & Omit<StageRequest, 'reuse'> & { pull?: PullRequest }

interface Found {
  sources: Sources
  records: RunRecord[]
  findings: Finding[]
  vouchedBy?: string
  hasSurplus?: boolean
}

const NOTHING: Found = { sources: new Map(), records: [], findings: [] }

const baseBranchOf = ({ pull, event: { payload } }: Context): string =>
  pull?.base.ref ?? payload.ref?.replace(/^refs\/heads\//, '') ?? ''

/** An id sees what its comparison shows. Where that is not the whole change, it must stand for the commits themselves. */
async function setupsFor(context: Context, jobs: Job[], change?: Change): Promise<string[]> {
  if (!change) return jobs.map(() => sha256(refs.headSha).slice(0, 6))
  const { pull, baseRef, event, refs } = context
  const branch = baseBranchOf(context)
  const usual = pull ? [branch, `origin/${branch}`, pull.base.sha] : [event.payload.before]
  const isUsual = baseRef === undefined || usual.includes(baseRef)
  return setupsOf(jobs, change, isUsual ? branch : `${branch} ${refs.baseSha}`)
}

/** The ways of reuse that this event allows. To add a sweep label, or to run again, is to ask for a fresh run. */
function waysFor({ event, pull, modes, runAttempt, settings }: Context): ReuseWord[] {
  const { action = '', label, ref, repository } = event.payload
  const allowed = (...ways: (ReuseWord | false)[]): ReuseWord[] => modes.filter((way) => ways.includes(way))
  if (event.name === 'push')
    return ref === `refs/heads/${repository?.default_branch}` ? allowed('merge', 'command') : []
  if (
    event.name !== 'pull_request' ||
    !pull ||
    (action === 'labeled' && findSweepLabelRole(label?.name, settings.labels))
  )
    return []
  return allowed(runAttempt === '1' && 'pull-request', startsSweep(event) && 'command')
}

async function byCommand(
  context: Context,
  runs: GitHubReader,
  pull: PullRequest,
  jobs: IdentifiedJob[],
): Promise<Found | undefined> {
  const vouch = await findVouch(runs, pull)
  if (!vouch) return undefined
  const commits = once(() => runs.listPullCommits(pull))
  const { baseSha, headSha } = context.refs
  const isAt = async (steps: number): Promise<boolean> =>
    (await context.repository.findCommit(`${headSha}~${steps}`))?.sha === baseSha
  // The comment speaks for one pull request, and a push may hold several.
  if (!context.pull && !(await isAt(1)) && !(await isAt((await commits()).length))) {
    const message = `This push holds more than pull request ${pull.number}, so its reuse command is passed over.`
    return { ...NOTHING, findings: [finding('api-warning', {}, message, 'All jobs run.')] }
  }
  const facts = { branch: pull.head.ref, labels: listLabelNames(pull), commits }
  const record = await vouchedRun(runs, vouch, jobs, facts, context.settings.labels)
  const sources = new Map(jobs.map(({ id }) => [id, record]))
  return { sources, records: [record], findings: staleFaults(jobs, record), vouchedBy: vouch.login }
}

async function byHistory(
  context: Context,
  runs: GitHubReader,
  pull: PullRequest,
  jobs: IdentifiedJob[],
): Promise<Found> {
  const ids = distinct(jobs.map(({ id }) => id))
  const since = Math.max(Date.parse(pull.created_at ?? '') || 0, Date.now() - context.settings.reuseDays * DAY_MS)
  const hasSeenAll = (records: RunRecord[]): boolean =>
    ids.every((id) => records.some((one) => jobsById(one.jobs).has(id)))
  const [decideOn, isEnough] = context.pull
    ? [passedBefore, hasSeenAll]
    : [passedAsOne, (records: RunRecord[]) => passedAsOne(ids, records).size > 0]
  const window = { branch: pull.head.ref, since, thisRun: Number(context.runId) }
  const { records, failure } = await readHistory(runs, window, ids, isEnough)
  const sources = decideOn(ids, records)
  const findings = failure ? asWarnings(failure, 'Jobs that could not be looked up run.') : setupFaults(jobs, records)
  return { sources, records, findings, hasSurplus: holdsSurplus(ids, sources, records) || undefined }
}

async function findSources(context: Context, jobs: IdentifiedJob[]): Promise<Found> {
  const { github: runs, event } = context
  const ways = waysFor(context)
  if (ways.length === 0 || jobs.length === 0 || context.gate.state !== 'open') return NOTHING
  try {
    if (!runs)
      refuse(
        'unreadable',
        {},
        'Could not read earlier runs: there is no token.',
        say`Pass a ${'token'} with ${'actions: read'}.`,
      )
    const head = await context.repository.requireCommit(context.refs.headSha)
    const pull = context.pull ?? (await runs.findMergedPull(head))
    if (isFork(pull) || pull.base.ref !== event.payload.repository?.default_branch) return NOTHING
    const vouched = ways.includes('command') ? await byCommand(context, runs, pull, jobs) : undefined
    return vouched ?? (ways.some((way) => way !== 'command') ? byHistory(context, runs, pull, jobs) : NOTHING)
  } catch (thrown) {
    const findings = asFindings(thrown)
    return {
      ...NOTHING,
      findings: findings[0]?.rule === 'invalid-reuse' ? findings : asWarnings(thrown, 'All jobs run.'),
    }
  }
}

/** For each job that passed before and runs again, the files that have changed, as far as the old commit can be read. */
async function withChanges(
  { repository, refs }: Context,
  jobs: IdentifiedJob[],
  records: RunRecord[],
  change?: Change,
): Promise<IdentifiedJob[]> {
  const successes = lastSuccesses(records)
  const before = ({ id, reusedFrom }: IdentifiedJob): Run | undefined => {
    const last = successes.get(measureOf(id))
    return reusedFrom === undefined && last?.id !== id ? last?.record.run : undefined
  }
  const reach = change && new Reach(change)
  const finders = new Map<Run | undefined, (job: Job) => Promise<string[]>>()
  for (const run of distinct(jobs.flatMap((job) => before(job) ?? [])).slice(0, reach ? MOST_OLD_COMMITS : 0)) {
    try {
      const old = await repository.requireCommit(run.headSha)
      const start = await repository.requireMergeBase(await repository.requireCommit(refs.baseSha), old)
      const earlier = compareSnapshots(await repository.openRevision(start), await repository.openRevision(old))
      const changedFor = forEachSetup(async (job) => (await reach?.changedSince(job, earlier)) ?? [])
      await Promise.all(jobs.filter((job) => before(job) === run).map(changedFor))
      finders.set(run, changedFor)
    } catch {
      // The jobs run either way.
    }
  }
  const explain = async (job: IdentifiedJob): Promise<IdentifiedJob> => {
    const run = before(job)
    return run ? { ...job, changedSince: { runId: run.id, paths: (await finders.get(run)?.(job)) ?? [] } } : job
  }
  return Promise.all(jobs.map(explain))
}

async function decideReuse(context: Context, planned: NamedJob[], change?: Change): Promise<ReuseResult> {
  const { settings } = context
  const related = settings.labels.related
  const labels = listLabelNames(context.pull).filter((name) => related.includes(name))
  const setups = await setupsFor(context, planned, change)
  const identified = planned.map((job, index) => withId(job, setups[index] ?? '', labels))

  const { sources, records, findings, vouchedBy, hasSurplus } = await findSources(context, identified)
  const jobs = withHistory(identified, sources, records)
  const reuse = {
    labels,
    hasSurplus,
    runs: reusedRuns(jobs, sources),
    vouchedBy,
    savedGpuHours: sumGpuHours(jobs.filter(isReused)),
    sweepLabel: listLabelNames(context.pull).find(
      (name) => findSweepLabelRole(name, settings.labels) && !settings.labels['sweep-enabled'].includes(name),
    ),
  }
  if (fitsTicket(pack(jobs, reuse))) return { jobs: await withChanges(context, jobs, records, change), reuse, findings }

  // One hash for all takes no room, and is as good as any for a job that must run.
  const setupOfAll = sha256(setups.join()).slice(0, 6)
  return {
    jobs: planned.map((job) => withId(job, setupOfAll, labels)),
    reuse: { labels, runs: [], savedGpuHours: 0 },
    findings: [
      finding('api-warning', {}, say`The plan is too big for the ${'ticket'} to say what is reused.`, 'All jobs run.'),
    ],
  }
}

export async function applyReuse(
  { reuse, settings, gate, refs }: StageRequest,
  jobs: NamedJob[],
  change: Change | undefined,
): Promise<ReuseResult> {
  if (!reuse) return { jobs, findings: [] }
  if ('packed' in reuse) return { ...unpack(jobs, reuse.packed), findings: [] }
  return decideReuse({ ...reuse, settings, gate, refs, pull: getEventPullRequest(reuse.event) }, jobs, change)
}
