// Jobs in the two forms that workflows read: as `search-space-config` lists them, and as `matrix` does.

import type { EntryFields } from '../files/entry.js'
import { EVAL_LISTS, type Job } from '../jobs/job.js'
import { type Fields, groupBy, lowest } from '../values.js'
import { jobNames } from './names.js'
import type { Queue } from './priority.js'

/** A job with what only the whole plan can give it. */
export type NamedJob = Job & { name: string; queueFields: Fields }

export interface Metadata {
  base_ref: string
  head_ref: string
  entries: EntryFields[]
}

export const CANARY_LISTS = ['single_node/1k1k', 'single_node/8k1k']

const pathOf = ({ list }: Job): string => list.join('/')

export function listJobs(jobs: Job[], queue?: Queue): NamedJob[] {
  const lengths = new Map<string, number>()
  return Array.from(jobNames(jobs), ([job, name]) => {
    const index = lengths.get(pathOf(job)) ?? 0
    lengths.set(pathOf(job), index + 1)
    return { ...job, name, queueFields: queue?.(job, `${pathOf(job)}/${index}`) ?? {} }
  })
}

export const searchSpaceJob = ({ fields, queueFields }: NamedJob): Fields => ({ ...fields, ...queueFields })

export const matrixFields = ({ key, kind, gpus, name }: NamedJob): Fields => ({ 'config-key': key, kind, gpus, name })

export const matrixJob = (job: NamedJob): Fields => ({ ...matrixFields(job), ...job.fields, ...job.queueFields })

/** A bucket is absent when empty, unless it is one of `present`. */
export function searchSpace(jobs: NamedJob[], metadata: Metadata, present: string[] = []): Fields {
  const lists = groupBy(jobs, pathOf)
  const jobsIn = (list: string): Fields[] => lists.get(list)?.map(searchSpaceJob) ?? []
  const buckets = (top: string): Fields => {
    const paths = [...lists.keys(), ...present].filter((list) => list.startsWith(`${top}/`))
    return Object.fromEntries(paths.map((list) => [list.slice(top.length + 1), jobsIn(list)]))
  }
  return {
    single_node: buckets('single_node'),
    multi_node: buckets('multi_node'),
    ...Object.fromEntries(Object.values(EVAL_LISTS).map((list) => [list, jobsIn(list)])),
    changelog_metadata: metadata,
  }
}

/** The cheapest job to try first: the lowest concurrency, and on a tie the first. */
export function canaryOf(jobs: NamedJob[]): NamedJob | undefined {
  const candidates = CANARY_LISTS.flatMap((name) => jobs.filter((job) => pathOf(job) === name))
  const conc = lowest(candidates.flatMap((job) => job.concs))
  return candidates.find((job) => job.concs[0] === conc)
}
