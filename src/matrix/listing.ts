// Puts jobs into the two forms that workflows read. The output `matrix` is one flat list. The output
// `search-space-config` is InferenceX's form: several lists, some of them split into buckets, such as
// `{ single_node: { '8k1k': [job] }, evals: [job] }`.

import type { EntryFields } from '../changelog/entry.js'
import { EVAL_LISTS, type Job } from '../jobs/job.js'
import { type Fields, groupBy, isMap, sum } from '../values.js'
import { assignJobNames } from './names.js'
import type { GetQueueFields } from './priority.js'

/** A job with the facts that depend on the whole plan. The optional ones are set only when reuse is on. */
export type NamedJob = Job & {
  /** Unique within the plan. */
  name: string
  /** Its priority and related fields. Empty if there is no priority policy. */
  queueFields: Fields
  /** Identifies the same job in other runs. */
  id?: string
  /** The id and the name. A workflow uses it as the job's name on GitHub, where later runs look for the id. */
  title?: string
  /** The id of the earlier run whose result is used instead of running the job. */
  reusedFrom?: number
  /** How many result artifacts `command: gather` is to copy from that run. Absent if it copies none. */
  resultsToGather?: number
  /** The id of a run that a maintainer vouched for, in which the job did not pass. It is neither run nor reused. */
  failedIn?: number
  /** How long the job took in an earlier run. */
  seconds?: number
  /** The job passed in that run, but files have changed since. `paths` is empty if that commit could not be read. */
  changedSince?: { runId: number; paths: string[] }
}

/** A job of a plan that has reuse on. */
export type IdentifiedJob = NamedJob & { id: string; title: string }

/** The field `changelog_metadata` of `search-space-config`. */
export interface ChangelogMetadata {
  base_ref: string
  head_ref: string
  entries: EntryFields[]
}

const SECONDS_PER_HOUR = 3600

export const isReused = ({ reusedFrom }: NamedJob): boolean => reusedFrom !== undefined

/** The jobs that have to run: all but the reused ones, and those that failed in a run which a maintainer accepted. */
export const listJobsToRun = (jobs: NamedJob[]): NamedJob[] =>
  jobs.filter((job) => !isReused(job) && job.failedIn === undefined)

/** The GPU hours that these jobs took in earlier runs. A job that has never run counts as zero. */
export function sumGpuHours(jobs: NamedJob[]): number {
  return sum(jobs.map(({ gpus, seconds = 0 }) => gpus * seconds)) / SECONDS_PER_HOUR
}

/** Gives each job of a plan its name and, if there is a priority policy, its queue fields. */
export function createNamedJobs(jobs: Job[], getQueueFields?: GetQueueFields): NamedJob[] {
  const listLengths = new Map<string, number>()
  const namedJobs: NamedJob[] = []
  for (const [job, name] of assignJobNames(jobs)) {
    const listPath = job.list.join('/')
    const index = listLengths.get(listPath) ?? 0
    listLengths.set(listPath, index + 1)
    // A job from the team's own generator may bring its priority with it.
    const hasPriority = Object.hasOwn(job.fields, 'priority')
    const queueFields = getQueueFields && !hasPriority ? getQueueFields(job, `${listPath}/${index}`) : {}
    namedJobs.push({ ...job, name, queueFields })
  }
  return namedJobs
}

/** A job as `search-space-config` lists it. */
export function toSearchSpaceJob({ fields, queueFields, id, title }: NamedJob): Fields {
  const reuseFields = id ? { id, title } : {}
  return { ...fields, ...queueFields, ...reuseFields }
}

/** The fields that a job has in `matrix` but not in `search-space-config`. */
export const getMatrixOnlyFields = ({ key, kind, gpus, name }: NamedJob): Fields => ({
  'config-key': key,
  kind,
  gpus,
  name,
})

/** A job as `matrix` lists it. */
export function toMatrixJob(job: NamedJob): Fields {
  const addedFields = getMatrixOnlyFields(job)
  // The first spread puts our fields first. The last makes them win over fields of the same name from the team's own
  // generator, since workflows depend on them.
  return { ...addedFields, ...toSearchSpaceJob(job), ...addedFields }
}

function groupIntoBuckets(jobs: NamedJob[]): Fields {
  const jobsByBucket = groupBy(jobs, ({ list: [, bucket] }) => bucket)
  return Object.fromEntries(
    Array.from(jobsByBucket, ([bucket, bucketJobs]) => [bucket, bucketJobs.map(toSearchSpaceJob)]),
  )
}

/**
 * Builds `search-space-config`. `extras` holds what it must have apart from the jobs, such as metadata and empty
 * buckets. Every usual list is always present, but a bucket with no jobs is present only if `extras` has it.
 */
export function buildSearchSpace(jobs: NamedJob[], extras: Fields): Fields {
  const emptyEvalLists: Fields = Object.fromEntries(Object.values(EVAL_LISTS).map((listName) => [listName, []]))
  // A Map, because a team's own generator can give a list any name, even `__proto__`.
  const lists = new Map<string, unknown>(
    Object.entries({ single_node: {}, multi_node: {}, ...emptyEvalLists, ...extras }),
  )
  for (const [listName, listedJobs] of groupBy(jobs, ({ list: [name] }) => name)) {
    const [, firstBucket] = listedJobs[0].list
    if (firstBucket === undefined) {
      lists.set(listName, listedJobs.map(toSearchSpaceJob))
    } else {
      const emptyBuckets = lists.get(listName)
      lists.set(listName, { ...(isMap(emptyBuckets) ? emptyBuckets : {}), ...groupIntoBuckets(listedJobs) })
    }
  }
  return Object.fromEntries(lists)
}
