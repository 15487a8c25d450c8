// Jobs in the two forms that workflows read: as `search-space-config` lists them, and as `matrix` does.
import type { Worker } from '../files/config.js'
import type { EntryFields } from '../files/entry.js'
import { type Job, jobFields, type Kind, keyOf, kindOf } from '../jobs/job.js'
import { bucketOf, fingerprint, gpusOf, isAgentic, type Shape } from '../jobs/recipe.js'
import { type Fields, groupBy, lowest } from '../values.js'
import { jobNames } from './names.js'
import type { Queue } from './priority.js'

export interface Listed {
  job: Job
  /** Its list in `search-space-config`, such as `single_node/8k1k` or `evals`. */
  list: string
  fields: Fields
  queueFields: Fields
  matrixFields: { 'config-key': string; kind: Kind; gpus: number; name: string }
}

export interface Metadata {
  base_ref: string
  head_ref: string
  entries: EntryFields[]
}

const EVAL_LISTS: Record<Shape, string> = {
  'single-node': 'evals',
  agentic: 'agentic_evals',
  'multi-node': 'multinode_evals',
  'multi-node-agentic': 'multinode_agentic_evals',
}

export const CANARY_LISTS = ['single_node/1k1k', 'single_node/8k1k']

const listOf = ({ recipe, eval: isEval }: Job): string =>
  isEval ? EVAL_LISTS[recipe.shape] : `${recipe.config.multinode ? 'multi' : 'single'}_node/${bucketOf(recipe)}`

/** These defaults come after the fingerprint, which must not see them. */
function withDefaults(job: Job): Fields {
  const { recipe } = job
  const fields = jobFields(job)
  if (!isAgentic(recipe)) fields['eval-only'] ??= false
  if (recipe.shape === 'multi-node') fields['eval-all-concs'] ??= false
  for (const name of recipe.config.multinode ? ['prefill', 'decode'] : []) {
    const worker = fields[name] as Worker
    fields[name] = { ...worker, 'additional-settings': worker['additional-settings'] ?? [] }
  }
  if (!job.eval) fields['recipe-fingerprint'] = fingerprint(recipe)
  return fields
}

export function listJobs(jobs: Job[], queue?: Queue): Listed[] {
  const names = jobNames(jobs)
  const lengths = new Map<string, number>()
  return jobs.map((job) => {
    const [list, fields] = [listOf(job), withDefaults(job)]
    const index = lengths.get(list) ?? 0
    lengths.set(list, index + 1)
    const matrixFields = {
      'config-key': keyOf(job),
      kind: kindOf(job),
      gpus: gpusOf(job.recipe),
      name: names.get(job) as string,
    }
    return { job, list, fields, queueFields: queue?.(job, fields, `${list}/${index}`) ?? {}, matrixFields }
  })
}

export const searchSpaceJob = ({ fields, queueFields }: Listed): Fields => ({ ...fields, ...queueFields })

export const matrixJob = ({ fields, queueFields, matrixFields }: Listed): Fields => ({
  ...matrixFields,
  ...fields,
  ...queueFields,
})

/** A bucket is absent when empty, unless it is one of `present`. */
export function searchSpace(jobs: Listed[], metadata: Metadata, present: string[] = []): Fields {
  const lists = groupBy(jobs, ({ list }) => list)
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
export function canaryOf(jobs: Listed[]): Listed | undefined {
  const candidates = CANARY_LISTS.flatMap((name) => jobs.filter(({ list }) => list === name))
  const conc = lowest(candidates.flatMap(({ job }) => job.concs))
  return candidates.find(({ job }) => job.concs[0] === conc)
}
