// The one expander: a config to recipes, and recipes to jobs.
import type { Concurrencies, Config, Row, Worker } from '../files/config.js'
import type { Runners } from '../files/runners.js'
import { offloadGigabytes } from './dram.js'
import type { Job } from './job.js'
import { lengthName, type Recipe, type RecipeFields, type Shape } from './recipe.js'

const CONTEXT_MARGIN = 256
const AGENTIC_SECONDS = 3600

/** A range grows by `step` from its start, and ends exactly at its end. */
export function concurrencies(concs: Concurrencies, step = 2): number[] {
  if (Array.isArray(concs)) return concs
  const list: number[] = []
  for (let conc = concs.start; conc < concs.end; conc *= step) list.push(conc)
  return [...list, concs.end]
}

export function recipeOf(config: Config, row: Row, runners: Runners): Recipe {
  const recipe = (shape: Shape, fields: RecipeFields): Recipe => ({
    config,
    row,
    shape,
    fields,
    concs: concurrencies(row.concs),
  })
  if (row.type === 'fixed-seq-len') {
    const { isl = 0, osl = 0 } = row.fields
    const fields = { ...config.fields, ...row.fields, 'max-model-len': isl + osl + CONTEXT_MARGIN, 'run-eval': false }
    return recipe(config.multinode ? 'multi-node' : 'single-node', fields)
  }
  const { disagg, ...fields } = {
    duration: AGENTIC_SECONDS,
    ...config.fields,
    ...row.fields,
    'scenario-type': row.type,
    'total-cpu-dram-gb': offloadGigabytes(config, row, runners),
  }
  return config.multinode ? recipe('multi-node-agentic', { ...fields, disagg }) : recipe('agentic', fields)
}

export const poolName = (worker: Worker): string =>
  `${worker['num-worker']}x${worker.tp}${worker.ep === 1 ? '' : `ep${worker.ep}`}${worker['dp-attn'] ? 'dpa' : ''}`

function expName({ fields, row }: Recipe, conc: number | undefined): string {
  const { 'model-prefix': prefix, prefill, decode, 'kv-offload-backend': backend, 'spec-decoding': spec } = fields
  if (row.type === 'fixed-seq-len') return `${prefix}_${lengthName(fields)}`
  const kv = backend ? `_kvdram-${backend.name}` : ''
  if (prefill && decode) return `${prefix}_p${poolName(prefill)}_d${poolName(decode)}_conc${conc}${kv}`
  return `${prefix}_tp${fields.tp}_conc${conc}${kv || '_kvnone'}${spec === 'none' ? '' : `_spec-${spec}`}`
}

/** A multi-node fixed job sweeps its whole list on one deployment. Every other job is one point. */
export const jobCount = ({ shape, concs }: Recipe): number =>
  shape === 'multi-node' ? Math.min(1, concs.length) : concs.length

export function jobsOf(recipe: Recipe): Job[] {
  const lists = jobCount(recipe) === 1 ? [recipe.concs] : recipe.concs.map((conc) => [conc])
  return lists.map((concs) => ({ recipe, concs, expName: expName(recipe, concs[0]) }))
}
