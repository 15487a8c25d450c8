// The one place where our jobs get their fields.

import type { Worker, Workers } from '../files/model.js'
import { type Draft, keyOf } from './draft.js'
import { EVAL_LISTS, type Job, type KindAndFields, type List } from './job.js'
import { expName, rowLabel } from './label.js'
import { bucketOf, fingerprint, gpusOf } from './recipe.js'

/** A job as the generator commands print it. */
export function bareJob({ recipe, concs, namedConc, eval: marks }: Draft): KindAndFields {
  const [conc = namedConc] = concs
  const rest = {
    'exp-name': expName(recipe, namedConc),
    ...(marks && { 'run-eval': true, 'eval-only': true, ...marks }),
  }
  const kind = <S extends string>(shape: S): S | `${S}-eval` => (marks ? `${shape}-eval` : shape)
  switch (recipe.shape) {
    case 'single-node':
      return { kind: kind(recipe.shape), fields: { ...recipe.fields, conc, ...rest } }
    case 'multi-node':
      return { kind: kind(recipe.shape), fields: { ...recipe.fields, conc: concs, ...rest } }
    case 'agentic':
      return { kind: kind(recipe.shape), fields: { ...recipe.fields, conc, ...rest } }
    case 'multi-node-agentic':
      return { kind: kind(recipe.shape), fields: { ...recipe.fields, conc: concs, ...rest } }
  }
}

function withWorkerDefaults({ prefill, decode }: Workers): Workers {
  const filled = (worker: Worker): Worker => ({ ...worker, 'additional-settings': worker['additional-settings'] ?? [] })
  return { prefill: filled(prefill), decode: filled(decode) }
}

function listOf({ recipe, eval: marks }: Draft): List {
  return marks ? [EVAL_LISTS[recipe.shape]] : [recipe.config.multinode ? 'multi_node' : 'single_node', bucketOf(recipe)]
}

/** A job of a plan. Its defaults come after the fingerprint, which must not see them. */
export function buildJob(draft: Draft): Job {
  const { recipe, concs, eval: marks } = draft
  const job = bareJob(draft)
  const { fields } = job
  if (recipe.row.type === 'fixed-seq-len') fields['eval-only'] ??= false
  if (recipe.shape === 'multi-node') fields['eval-all-concs'] ??= false
  if (fields.prefill) Object.assign(fields, withWorkerDefaults(fields))
  if (!marks) fields['recipe-fingerprint'] = fingerprint(recipe)
  const { runner } = fields
  const node = runner === recipe.config.fields.runner ? '' : ` on ${runner}`
  return {
    ...job,
    key: keyOf(draft),
    list: listOf(draft),
    isEval: marks !== undefined,
    runner,
    gpus: gpusOf(recipe),
    concs,
    label: `${bucketOf(recipe)} ${rowLabel(recipe.fields)}${node}`,
    draft,
  }
}
