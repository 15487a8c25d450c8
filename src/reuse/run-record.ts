// What one run holds: for each job, whether it passed and which artifacts are its results.
// This is the only place that decides that. Reuse, the reuse command, `gather`, `check` and the comments all read it.

import type { NamedJob } from '../matrix/listing.js'
import { distinct, distinctBy, groupBy, groupByEach, highest, lowest, once } from '../values.js'
import type { GatheredJob, Measurement } from './gathered-list.js'
import { isGatheredList } from './gathered-list.js'
import type { Artifact, Run, RunJob } from './github.js'
import { findIds, measurementHashOf } from './ids.js'
import { createRunnerFinder } from './runner-names.js'

/**
 * `no result`: the job succeeded, but none of its result artifacts can be found, or one has expired.
 * `not started`: the workflow skipped it.
 */
export type JobState = 'passed' | 'no result' | 'failed' | 'cancelled' | 'running' | 'not started'

/** What became of one benchmark or eval job in a run. */
export interface JobRecord {
  /** Absent for a job whose name holds no id. */
  id?: string
  state: JobState
  /** Its result artifacts in this run. A job that failed can have some too. */
  results: Artifact[]
  /** The run that holds these results. */
  run: Run
  /** Where it ran. For results that `gather` copied, this is an earlier run. */
  measurement: Measurement
  /** The page of a job that failed, or that was cancelled after it had started, which is how a time-out ends. */
  url?: string
}

export interface RunContents {
  run: Run
  jobs: RunJob[]
  artifacts: Artifact[]
  /** What `gather` has listed. Undefined if a list could not be understood, so that the run may hold anything. */
  gathered: GatheredJob[] | undefined
}

export interface JobsByName {
  /** By `matrix.name`. */
  records: Map<string, JobRecord>
  /** The run's jobs whose names hold neither an id nor a planned job's name. */
  unmatched: RunJob[]
}

export const isCopy = ({ run, measurement }: JobRecord): boolean => measurement.runId !== run.id

const hasFailed = ({ conclusion }: RunJob): boolean =>
  conclusion !== undefined && !['success', 'skipped', 'cancelled'].includes(conclusion)

/** A planned job can be several of GitHub's, as when a reusable workflow has a set-up job. The worst one counts. */
function combineConclusions(jobs: RunJob[]): Exclude<JobState, 'no result'> {
  if (jobs.some(hasFailed)) return 'failed'
  if (jobs.some(({ conclusion }) => conclusion === 'cancelled')) return 'cancelled'
  if (jobs.some(({ conclusion }) => conclusion === undefined)) return 'running'
  return jobs.every(({ conclusion, ran }) => conclusion === 'success' && ran) ? 'passed' : 'not started'
}

/** The parts of a job's name on GitHub that could be a `matrix.name`: `a b (x)` gives `a b`, `b` and `x`. */
function listCandidateNames(jobName: string): string[] {
  return jobName.split(/[^\w.+ -]/).flatMap((piece) => {
    const words = piece.trim().split(' ')
    return words.map((_, index) => words.slice(index).join(' '))
  })
}

export class RunRecord {
  readonly run: Run

  /** `isResult` tells a result's name from a log's. */
  constructor(
    readonly contents: RunContents,
    private readonly isResult: (name: string) => boolean,
  ) {
    this.run = contents.run
  }

  /** The run's result artifacts, the newest first. */
  readonly results = once(() =>
    this.contents.artifacts
      .filter(({ name }) => this.isResult(name) && !isGatheredList(name))
      .sort((a, b) => b.createdAt - a.createdAt || b.id - a.id),
  )

  private readonly resultsById = once(() => groupByEach(this.results(), ({ name }) => findIds(name)))

  /** The results without an id, by the runner that they name. Copies are left out: their runner is that of another run. */
  private readonly resultsByRunner = once(() => {
    const copies = new Set(this.contents.gathered?.flatMap(({ results }) => results))
    const withoutId = this.results().filter(({ name }) => findIds(name).length === 0 && !copies.has(name))
    const runners = this.contents.jobs.flatMap(({ ran }) => ran?.runner ?? [])
    const findRunners = createRunnerFinder(runners)
    return groupByEach(withoutId, ({ name }) => findRunners(name))
  })

  /**
   * GitHub does not say which job made an artifact. It is a job's if it was made while the job ran, and its name holds
   * the job's id or its runner's name. The time keeps out what an earlier attempt of the job left behind.
   */
  private findResults(jobs: RunJob[], id: string | undefined): Artifact[] {
    const withId = (id && this.resultsById().get(id)) || []
    const found: Artifact[] = []
    for (const { ran } of jobs) {
      if (!ran) continue
      const isInTime = ({ createdAt }: Artifact): boolean => ran.from <= createdAt && createdAt <= (ran.to ?? Infinity)
      const withRunner = this.resultsByRunner().get(ran.runner) ?? []
      found.push(...withId.filter(isInTime), ...withRunner.filter(isInTime))
    }
    return distinctBy(found, ({ name }) => name)
  }

  /** The record of one planned job, from the jobs that GitHub lists for it. */
  describeJobs(jobs: RunJob[], id?: string): JobRecord {
    const { run } = this
    const results = this.findResults(jobs, id)
    const hasResults = results.length > 0 && !results.some(({ isExpired }) => isExpired)
    const conclusion = combineConclusions(jobs)
    const times = jobs.flatMap(({ ran }) => ran ?? [])
    const measurement = {
      runId: run.id,
      runCreatedAt: run.createdAt,
      headSha: run.headSha,
      startedAt: times.length > 0 ? lowest(times.map(({ from }) => from)) : run.createdAt,
      // Of several jobs, the longest is the one that held the GPUs.
      seconds: highest([0, ...times.map(({ from, to = from }) => (to - from) / 1000)]),
    }
    const jobToLink = jobs.find(hasFailed) ?? jobs.find(({ conclusion, ran }) => conclusion === 'cancelled' && ran)
    const state = conclusion === 'passed' && !hasResults ? 'no result' : conclusion
    return { id, state, results, run, measurement, url: jobToLink?.url }
  }

  /** A copy counts only while every result that its list names is there. */
  private listCopies(): JobRecord[] {
    const byName = groupBy(
      this.contents.artifacts.filter(({ isExpired }) => !isExpired),
      ({ name }) => name,
    )
    return (this.contents.gathered ?? []).map(({ id, measurement, results: names }) => {
      const results = names.flatMap((name) => byName.get(name)?.[0] ?? [])
      const isComplete = names.length > 0 && results.length === names.length
      return { id, state: isComplete ? 'passed' : 'no result', results, run: this.run, measurement }
    })
  }

  /** Each id that a job's name holds or that `gather` listed. A job that ran here wins over a copy. */
  readonly jobsById = once((): Map<string, JobRecord> => {
    const records = new Map(this.listCopies().map((copy) => [copy.id ?? '', copy]))
    for (const [id, jobs] of groupByEach(this.contents.jobs, ({ name }) => findIds(name))) {
      records.set(id, this.describeJobs(jobs, id))
    }
    return records
  })

  private readonly jobsByMeasurement = once(() =>
    groupBy(this.jobsById().values(), ({ id = '' }) => measurementHashOf(id)),
  )

  /** The record of the job that measured the same as `id`, on whatever files. The very same id is preferred. */
  findMeasurement(id: string): JobRecord | undefined {
    return this.jobsById().get(id) ?? this.jobsByMeasurement().get(measurementHashOf(id))?.[0]
  }

  /** For jobs whose names hold no id: the record of each planned job whose `matrix.name` a job's name holds whole. */
  findByNames(planned: NamedJob[]): JobsByName {
    const wanted = new Set(planned.map(({ name }) => name))
    const withoutId = this.contents.jobs.filter(({ name }) => findIds(name).length === 0)
    const groups = groupBy(withoutId, (job) => listCandidateNames(job.name).find((name) => wanted.has(name)))
    const records = new Map<string, JobRecord>()
    for (const [name, jobs] of groups) {
      if (name !== undefined) records.set(name, this.describeJobs(jobs))
    }

    // A workflow without ids need not upload results that we can tie to their jobs. But where other jobs of the same
    // kind have, a job without any has lost its point.
    const withResults = planned.filter(({ name }) => records.get(name)?.results.length)
    const kindsWithResults = new Set(withResults.map(({ kind }) => kind))
    for (const { name, kind } of planned) {
      const record = records.get(name)
      if (record?.state === 'no result' && !kindsWithResults.has(kind)) record.state = 'passed'
    }
    return { records, unmatched: groups.get(undefined) ?? [] }
  }

  /** The ids outside `ids` whose results the run holds, has collected, or may yet get. */
  listSurplusIds(ids: Set<string>): string[] {
    const mayHaveResults = ({ state, results }: JobRecord): boolean =>
      results.length > 0 || state === 'no result' || state === 'running'
    const ofJobs = [...this.jobsById()].filter(([, record]) => mayHaveResults(record)).map(([id]) => id)
    return distinct([...ofJobs, ...this.resultsById().keys()]).filter((id) => !ids.has(id))
  }
}
