// Jobs in the two forms that workflows read: as `search-space-config` lists them, and as `matrix` does.

import type { EntryFields } from '../changelog/entry.js'
import { EVAL_LISTS, type Job } from '../jobs/job.js'
import { type Fields, groupBy, isMap, sum } from '../values.js'
import { jobNames } from './names.js'
import type { Queue } from './priority.js'

/** A job with what only the whole plan can give it. */
export type NamedJob = Job & {
  name: string
  queueFields: Fields
  /** The rest is there only with `reuse`. */
  id?: string
  title?: string
  reusedFrom?: number
  /** How long the same took in an earlier run. */
  seconds?: number
  /** It passed in that run, on other files. They are named where that run's commit could be read. */
  changedSince?: { runId: number; paths: string[] }
}

export type IdentifiedJob = NamedJob & { id: string; title: string }

export const isReused = ({ reusedFrom }: NamedJob): boolean => reusedFrom !== undefined

export const toRun = (jobs: NamedJob[]): NamedJob[] => jobs.filter((job) => !isReused(job))

export const gpuHoursOf = (jobs: NamedJob[]): number => sum(jobs.map(({ gpus, seconds = 0 }) => gpus * seconds)) / 3600

export interface Metadata {
  base_ref: string
  head_ref: string
  entries: EntryFields[]
}

const pathOf = ({ list }: Job): string => list.join('/')

export function listJobs(jobs: Job[], queue?: Queue): NamedJob[] {
  const lengths = new Map<string, number>()
  return Array.from(jobNames(jobs), ([job, name]) => {
    const index = lengths.get(pathOf(job)) ?? 0
    lengths.set(pathOf(job), index + 1)
    return {
      ...job,
      name,
      queueFields: queue && !Object.hasOwn(job.fields, 'priority') ? queue(job, `${pathOf(job)}/${index}`) : {},
    }
  })
}

export const searchSpaceJob = ({ fields, queueFields, id, title }: NamedJob): Fields => ({
  ...fields,
  ...queueFields,
  ...(id && { id, title }),
})

export const matrixFields = ({ key, kind, gpus, name }: NamedJob): Fields => ({ 'config-key': key, kind, gpus, name })

/** A workflow goes by our four fields, so they win over any of the same name on a job from outside. */
export const matrixJob = (job: NamedJob): Fields =>
  Object.assign({ ...matrixFields(job), ...searchSpaceJob(job) }, matrixFields(job))

/** A bucket is absent when empty, unless `frame` has it. */
export function searchSpace(jobs: NamedJob[], frame: Fields): Fields {
  const evals = Object.values(EVAL_LISTS).map((list) => [list, []])
  const space = new Map(Object.entries({ single_node: {}, multi_node: {}, ...Object.fromEntries(evals), ...frame }))
  for (const [name, own] of groupBy(jobs, ({ list }) => list[0])) {
    const buckets = Array.from(
      groupBy(own, ({ list }) => list[1]),
      ([bucket, same]) => [bucket, same.map(searchSpaceJob)],
    )
    const empty = space.get(name)
    space.set(
      name,
      own[0].list[1] === undefined
        ? own.map(searchSpaceJob)
        : { ...(isMap(empty) && empty), ...Object.fromEntries(buckets) },
    )
  }
  return Object.fromEntries(space)
}
