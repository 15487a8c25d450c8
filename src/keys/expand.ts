// The one expander: a config's rows to recipes.

import type { Runners } from '../project/runners.js'
import { carried } from '../values.js'
import { offloadGigabytes } from './dram.js'
import type { Concurrencies, Config, Lengths, Row } from './model.js'
import type { Recipe } from './recipe.js'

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
  const common = { config, row, concs: concurrencies(row.concs) }
  const fixed = <T extends Lengths>(fields: T) => ({
    ...config.fields,
    ...fields,
    'max-model-len': fields.isl + fields.osl + CONTEXT_MARGIN,
    'run-eval': false,
  })
  const dram = offloadGigabytes(config, row, runners, 'prefill')
  const agentic = <T>(fields: T) => ({
    duration: AGENTIC_SECONDS,
    ...(config.multinode ? config.fields : carried(config.fields, 'disagg')),
    ...fields,
    'scenario-type': 'agentic-coding' as const,
    ...(dram !== undefined && { 'total-cpu-dram-gb': dram }),
  })
  switch (row.shape) {
    case 'single-node':
      return { ...common, shape: row.shape, fields: fixed(row.fields) }
    case 'multi-node':
      return { ...common, shape: row.shape, fields: fixed(row.fields) }
    case 'agentic':
      return { ...common, shape: row.shape, fields: agentic(row.fields) }
    case 'multi-node-agentic': {
      const hasOwnShare =
        config.layout.computesDecodeDram && !row.hasOneWorker && row.fields['kv-offloading'] === 'dram'
      const decodeDram = hasOwnShare ? offloadGigabytes(config, row, runners, 'decode') : undefined
      return { ...common, shape: row.shape, fields: agentic(row.fields), decodeDram }
    }
    case 'video': {
      const fields = {
        ...config.fields,
        ...row.fields,
        'scenario-type': 'video-generation' as const,
        'run-eval': false,
      }
      return { ...common, shape: row.shape, fields }
    }
  }
}
