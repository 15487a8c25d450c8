// Reads the fields of a job in a way that works for any generator's output, so that the team's jobs can be
// matched and compared with the jobs that we build.

import { QUEUE_FIELDS } from '../../jobs/job.js'
import { omitSpelledOutDefaults } from '../../keys/recipe.js'
import { asList, canonicalJson, type Fields, lookUp, omitNulls, valueAt } from '../../values.js'

/** The fields that say whether and how a job runs an eval. */
export const EVAL_FIELDS = ['run-eval', 'eval-only', 'eval-conc', 'eval-all-concs', 'eval-framework', 'eval-suite']

/** Defaults that a plan writes out, and that a flat list of jobs leaves out. */
const PLAN_DEFAULTS: Fields = {
  'run-eval': false,
  'eval-only': false,
  'eval-all-concs': false,
  'decode-cpu-dram-gb': 0,
}

const SIGNATURE_FIELDS = [
  'image',
  'model',
  'model-prefix',
  'precision',
  'framework',
  'runner',
  'spec-decoding',
  'scenario-type',
  'isl',
  'osl',
  'tp',
  'ep',
  'dp-attn',
  'kv-offloading',
  'srt-recipe',
  'spec',
  'set',
]

const WORKER_SIGNATURE_FIELDS = ['num-worker', 'tp', 'ep', 'dp-attn']

/** A job's fields without those on which equal jobs may differ: its place in the queue, nulls and defaults. */
export function comparableFields(fields: Fields): Fields {
  const entries = Object.entries(omitNulls(fields, ...QUEUE_FIELDS))
  const nonDefault = entries.filter(([name, value]) => lookUp(PLAN_DEFAULTS, name) !== value)
  return omitSpelledOutDefaults(Object.fromEntries(nonDefault))
}

/**
 * Identifies the search-space row that a job comes from, by the fields that all known generators write alike.
 * Two jobs with the same signature come from the same row, even if their other fields differ.
 */
export function rowSignature(fields: Fields): string {
  const jobValues = SIGNATURE_FIELDS.map((name) => fields[name])
  const workerValues = [fields.prefill, fields.decode].map((worker) =>
    WORKER_SIGNATURE_FIELDS.map((name) => valueAt(worker, name)),
  )
  // A video job, which has a `spec`, gives its size as `gpus`.
  const videoGpus = fields.spec && fields.gpus
  return canonicalJson([jobValues, workerValues, videoGpus])
}

/** A job's concurrencies, whether it writes them as a number, as a list or as `conc-list`. */
export function listJobConcurrencies(fields: Fields): number[] {
  return asList(fields.conc ?? fields['conc-list']).filter((conc) => typeof conc === 'number')
}
