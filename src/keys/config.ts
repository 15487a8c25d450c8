// Turns a key of any layout into one model, so that nothing after it knows how the key was written.

import { type Finding, faultsOrRethrow, finding } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type * as Written from '../generated/master.js'
import { masterSchema } from '../generated/validators.js'
import { check, withoutPaths } from '../project/schema.js'
import { carried } from '../values.js'
import type { Content, Part } from '../yaml/parts.js'
import { retyped } from '../yaml/scalars.js'
import { configFaults } from './config-rules.js'
import { detectLayout } from './layout.js'
import type { Config, Row, Worker, Workers } from './model.js'
import { TYPE_OF, type WrittenConfig, type WrittenRow, writtenRows } from './rows.js'
import { type FieldPolicy, type Undeclared, UnknownFields } from './unknown-fields.js'

const SIZES = { pp: 1, 'dcp-size': 1, 'pcp-size': 1 }
const CONC_FIELDS = ['conc-list', 'conc-start', 'conc-end'] as const

const POWER_FLAGS = ['power', 'cpu-power', 'require-power'] as const
/** Settings may have declared these for rows before we knew them, with values of any type. */
const ONCE_EXTRA = ['cpu-power', 'require-power', 'gpus-per-worker']

const workerOf = (written: Written.SoleWorker): Worker => ({ 'num-worker': 1, ...SIZES, ...carried(written) })

function workersOf({ prefill, decode, worker, 'num-nodes': nodes }: Written.MultiNodeRow): Workers {
  if (prefill && decode) return { prefill: workerOf(prefill), decode: workerOf(decode) }
  if (!worker) throw new Error('A multi-node row without workers was not refused.')
  const idle = { ...workerOf(carried(worker, 'additional-settings')), 'num-worker': 0 }
  return { prefill: workerOf(worker), decode: idle, 'node-count': nodes }
}

const singleNode = <T extends Written.SingleNodeRow>(row: T) => ({
  ...SIZES,
  ep: 1,
  'dp-attn': false,
  ...carried(row, ...CONC_FIELDS),
})

const multiNode = <T extends Written.MultiNodeRow>(row: T) => ({
  ...workersOf(row),
  ...carried(row, ...CONC_FIELDS, 'prefill', 'decode', 'worker', 'num-nodes'),
})

function recipeFiles(
  { row }: WrittenRow,
  config: WrittenConfig,
): Pick<Row['fields'], 'srt-recipe' | 'eval-srt-recipe'> {
  const folder = `benchmarks/${config.multinode ? 'multi' : 'single'}_node/srt-slurm-recipes/${config['srt-recipe-dir']}`
  const { 'srt-recipe': file, 'eval-srt-recipe': evalFile }: Partial<Written.SingleNodeRow> = row
  return {
    ...(file && { 'srt-recipe': `${folder}/${file}` }),
    ...(evalFile && { 'eval-srt-recipe': `${folder}/${evalFile}` }),
  }
}

/** A row's fields win over those of its scenario item. */
function toRow(written: WrittenRow, config: WrittenConfig, content: Content): Row {
  const { shape, scenario, row, path } = written
  const { 'conc-list': list, 'conc-start': start = 1, 'conc-end': end = start }: Partial<Written.SingleNodeRow> = row
  const common = {
    type: TYPE_OF[shape],
    hasOneWorker: 'worker' in row,
    concs: list ?? { start, end },
    at: ((...steps) => content.at(...path, ...steps)) satisfies Content['at'],
  }
  const fieldsOf = <Item, Own>(item: Item, own: Own) => ({
    'spec-decoding': 'none' as const,
    ...item,
    ...own,
    ...recipeFiles(written, config),
  })
  if (shape === 'video') {
    const own = { ...carried(row, 'conc-list'), 'dp-attn': false }
    return { ...common, shape, fields: fieldsOf(carried(scenario, 'search-space'), own) }
  }
  if (shape === 'single-node' || shape === 'multi-node') {
    const item = carried(scenario, 'search-space')
    return shape === 'single-node'
      ? { ...common, shape, fields: fieldsOf(item, singleNode(row)) }
      : { ...common, shape, fields: fieldsOf(item, multiNode(row)) }
  }
  const item = { 'kv-offloading': 'none' as const, ...carried(scenario, 'search-space', 'dram-utilization') }
  const agentic = { ...common, dramUtilization: scenario['dram-utilization'] }
  return shape === 'agentic'
    ? { ...agentic, shape, fields: fieldsOf(item, singleNode(row)) }
    : { ...agentic, shape, fields: fieldsOf(item, multiNode(row)) }
}

/** In the later layout a power flag is in the job only when it is true. */
function withoutFalseFlags(row: Row): Row {
  for (const name of POWER_FLAGS) {
    const value = retyped(row.fields[name])
    if (value === true) row.fields[name] = true
    if (value !== false) continue
    delete row.fields[name]
    row.falseFlags = { ...row.falseFlags, [name]: false }
  }
  return row
}

function nameFaults([first, ...repeats]: [Part, ...Part[]]): Finding[] {
  const key = first.name
  const findings = repeats.map(({ file, line }) =>
    finding('duplicate-key', { file, line, key }, 'The key appears twice.', 'Rename or remove one of them.', {
      related: [{ file: first.file, line: first.line }],
    }),
  )
  if (key.includes('*') || !key) {
    const message = say`A key needs a name, without ${'*'}.`
    findings.push(finding('invalid-value', { file: first.file, line: first.line, key }, message, 'Rename it.'))
  }
  return findings
}

export interface ReadConfig {
  /** Absent if there are findings. */
  config?: Config
  findings: Finding[]
  undeclared: Undeclared[]
  /** The names of its fields that only the settings know. */
  declared: string[]
}

/** A key's config, or all that is wrong with it. */
export function readConfig(parts: [Part, ...Part[]], policy: FieldPolicy): ReadConfig {
  const key = parts[0].name
  let content: Content
  try {
    content = parts[0].read()
  } catch (thrown) {
    return { findings: faultsOrRethrow(thrown).map((fault) => ({ ...fault, key })), undeclared: [], declared: [] }
  }
  const { decide, undeclared, declared } = new UnknownFields(content, policy)
  const { value, faults: all } = check<WrittenConfig>(masterSchema, content, decide)
  const untyped = ONCE_EXTRA.filter((name) => policy.extra.row.includes(name))
  const faults = all.filter(
    ({ path, finding: { rule } }) =>
      rule !== 'invalid-value' || path.at(-3) !== 'search-space' || !untyped.includes(String(path.at(-1))),
  )
  const findings = [...nameFaults(parts), ...withoutPaths(faults), ...configFaults(value, faults, content)]
  if (findings.length > 0) return { findings, undeclared, declared }
  const layout = detectLayout(value)
  const fields = { disagg: false, ...carried(value, 'multinode', 'scenarios', 'seq-len-configs', 'srt-recipe-dir') }
  const rows = writtenRows(value)
    .map((row) => toRow(row, value, content))
    .map((row) => (layout.omitsFalsePowerFlags ? withoutFalseFlags(row) : row))
  const config = { key, multinode: value.multinode, layout, fields, rows, at: content.at }
  return { config, findings, undeclared, declared }
}
