// Which jobs need not run. These functions only look at what was read: when in doubt, the job runs.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: messages show lines of a workflow.

import { type Finding, finding } from '../findings/finding.js'
import { count, say } from '../findings/text.js'
import { JOB_KINDS, type JobKind } from '../jobs/job.js'
import type { IdentifiedJob } from '../matrix/listing.js'
import { distinct, distinctAscending, groupBy } from '../values.js'
import { measureOf } from './ids.js'
import {
  artifactsOf,
  hasPassed,
  haveSucceeded,
  jobsById,
  type RunJob,
  type RunRecord,
  resultsOf,
  secondsOf,
  succeededIn,
} from './runs.js'

export const REUSE_WORDS = ['pull-request', 'merge', 'command'] as const
export type ReuseWord = (typeof REUSE_WORDS)[number]

/** A run that supplies jobs, as `reused-runs` has it. */
export interface ReusedRun {
  'run-id': number
  'run-attempt': number
  url: string
  'head-sha': string
  'job-count': number
  kinds: JobKind[]
  'artifact-ids': string
}

/** What a plan is told of reuse, beside what its jobs carry. */
export interface Reuse {
  /** The labels that went into the ids. */
  labels: string[]
  runs: ReusedRun[]
  /** Whose comment vouches for the run. */
  vouchedBy?: string
  savedGpuHours: number
  /** One run supplies the plan, and also has results that the plan has since lost. */
  hasSurplus?: boolean
  /** A label that starts a whole run, if the pull request has one. */
  sweepLabel?: string
}

/** For each id that need not run, the run that has its results. */
export type Sources = Map<string, RunRecord>

/** `records` are the newest first, with none left out between them. */
const newestWith = (id: string, records: RunRecord[]): RunRecord | undefined =>
  records.find(({ jobs }) => jobsById(jobs).has(id))

/** A later push: each job that passed when it last ran. */
export function passedBefore(ids: string[], records: RunRecord[]): Sources {
  return new Map(
    ids.flatMap((id) => {
      const record = newestWith(id, records)
      return record && hasPassed(id, record) ? [[id, record] as const] : []
    }),
  )
}

/** A merge: a whole run is published, so it must hold the plan and nothing else. */
export function passedAsOne(ids: string[], records: RunRecord[]): Sources {
  const planned = new Set(ids)
  const mayPass = (jobs: RunJob[]): boolean => jobs.every(({ conclusion = 'success' }) => conclusion === 'success')
  const isThePlan = (record: RunRecord): boolean =>
    [...jobsById(record.jobs)].every(([id, jobs]) => planned.has(id) || !mayPass(jobs)) &&
    ids.every((id) => hasPassed(id, record))
  const whole = passedBefore(ids, records).size === planned.size && records.find(isThePlan)
  return new Map(whole ? ids.map((id) => [id, whole]) : [])
}

/** Whether one run supplies the whole plan, and yet a merge could not take it. */
export const holdsSurplus = (ids: string[], sources: Sources, records: RunRecord[]): boolean =>
  sources.size === ids.length && distinct(sources.values()).length === 1 && passedAsOne(ids, records).size === 0

/** The newest run in which the same was measured with success, on whatever files. */
export function lastSuccesses(records: RunRecord[]): Map<string, { id: string; record: RunRecord }> {
  return new Map(
    records
      .toReversed()
      .flatMap((record) => succeededIn(record.jobs).map((id) => [measureOf(id), { id, record }] as const)),
  )
}

/** Each job with its source, and with how long it took before. */
export function withHistory(jobs: IdentifiedJob[], sources: Sources, records: RunRecord[]): IdentifiedJob[] {
  const successes = lastSuccesses(records)
  return jobs.map((job) => {
    const source = sources.get(job.id)
    const last =
      source && jobsById(source.jobs).has(job.id) ? { id: job.id, record: source } : successes.get(measureOf(job.id))
    const seconds = last && secondsOf(jobsById(last.record.jobs).get(last.id) ?? [])
    return { ...job, reusedFrom: source?.run.id, seconds: seconds || undefined }
  })
}

export function reusedRuns(jobs: IdentifiedJob[], sources: Sources): ReusedRun[] {
  return [...groupBy(jobs, ({ id }) => sources.get(id))]
    .flatMap(([record, own]) => {
      if (!record) return []
      const { id, attempt, url, headSha } = record.run
      const passed = lastSuccesses([record])
      const measured = new Set([...jobsById(record.jobs).keys()].map(measureOf))
      const ofJobs = own.flatMap((job) =>
        artifactsOf(jobsById(record.jobs).has(job.id) ? job.id : (passed.get(measureOf(job.id))?.id ?? ''), record),
      )
      // A vouched run may lack ids, have reused jobs itself, or have lost their artifacts. What it collected then stands for them.
      const isWhole =
        ofJobs.length > 0 &&
        !ofJobs.some(({ isExpired }) => isExpired) &&
        own.every((job) => measured.has(measureOf(job.id)))
      const artifacts = isWhole ? ofJobs : resultsOf(record.artifacts)
      return {
        'run-id': id,
        'run-attempt': attempt,
        url,
        'head-sha': headSha,
        'job-count': own.length,
        kinds: JOB_KINDS.filter((kind) => own.some((job) => job.kind === kind)),
        'artifact-ids': distinctAscending(artifacts.map((artifact) => artifact.id)).join(),
      }
    })
    .sort((a, b) => b['run-id'] - a['run-id'])
}

const ADD_TITLE = say`Put ${'name: ${{ matrix.title }}'} on the benchmark job.`

/** What keeps a workflow from ever reusing. */
export function setupFaults(jobs: IdentifiedJob[], records: RunRecord[]): Finding[] {
  if (records.every((record) => jobsById(record.jobs).size === 0)) {
    const words = distinct(jobs.flatMap(({ key, fields }) => [key, String(fields['exp-name'] ?? '')])).filter(Boolean)
    const runners = new Set(jobs.map(({ runner }) => runner))
    const isBenchmark = ({ name, labels, ran }: RunJob): boolean =>
      ran !== undefined &&
      (labels.some((label) => runners.has(label)) || name.includes(' (') || words.some((word) => name.includes(word)))
    const record = records.find((one) => one.jobs.some(isBenchmark))
    const message = `No job of run ${record?.run.id} has an id in its name, so nothing can be reused.`
    return record ? [finding('reuse-setup', {}, message, ADD_TITLE)] : []
  }
  const bare = jobs.filter(({ id }) => {
    const record = newestWith(id, records)
    return record && haveSucceeded(jobsById(record.jobs).get(id)) && artifactsOf(id, record).length === 0
  })
  const message = `${count(bare.length, 'job')} passed before with no artifact that can be told to be its own, and must run again: ${say`${bare.map(({ name }) => name)}`}.`
  const fix = say`Unless it was deleted, put ${'${{ matrix.id }}'} in the name of the artifact that holds a job's results.`
  return bare.length > 0 ? [finding('reuse-setup', {}, message, fix)] : []
}
