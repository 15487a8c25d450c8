// Turns a row into its recipe, by joining the key's fields, the row's fields and the fields that we compute.
// Plans and the generator commands all get their recipes here.

import type { Runners } from '../project/runners.js'
import { omitNulls } from '../values.js'
import { computeOffloadGigabytes } from './dram.js'
import type { Concurrencies, Config, Lengths, Row } from './model.js'
import type { Recipe } from './recipe.js'

/** The tokens that `max-model-len` allows beyond the input and output. */
const CONTEXT_MARGIN = 256
const AGENTIC_DURATION_SECONDS = 3600

/** A range is multiplied by `factor` from its start, and ends exactly at its end: 4 to 24 gives 4, 8, 16, 24. */
export function listConcurrencies(concs: Concurrencies, factor = 2): number[] {
  if (Array.isArray(concs)) return concs
  const list: number[] = []
  for (let conc = concs.start; conc < concs.end; conc *= factor) list.push(conc)
  return [...list, concs.end]
}

/** Throws a refusal if the row offloads to DRAM and its runner's hardware is unknown or too small. */
export function expandRow(config: Config, row: Row, runners: Runners): Recipe {
  const common = { config, row, concs: listConcurrencies(row.concs) }
  const fixedLengthFields = <T extends Lengths>(rowFields: T) => ({
    ...config.fields,
    ...rowFields,
    'max-model-len': rowFields.isl + rowFields.osl + CONTEXT_MARGIN,
    'run-eval': false,
  })
  const agenticFields = <T>(rowFields: T) => {
    const dramGigabytes = computeOffloadGigabytes(config, row, runners, 'prefill')
    return {
      // It comes first, so that a `duration` that the settings declare can override it.
      duration: AGENTIC_DURATION_SECONDS,
      ...(config.multinode ? config.fields : omitNulls(config.fields, 'disagg')),
      ...rowFields,
      'scenario-type': 'agentic-coding' as const,
      ...(dramGigabytes !== undefined && { 'total-cpu-dram-gb': dramGigabytes }),
    }
  }

  // Cases that look alike are kept apart, so that TypeScript can match each shape with its fields.
  switch (row.shape) {
    case 'single-node':
      return { ...common, shape: row.shape, fields: fixedLengthFields(row.fields) }
    case 'multi-node':
      return { ...common, shape: row.shape, fields: fixedLengthFields(row.fields) }
    case 'agentic':
      return { ...common, shape: row.shape, fields: agenticFields(row.fields) }
    case 'multi-node-agentic': {
      const fields = agenticFields(row.fields)
      const hasDecodeDram = config.layout.computesDecodeDram && !row.hasSoleWorker && fields['kv-offloading'] === 'dram'
      const decodeDramGigabytes = hasDecodeDram ? computeOffloadGigabytes(config, row, runners, 'decode') : undefined
      return { ...common, shape: row.shape, fields, decodeDramGigabytes }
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
