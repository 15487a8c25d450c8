// Finds the pull request whose runs may be reused, reads them, and asks src/reuse for the decision.

import { isFork, labelsOf, type PullRequest } from '../event/event.js'
import { startsSweep, sweepLabel } from '../event/gate.js'
import { asFindings, asWarnings, type Finding, finding, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Api } from '../github/api.js'
import { commitsOfPull, mergedPull, vouchOn } from '../github/pull.js'
import type { Job } from '../jobs/job.js'
import { gpuHoursOf, type IdentifiedJob, isReused, type NamedJob } from '../matrix/listing.js'
import type { Change } from '../plan/plan.js'
import type { Settings } from '../project/settings.js'
import { staleFaults, vouchedRun } from '../reuse/command.js'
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
} from '../reuse/decision.js'
import { readHistory } from '../reuse/history.js'
import { forEachSetup, measureOf, setupsOf, withId } from '../reuse/ids.js'
import { fitsTicket, pack } from '../reuse/packed.js'
import { Reach } from '../reuse/reach.js'
import { jobsById, type Run, type RunRecord, type Runs } from '../reuse/runs.js'
import { compare } from '../revisions/snapshot.js'
import type { Reusing } from '../sweep/sweep.js'
import { distinct, once, sha256 } from '../values.js'
import type { Context } from './context.js'
import type { Setup } from './decide.js'

const MOST_REQUESTS = 60
const MOST_OLD_COMMITS = 3
const DAY_MS = 24 * 60 * 60 * 1000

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
async function setupsFor(
  context: Context,
  { decided: { refs } }: Setup,
  jobs: Job[],
  change?: Change,
): Promise<string[]> {
  if (!change) return jobs.map(() => sha256(refs.headSha).slice(0, 6))
  const { pull, inputs, event } = context
  const branch = baseBranchOf(context)
  const usual = pull ? [branch, `origin/${branch}`, pull.base.sha] : [event.payload.before]
  const isUsual = inputs.baseRef === undefined || usual.includes(inputs.baseRef)
  return setupsOf(jobs, change, isUsual ? branch : `${branch} ${refs.baseSha}`)
}

/** The ways of reuse that this event allows. To add a sweep label, or to run again, is to ask for a fresh run. */
function waysFor({ event, pull, inputs, runAttempt }: Context, settings: Settings): ReuseWord[] {
  const { action = '', label, ref, repository } = event.payload
  const allowed = (...ways: (ReuseWord | false)[]): ReuseWord[] =>
    inputs.reuse?.filter((way) => ways.includes(way)) ?? []
  if (event.name === 'push')
    return ref === `refs/heads/${repository?.default_branch}` ? allowed('merge', 'command') : []
  if (event.name !== 'pull_request' || !pull || (action === 'labeled' && sweepLabel(label?.name, settings.labels)))
    return []
  return allowed(runAttempt === '1' && 'pull-request', startsSweep(event) && 'command')
}

async function byCommand(
  context: Context,
  setup: Setup,
  api: Api,
  runs: Runs,
  pull: PullRequest,
  jobs: IdentifiedJob[],
): Promise<Found | undefined> {
  const vouch = await vouchOn(api, pull)
  if (!vouch) return undefined
  const commits = once(() => commitsOfPull(api, pull))
  const { baseSha, headSha } = setup.decided.refs
  const isAt = async (steps: number): Promise<boolean> =>
    (await context.repository.find(`${headSha}~${steps}`))?.sha === baseSha
  // The comment speaks for one pull request, and a push may hold several.
  if (!context.pull && !(await isAt(1)) && !(await isAt((await commits()).length))) {
    const message = `This push holds more than pull request ${pull.number}, so its reuse command is passed over.`
    return { ...NOTHING, findings: [finding('api-warning', {}, message, 'All jobs run.')] }
  }
  const facts = { branch: pull.head.ref, labels: labelsOf(pull), commits }
  const record = await vouchedRun(runs, vouch, jobs, facts, setup.settings.labels)
  const sources = new Map(jobs.map(({ id }) => [id, record]))
  return { sources, records: [record], findings: staleFaults(jobs, record), vouchedBy: vouch.login }
}

async function byHistory(
  context: Context,
  { settings }: Setup,
  runs: Runs,
  pull: PullRequest,
  jobs: IdentifiedJob[],
): Promise<Found> {
  const ids = distinct(jobs.map(({ id }) => id))
  const since = Math.max(Date.parse(pull.created_at ?? '') || 0, Date.now() - settings.reuseDays * DAY_MS)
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

async function findSources(context: Context, setup: Setup, jobs: IdentifiedJob[]): Promise<Found> {
  const { api, runs, event } = context
  const ways = waysFor(context, setup.settings)
  if (ways.length === 0 || jobs.length === 0 || setup.decided.gate.state !== 'open') return NOTHING
  try {
    if (!api || !runs)
      refuse(
        'unreadable',
        {},
        'Could not read earlier runs: there is no token.',
        say`Pass a ${'token'} with ${'actions: read'}.`,
      )
    const head = await context.repository.commit(setup.decided.refs.headSha)
    return await api.within(MOST_REQUESTS, async () => {
      const pull = context.pull ?? (await mergedPull(api, head))
      if (isFork(pull) || pull.base.ref !== event.payload.repository?.default_branch) return NOTHING
      const vouched = ways.includes('command') ? await byCommand(context, setup, api, runs, pull, jobs) : undefined
      return vouched ?? (ways.some((way) => way !== 'command') ? byHistory(context, setup, runs, pull, jobs) : NOTHING)
    })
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
  { repository, api }: Context,
  { decided }: Setup,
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
      const old = await repository.commit(run.headSha)
      const start = await repository.mergeBase(await repository.commit(decided.refs.baseSha), old)
      const earlier = compare(await repository.revision(start), await repository.revision(old))
      const changedFor = forEachSetup(async (job) => (await reach?.changedSince(job, earlier)) ?? [])
      await Promise.all(jobs.filter((job) => before(job) === run).map(changedFor))
      finders.set(run, changedFor)
    } catch {
      // The jobs run either way.
      api?.resume()
    }
  }
  const explain = async (job: IdentifiedJob): Promise<IdentifiedJob> => {
    const run = before(job)
    return run ? { ...job, changedSince: { runId: run.id, paths: (await finders.get(run)?.(job)) ?? [] } } : job
  }
  return Promise.all(jobs.map(explain))
}

export async function decideReuse(
  context: Context,
  setup: Setup,
  planned: NamedJob[],
  change?: Change,
): Promise<Reusing> {
  const { settings } = setup
  const related = settings.labels.related
  const labels = labelsOf(context.pull).filter((name) => related.includes(name))
  const setups = await setupsFor(context, setup, planned, change)
  const identified = planned.map((job, index) => withId(job, setups[index] ?? '', labels))

  const { sources, records, findings, vouchedBy, hasSurplus } = await findSources(context, setup, identified)
  const jobs = withHistory(identified, sources, records)
  const reuse = {
    labels,
    hasSurplus,
    runs: reusedRuns(jobs, sources),
    vouchedBy,
    savedGpuHours: gpuHoursOf(jobs.filter(isReused)),
    sweepLabel: labelsOf(context.pull).find(
      (name) => sweepLabel(name, settings.labels) && !settings.labels['sweep-enabled'].includes(name),
    ),
  }
  if (fitsTicket(pack(jobs, reuse)))
    return { jobs: await withChanges(context, setup, jobs, records, change), reuse, findings }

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
