// What a job is. build.ts makes ours; schemas/plan.schema.json states the same fields for users.
import type { Shape } from '../files/rows.js'
import type { Draft, EvalMarks } from './draft.js'
import type { RecipeFieldsOf } from './recipe.js'

export const KINDS: readonly Kind[] = [
  'single-node',
  'multi-node',
  'agentic',
  'multi-node-agentic',
  'single-node-eval',
  'multi-node-eval',
  'agentic-eval',
  'multi-node-agentic-eval',
]

export type Kind = Shape | `${Shape}-eval`

/** A list of `search-space-config`, such as `evals`, or `single_node` with the bucket `8k1k`. */
export type List = readonly [name: string, bucket?: string]

export const EVAL_LISTS = {
  'single-node': 'evals',
  agentic: 'agentic_evals',
  'multi-node': 'multinode_evals',
  'multi-node-agentic': 'multinode_agentic_evals',
} as const

type Written = EvalMarks & { 'exp-name': string; 'eval-only'?: boolean; 'recipe-fingerprint'?: string }

export interface JobFieldsOf {
  'single-node': RecipeFieldsOf['single-node'] & Written & { conc: number }
  'multi-node': RecipeFieldsOf['multi-node'] & Written & { conc: number[] }
  agentic: RecipeFieldsOf['agentic'] & Written & { conc: number }
  'multi-node-agentic': RecipeFieldsOf['multi-node-agentic'] & Written & { conc: number[] }
}

export type KindAndFields = { [S in Shape]: { kind: S | `${S}-eval`; fields: JobFieldsOf[S] } }[Shape]

interface Facts {
  key: string
  list: List
  isEval: boolean
  runner: string
  gpus: number
  concs: number[]
  /** Words that tell it from the other jobs of its key, apart from its concurrency. */
  label: string
  draft: Draft
}

/** `fields` is the job as `search-space-config` has it, without its place in the queue. */
export type Job = Facts & KindAndFields
