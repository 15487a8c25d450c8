// What a job is. build.ts makes ours; schemas/plan.schema.json states the same fields for users.

import type { Lengths } from '../keys/model.js'
import { bucketOf, type RecipeFieldsOf } from '../keys/recipe.js'
import type { EvalShape, Shape } from '../keys/rows.js'
import { carried, type Fields } from '../values.js'
import type { Draft, EvalMarks } from './draft.js'

export type Kind = Shape | `${EvalShape}-eval` | 'other'

/** A list of `search-space-config`, such as `evals`, or `single_node` with the bucket `8k1k`. */
export type List = readonly [name: string, bucket?: string]

export const EVAL_LISTS = {
  'single-node': 'evals',
  agentic: 'agentic_evals',
  'multi-node': 'multinode_evals',
  'multi-node-agentic': 'multinode_agentic_evals',
} as const

export const EVAL_SHAPES: readonly EvalShape[] = ['single-node', 'multi-node', 'agentic', 'multi-node-agentic']

export const KINDS: readonly Kind[] = [
  ...EVAL_SHAPES,
  ...EVAL_SHAPES.map((shape) => `${shape}-eval` as const),
  'video',
  'other',
]

export function listFor(shape: Shape, isEval: boolean, lengths: Partial<Lengths>): List {
  if (isEval && shape !== 'video') return [EVAL_LISTS[shape]]
  return [shape.startsWith('multi-node') ? 'multi_node' : 'single_node', bucketOf({ shape, fields: lengths })]
}

type Written = EvalMarks & {
  'exp-name': string
  'eval-only'?: boolean
  'recipe-fingerprint'?: string
  'decode-cpu-dram-gb'?: number
}

export interface JobFieldsOf {
  'single-node': RecipeFieldsOf['single-node'] & Written & { conc: number }
  'multi-node': RecipeFieldsOf['multi-node'] & Written & { conc: number[] }
  agentic: RecipeFieldsOf['agentic'] & Written & { conc: number }
  'multi-node-agentic': RecipeFieldsOf['multi-node-agentic'] & Written & { conc: number[] }
  video: RecipeFieldsOf['video'] & Written & { 'conc-list': number[] }
}

export type KindAndFields = { [S in Shape]: { kind: Extract<Kind, S | `${S}-eval`>; fields: JobFieldsOf[S] } }[Shape]

interface Facts {
  /** Empty for a job from outside that matches none of ours. */
  key: string
  list: List
  isEval: boolean
  runner: string
  gpus: number
  concs: number[]
  /** Words that tell it from the other jobs of its key, apart from its concurrency. */
  label: string
  /** The points of ours that it runs. */
  draft?: Draft
}

/** `fields` is the job as `search-space-config` has it, without its place in the queue. */
export type Job = Facts & (({ isOurs: true } & KindAndFields) | { isOurs: false; kind: Kind; fields: Fields })

export const QUEUE_FIELDS = ['priority', 'queue-token', 'skip-queue-pr'] as const

/** A job's fields that are the same in every attempt. */
export const stableFields = ({ fields, isOurs }: Job): Fields =>
  isOurs ? fields : carried<Fields, string>(fields, ...QUEUE_FIELDS)
