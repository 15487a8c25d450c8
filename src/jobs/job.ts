// A job is one entry of the workflow's matrix: a benchmark or an eval. This file has its types, and the lists that jobs
// are sorted into. build.ts builds jobs, and schemas/plan.schema.json states the same fields for users.

import type { Lengths } from '../keys/model.js'
import { getBucketName, type RecipeFieldsOf } from '../keys/recipe.js'
import type { EvalShape, Shape } from '../keys/rows.js'
import { type Fields, omitNulls } from '../values.js'
import type { Draft, EvalFields } from './draft.js'

/** A job's shape, with `-eval` for an eval. `other` is a job from `jobs-from` that has none of our shapes. */
export type JobKind = Shape | `${EvalShape}-eval` | 'other'

/** Names a list of the output `search-space-config`, such as `evals`, or `single_node` with the bucket `8k1k`. */
export type JobListName = readonly [name: string, bucket?: string]

/** The list that the evals of each shape go to. */
export const EVAL_LISTS = {
  'single-node': 'evals',
  agentic: 'agentic_evals',
  'multi-node': 'multinode_evals',
  'multi-node-agentic': 'multinode_agentic_evals',
} as const

export const EVAL_SHAPES: readonly EvalShape[] = ['single-node', 'multi-node', 'agentic', 'multi-node-agentic']

export const JOB_KINDS: readonly JobKind[] = [
  ...EVAL_SHAPES,
  ...EVAL_SHAPES.map((shape) => `${shape}-eval` as const),
  'video',
  'other',
]

/** The list that a job belongs in. */
export function chooseJobList(shape: Shape, isEval: boolean, lengths: Partial<Lengths>): JobListName {
  if (isEval && shape !== 'video') return [EVAL_LISTS[shape]]
  const name = shape.startsWith('multi-node') ? 'multi_node' : 'single_node'
  return [name, getBucketName({ shape, fields: lengths })]
}

/** What a job has beyond its recipe and concurrency. */
type AddedFields = EvalFields & {
  'exp-name': string
  'eval-only'?: boolean
  'recipe-fingerprint'?: string
  'decode-cpu-dram-gb'?: number
}

export interface JobFieldsOf {
  'single-node': RecipeFieldsOf['single-node'] & AddedFields & { conc: number }
  'multi-node': RecipeFieldsOf['multi-node'] & AddedFields & { conc: number[] }
  agentic: RecipeFieldsOf['agentic'] & AddedFields & { conc: number }
  'multi-node-agentic': RecipeFieldsOf['multi-node-agentic'] & AddedFields & { conc: number[] }
  video: RecipeFieldsOf['video'] & AddedFields & { 'conc-list': number[] }
}

export type KindAndFields = { [S in Shape]: { kind: Extract<JobKind, S | `${S}-eval`>; fields: JobFieldsOf[S] } }[Shape]

/** What we know about any job, whoever built it. */
interface JobFacts {
  /** Empty for a job from `jobs-from` that matches none of ours. */
  key: string
  list: JobListName
  isEval: boolean
  runner: string
  gpus: number
  concs: number[]
  /** Words that tell it from the other jobs of its key, apart from its concurrency. */
  label: string
  /** The recipe and concurrencies that it runs. Absent for a job from `jobs-from` that matches none of ours. */
  draft?: Draft
}

/** `fields` is the job as `search-space-config` has it. Those of a job from `jobs-from` can be anything. */
export type Job = JobFacts &
  (({ source: 'built' } & KindAndFields) | { source: 'jobs-from'; kind: JobKind; fields: Fields })

/** The fields that place a job in the cluster's queue. Jobs that we build get them only when the outputs are written. */
export const QUEUE_FIELDS = ['priority', 'queue-token', 'skip-queue-pr'] as const

/** A job's fields without the queue fields, which can differ between attempts of a run. */
export const omitQueueFields = ({ fields, source }: Job): Fields =>
  source === 'built' ? fields : omitNulls<Fields, string>(fields, ...QUEUE_FIELDS)
