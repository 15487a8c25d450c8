// Turns a valid search-space row, as written, into a `Row`: defaults are filled in, the fields of its scenario item are
// merged in, and a sole `worker` becomes `prefill` and `decode`. The order of the spreads is the order of a job's fields.

import type * as Written from '../generated/master.js'
import { omitNulls } from '../values.js'
import type { YamlContent } from '../yaml/parts.js'
import { coerceQuotedScalar } from '../yaml/scalars.js'
import { detectLayout } from './layout.js'
import { type Concurrencies, POWER_FLAGS, type Row, type Worker, type Workers } from './model.js'
import { SCENARIO_TYPE_OF_SHAPE, type WrittenConfig, type WrittenRow } from './rows.js'

const DEFAULT_SIZES = { pp: 1, 'dcp-size': 1, 'pcp-size': 1 }
const CONCURRENCY_FIELDS = ['conc-list', 'conc-start', 'conc-end'] as const

function normalizeWorker(written: Written.SoleWorker): Worker {
  return { 'num-worker': 1, ...DEFAULT_SIZES, ...omitNulls(written) }
}

/** Every multi-node job has `prefill` and `decode`. A sole `worker` becomes the prefill, beside zero decode workers. */
function normalizeWorkers({ prefill, decode, worker, 'num-nodes': nodes }: Written.MultiNodeRow): Workers {
  if (prefill && decode) return { prefill: normalizeWorker(prefill), decode: normalizeWorker(decode) }
  // `checkRowRules` reports such a row, so it never gets here.
  if (!worker) throw new Error('A multi-node row without workers was not refused.')
  const emptyDecode = { ...normalizeWorker(omitNulls(worker, 'additional-settings')), 'num-worker': 0 }
  return { prefill: normalizeWorker(worker), decode: emptyDecode, 'node-count': nodes }
}

const singleNodeFields = <T extends Written.SingleNodeRow>(row: T) => ({
  ...DEFAULT_SIZES,
  ep: 1,
  'dp-attn': false,
  ...omitNulls(row, ...CONCURRENCY_FIELDS),
})

const multiNodeFields = <T extends Written.MultiNodeRow>(row: T) => ({
  ...normalizeWorkers(row),
  ...omitNulls(row, ...CONCURRENCY_FIELDS, 'prefill', 'decode', 'worker', 'num-nodes'),
})

/** A row names its recipe files within the key's `srt-recipe-dir`. A job has their paths from the project root. */
function resolveRecipePaths(
  { row }: WrittenRow,
  config: WrittenConfig,
): Pick<Row['fields'], 'srt-recipe' | 'eval-srt-recipe'> {
  const nodeFolder = config.multinode ? 'multi_node' : 'single_node'
  const folder = `benchmarks/${nodeFolder}/srt-slurm-recipes/${config['srt-recipe-dir']}`
  const { 'srt-recipe': file, 'eval-srt-recipe': evalFile }: Partial<Written.SingleNodeRow> = row
  return {
    ...(file && { 'srt-recipe': `${folder}/${file}` }),
    ...(evalFile && { 'eval-srt-recipe': `${folder}/${evalFile}` }),
  }
}

function readConcurrencies(row: Partial<Written.SingleNodeRow>): Concurrencies {
  const { 'conc-list': list, 'conc-start': start = 1, 'conc-end': end = start } = row
  return list ?? { start, end }
}

function buildRow(written: WrittenRow, config: WrittenConfig, content: YamlContent): Row {
  const { shape, scenario, row, path } = written
  const at: YamlContent['at'] = (...steps) => content.at(...path, ...steps)
  const common = {
    type: SCENARIO_TYPE_OF_SHAPE[shape],
    hasSoleWorker: 'worker' in row,
    concs: readConcurrencies(row),
    at,
  }
  // A row's fields win over those of its scenario item.
  const merge = <ItemFields, RowFields>(itemFields: ItemFields, rowFields: RowFields) => ({
    'spec-decoding': 'none' as const,
    ...itemFields,
    ...rowFields,
    ...resolveRecipePaths(written, config),
  })

  if (shape === 'video') {
    const rowFields = { ...omitNulls(row, 'conc-list'), 'dp-attn': false }
    return { ...common, shape, fields: merge(omitNulls(scenario, 'search-space'), rowFields) }
  }
  if (shape === 'single-node') {
    return { ...common, shape, fields: merge(omitNulls(scenario, 'search-space'), singleNodeFields(row)) }
  }
  if (shape === 'multi-node') {
    return { ...common, shape, fields: merge(omitNulls(scenario, 'search-space'), multiNodeFields(row)) }
  }
  const itemFields = { 'kv-offloading': 'none' as const, ...omitNulls(scenario, 'search-space', 'dram-utilization') }
  const agentic = { ...common, dramUtilization: scenario['dram-utilization'] }
  if (shape === 'agentic') return { ...agentic, shape, fields: merge(itemFields, singleNodeFields(row)) }
  return { ...agentic, shape, fields: merge(itemFields, multiNodeFields(row)) }
}

/** Moves power flags that are false from the row's fields to `falseFlags`, where only the fingerprint sees them. */
function omitFalsePowerFlags(row: Row): void {
  for (const name of POWER_FLAGS) {
    // The schema gives `power` no type, so a quoted "true" or "False" is still text here.
    const value = coerceQuotedScalar(row.fields[name])
    if (value === true) {
      row.fields[name] = true
    } else if (value === false) {
      delete row.fields[name]
      row.falseFlags = { ...row.falseFlags, [name]: false }
    }
  }
}

/** `content` is the key's YAML, which gives the row its line numbers. */
export function normalizeRow(written: WrittenRow, config: WrittenConfig, content: YamlContent): Row {
  const row = buildRow(written, config, content)
  if (detectLayout(config).omitsFalsePowerFlags) omitFalsePowerFlags(row)
  return row
}
