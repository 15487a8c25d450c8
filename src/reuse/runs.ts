// What GitHub remembers of a workflow's runs, and what that says of a job.
import { distinct, distinctBy, groupBy, highest, memoizeWeakly } from '../values.js'
import { idsIn } from './ids.js'

export interface Run {
  id: number
  attempt: number
  url: string
  headSha: string
  branch: string
  createdAt: number
  /** Absent until it has completed. */
  conclusion?: string
  /** Whether it is of this workflow, on `pull_request`, and from this repository. A fork cannot feign that. */
  isOurs: boolean
}

/** A job of the latest attempt. */
export interface RunJob {
  name: string
  url: string
  conclusion?: string
  labels: string[]
  /** Only a job that had a runner has run. */
  ran?: { runner: string; from: number; to?: number }
}

export interface Artifact {
  id: number
  name: string
  createdAt: number
  isExpired: boolean
}

/** Each answer is whole, or else a refusal. */
export interface Runs {
  /** This workflow's runs for a branch, in any order, and perhaps others. */
  list(branch: string, since?: number): Promise<Run[]>
  find(id: number): Promise<Run | undefined>
  jobs(runId: number): Promise<RunJob[]>
  artifacts(runId: number): Promise<Artifact[]>
}

export interface RunRecord {
  run: Run
  jobs: RunJob[]
  /** Left unread where no job of the plan succeeded. */
  artifacts: Artifact[]
}

export const MOST_RUNS = 20

export const newestFirst = (runs: Run[]): Run[] =>
  distinctBy(runs, ({ id }) => id).sort((a, b) => b.createdAt - a.createdAt || b.id - a.id)

function byId<T extends { name: string }>(items: T[]): Map<string, T[]> {
  const pairs = items.flatMap((item) => distinct(idsIn(item.name)).map((id) => ({ id, item })))
  return new Map(
    Array.from(
      groupBy(pairs, ({ id }) => id),
      ([id, same]) => [id, same.map(({ item }) => item)],
    ),
  )
}

export const jobsById = memoizeWeakly(byId<RunJob>)
const artifactsById = memoizeWeakly(byId<Artifact>)

export const haveSucceeded = (jobs: RunJob[] = []): boolean =>
  jobs.length > 0 && jobs.every(({ conclusion, ran }) => conclusion === 'success' && ran)

/** The ids whose jobs all succeeded. */
export const succeededIn = memoizeWeakly((jobs: RunJob[]): string[] =>
  [...jobsById(jobs)].flatMap(([id, own]) => (haveSucceeded(own) ? id : [])),
)

/** Of several jobs with one id, the longest is the one that had the GPUs. */
export const secondsOf = (jobs: RunJob[]): number =>
  highest([0, ...jobs.map(({ ran }) => (ran?.to ? (ran.to - ran.from) / 1000 : 0))])

function holdsWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1))
    if (!/[\p{L}\d]/u.test((text[at - 1] ?? '') + (text[at + word.length] ?? ''))) return true
  return false
}

/** A job's artifacts. Of two with one name, the older is a failed attempt's. */
export function artifactsOf(id: string, { jobs, artifacts }: RunRecord): Artifact[] {
  const spans = (jobsById(jobs).get(id) ?? []).flatMap(({ ran }) => ran ?? [])
  const wasMadeThere = ({ name, createdAt }: Artifact): boolean =>
    spans.some(({ runner, from, to = from }) => from <= createdAt && createdAt <= to && holdsWord(name, runner)) &&
    idsIn(name).length === 0
  const own = [...(artifactsById(artifacts).get(id) ?? []), ...artifacts.filter(wasMadeThere)]
  return distinctBy(
    own.sort((a, b) => b.createdAt - a.createdAt || b.id - a.id),
    ({ name }) => name,
  )
}

export function hasPassed(id: string, record: RunRecord): boolean {
  if (!haveSucceeded(jobsById(record.jobs).get(id))) return false
  const artifacts = artifactsOf(id, record)
  return artifacts.length > 0 && !artifacts.some(({ isExpired }) => isExpired)
}

const RESULTS = /^(?:results_bmk|eval_results_all)$|^bmk_agentic_/

export const resultsOf = (artifacts: Artifact[]): Artifact[] =>
  artifacts.filter(({ name, isExpired }) => RESULTS.test(name) && !isExpired)
