// A maintainer's comment that vouches for one run: `/reuse-sweep-run`, perhaps with a run's id, or `/use` with one.

import type { PullRequest } from '../event/event.js'
import { type Finding, finding, refuse } from '../findings/finding.js'
import { count, say } from '../findings/text.js'
import type { IdentifiedJob } from '../matrix/listing.js'
import type { LabelNames } from '../project/settings.js'
import { normalizeLineEnds } from '../project/source.js'
import { memoize } from '../values.js'
import { lastSuccesses } from './decision.js'
import type { GitHubReader } from './github.js'
import { measureOf } from './ids.js'
import {
  type Artifact,
  jobsById,
  MOST_RUNS,
  newestFirst,
  type Run,
  type RunJob,
  type RunRecord,
  type Runs,
  resultsOf,
  succeededIn,
} from './runs.js'

const COMMAND = /^[ \t]*(?:\/reuse-sweep-run(?:[ \t]+(\d+))?|\/use[ \t]+(\d+))[ \t]*$/gim
const QUOTED = /<!--.*?(?:-->|(?!.))|^ *(```|~~~)[^`\n]*\n.*?(?:^ *\1|(?!.))/gms
/** Plans, copies and collections alone make a run of no more jobs than this. */
const FEW_JOBS = 30

export interface Vouch {
  login: string
  runId?: number
}

/** A comment's last command, outside code and hidden text. Ours only quote, whatever they hold. */
export function commandIn(body: string): Omit<Vouch, 'login'> | undefined {
  const last = body.startsWith('<!-- sweep-matrix:')
    ? undefined
    : [...normalizeLineEnds(body).replace(QUOTED, '').matchAll(COMMAND)].at(-1)
  const id = last?.[1] ?? last?.[2]
  return last && { runId: id === undefined ? undefined : Number(id) }
}

/** The newest reuse command of someone with write access. */
export async function findVouch(github: GitHubReader, pull: PullRequest): Promise<Vouch | undefined> {
  const mayVouch = memoize(github.hasWriteAccess)
  for (const { body, author } of (await github.listComments(pull)).toSorted((a, b) => b.id - a.id)) {
    const command = commandIn(body)
    if (command && author && (await mayVouch(author))) return { ...command, login: author }
  }
  return undefined
}

export interface VouchedPull {
  branch: string
  labels: string[]
  commits(): Promise<string[]>
}

function refuseVouch(
  { login }: Vouch,
  cause: string,
  fix = 'Name another run in a new comment, or delete the comment.',
): never {
  refuse('invalid-reuse', {}, `${say`The reuse command of ${login}`} cannot be followed: ${cause}.`, fix)
}

export interface VouchedRecord extends RunRecord {
  /** Whether the workflow names its jobs by id, so that the run can be held against the plan. */
  hasIds: boolean
}

/** A run that reused everything shows no id either. Then the runs before it do. */
async function recordOf(runs: Runs, run: Run, artifacts: Artifact[]): Promise<VouchedRecord> {
  const record = { run, artifacts, jobs: await runs.jobs(run.id) }
  const isTelling = (jobs: RunJob[]): boolean => jobsById(jobs).size > 0 || jobs.length > FEW_JOBS
  let { jobs } = record
  const listed = isTelling(jobs) ? [] : await runs.list(run.branch)
  const older = listed.filter(({ isOurs, branch, id }) => isOurs && branch === run.branch && id < run.id)
  for (const { id } of newestFirst(older).slice(0, MOST_RUNS)) if (!isTelling(jobs)) jobs = await runs.jobs(id)
  return { ...record, hasIds: jobsById(jobs).size > 0 }
}

async function namedRun(runs: Runs, vouch: Vouch, id: number, pull: VouchedPull): Promise<VouchedRecord> {
  const run = Number.isSafeInteger(id) ? await runs.find(id) : undefined
  if (!run) refuseVouch(vouch, `there is no run ${id}`)
  if (!run.isOurs)
    refuseVouch(vouch, `run ${id} is not a ${say`${'pull_request'}`} run of this workflow and repository`)
  if (run.branch !== pull.branch && !(await pull.commits()).includes(run.headSha))
    refuseVouch(vouch, `run ${id} is of another pull request`)
  if (!run.conclusion) refuseVouch(vouch, `run ${id} has not completed`, 'Run this again when it has.')
  if (!['success', 'failure', 'cancelled'].includes(run.conclusion))
    refuseVouch(vouch, `run ${id} ended as ${say`${run.conclusion}`}`)
  const artifacts = await runs.artifacts(id)
  if (resultsOf(artifacts).length === 0)
    refuseVouch(
      vouch,
      `run ${id} has no unexpired ${say`${'results_bmk'}, ${'eval_results_all'} or ${'bmk_agentic_*'}`} artifact`,
    )
  return recordOf(runs, run, artifacts)
}

async function newestWholeRun(
  runs: Runs,
  vouch: Vouch,
  jobs: IdentifiedJob[],
  pull: VouchedPull,
): Promise<VouchedRecord> {
  const commits = await pull.commits()
  const green = (await runs.list(pull.branch)).filter(
    ({ isOurs, conclusion, headSha }) => isOurs && conclusion === 'success' && commits.includes(headSha),
  )
  let partial: Run | undefined
  for (const run of newestFirst(green).slice(0, MOST_RUNS)) {
    const artifacts = await runs.artifacts(run.id)
    if (resultsOf(artifacts).length === 0) continue
    const record = await recordOf(runs, run, artifacts)
    if (misfitsOf(jobs, record).missing.length === 0) return record
    partial ??= run
  }
  const cause = partial
    ? `no successful run holds every planned job, not even run ${partial.id}`
    : 'no successful run for a commit of the pull request has results'
  refuseVouch(
    vouch,
    cause,
    'Add a sweep label to start a whole run, name a run after the command, or delete the comment.',
  )
}

function misfitsOf(jobs: IdentifiedJob[], record: VouchedRecord): Record<'missing' | 'changed', IdentifiedJob[]> {
  if (!record.hasIds) return { missing: [], changed: [] }
  const [ids, measures] = [new Set(succeededIn(record.jobs)), lastSuccesses([record])]
  return {
    missing: jobs.filter(({ id }) => !measures.has(measureOf(id))),
    changed: jobs.filter(({ id }) => measures.has(measureOf(id)) && !ids.has(id)),
  }
}

/** Refuses a command that cannot be followed. */
export function vouchedRun(
  source: Runs,
  vouch: Vouch,
  jobs: IdentifiedJob[],
  pull: VouchedPull,
  names: LabelNames,
): Promise<VouchedRecord> {
  const runs = { ...source, list: memoize(source.list), jobs: memoize(source.jobs) }
  const partial = [...names['sweep-enabled'], ...names['evals-only'], ...names.related]
  const labels = pull.labels.filter((label) => partial.includes(label))
  if (labels.length > 0)
    refuseVouch(
      vouch,
      say`a pull request with ${labels} runs no whole sweep`,
      'Remove that label and run a full sweep, or delete the comment.',
    )
  return vouch.runId === undefined ? newestWholeRun(runs, vouch, jobs, pull) : namedRun(runs, vouch, vouch.runId, pull)
}

export function staleFaults(jobs: IdentifiedJob[], record: VouchedRecord): Finding[] {
  const { missing, changed } = misfitsOf(jobs, record)
  const fault = (some: IdentifiedJob[], what: string): Finding[] => {
    const message = `Run ${record.run.id} is reused, and ${what}: ${say`${some.map(({ name }) => name)}`}.`
    return some.length > 0
      ? [
          finding(
            'stale-reuse',
            {},
            message,
            'If that matters, add a sweep label to start a new run, and vouch for that.',
          ),
        ]
      : []
  }
  return [
    ...fault(missing, `${count(missing.length, 'planned job')} did not pass in it`),
    ...fault(changed, `the files of ${count(changed.length, 'job')} have changed since`),
  ]
}
