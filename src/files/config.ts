// Turns a key of any layout into one model, so that nothing later knows of layouts.
import { type Finding, faultsOf, finding } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type * as Written from '../generated/master.js'
import { masterSchema } from '../generated/validators.js'
import type { Fields } from '../values.js'
import type { Content, Part } from '../yaml/parts.js'
import { configFaults, unknownField } from './config-rules.js'
import { type ScenarioType, type WrittenRow, writtenRows } from './rows.js'
import { check, findingsIn } from './schema.js'
import type { ExtraFields } from './settings.js'

export type Worker = Written.Worker & Required<Pick<Written.Worker, 'pp' | 'dcp-size' | 'pcp-size'>>
export type Parallelism = Pick<Worker, 'tp' | 'pp' | 'dcp-size' | 'pcp-size' | 'ep' | 'dp-attn'>

export type ConfigFields = Pick<
  Written.Config,
  'image' | 'model' | 'model-prefix' | 'precision' | 'framework' | 'runner'
> &
  Pick<Written.Config, 'router' | 'kv-p2p-transfer' | 'disagg'>

export type RowFields = Partial<Parallelism> &
  Pick<Written.MultiNodeAgenticRow, 'router' | 'kv-p2p-transfer' | 'kv-offloading' | 'kv-offload-backend'> &
  Pick<Written.MultiNodeRow, 'srt-recipe' | 'eval-srt-recipe'> & {
    'spec-decoding': Written.SpecDecoding
    isl?: number
    osl?: number
    prefill?: Worker
    decode?: Worker
  }

export type Concurrencies = number[] | { start: number; end: number }

export interface Row {
  type: ScenarioType
  /** What the row and its scenario give a job, with defaults filled in. */
  fields: RowFields
  concs: Concurrencies
  dramUtilization?: number
  at: Content['at']
}

export interface Config {
  key: string
  multinode: boolean
  /** What the config gives each of its jobs. */
  fields: ConfigFields
  rows: Row[]
  at: Content['at']
}

/** Copies fields onto their defaults. Those that the schema lacks get here only if the settings declare them. */
function carry(fields: Fields, written: object = {}, except: string[] = []): Fields {
  for (const name in written) {
    const value = (written as Fields)[name]
    if (value !== null && !except.includes(name)) fields[name] = value
  }
  return fields
}

const SIZES = { pp: 1, 'dcp-size': 1, 'pcp-size': 1 }
const NOT_OF_CONFIG = ['multinode', 'scenarios', 'seq-len-configs', 'srt-recipe-dir']
const NOT_OF_SCENARIO = ['search-space', 'dram-utilization']
const NOT_OF_ROW = ['conc-list', 'conc-start', 'conc-end', 'prefill', 'decode', 'worker', 'num-nodes']

/** A row's workers, or the defaults of a single-node row. */
function topology({ row }: WrittenRow): Fields {
  const worker = (written?: object, except?: string[]): Fields =>
    carry({ 'num-worker': 1, tp: 1, ...SIZES }, written, except)
  if (row.prefill) return { prefill: worker(row.prefill), decode: worker(row.decode) }
  if (!row.worker) return { tp: row.tp, ...SIZES, ep: 1, 'dp-attn': false }
  const decode = { ...worker(row.worker, ['additional-settings']), 'num-worker': 0 }
  return { prefill: worker(row.worker), decode, 'node-count': row['num-nodes'] }
}

function toRow(written: WrittenRow, config: Written.Config, content: Content): Row {
  const { type, scenario, row, path } = written
  const fields = carry(
    carry({ 'spec-decoding': 'none', ...topology(written) }, scenario, NOT_OF_SCENARIO),
    row,
    NOT_OF_ROW,
  )
  if (type === 'agentic-coding') fields['kv-offloading'] ??= 'none'
  for (const name of ['srt-recipe', 'eval-srt-recipe'] as const) {
    const nodes = config.multinode ? 'multi' : 'single'
    if (row[name]) fields[name] = `benchmarks/${nodes}_node/srt-slurm-recipes/${config['srt-recipe-dir']}/${row[name]}`
  }
  return {
    type,
    fields: fields as RowFields,
    concs: row['conc-list'] ?? { start: row['conc-start'] as number, end: row['conc-end'] as number },
    dramUtilization: scenario['dram-utilization'],
    at: (...steps) => content.at(...path, ...steps),
  }
}

function nameFaults([first, ...repeats]: [Part, ...Part[]]): Finding[] {
  const key = first.name
  const findings = repeats.map(({ file, line }) => {
    const where =
      file === first.file
        ? `on lines ${first.line} and ${line}`
        : `here and in ${say`${`${first.file}:${first.line}`}`}`
    return finding(
      'duplicate-key',
      { file, line, key },
      `The key stands twice, ${where}.`,
      'Rename or remove one of them.',
    )
  })
  if (key.includes('*') || !key) {
    const message = say`A key needs a name, without ${'*'}.`
    findings.push(finding('invalid-value', { file: first.file, line: first.line, key }, message, 'Rename it.'))
  }
  return findings
}

/** A key's config, or all that is wrong with it. */
export function readConfig(parts: [Part, ...Part[]], extra: ExtraFields): { config?: Config; findings: Finding[] } {
  const key = parts[0].name
  let content: Content
  try {
    content = parts[0].read()
  } catch (thrown) {
    return { findings: faultsOf(thrown).map((fault) => ({ ...fault, key })) }
  }
  const { value, faults } = check<Written.Config>(masterSchema, content, unknownField(content, extra))
  const findings = [...nameFaults(parts), ...findingsIn(faults), ...configFaults(value, faults, content)]
  if (findings.length > 0) return { findings }
  const fields = { disagg: false, ...carry({}, value, NOT_OF_CONFIG) } as ConfigFields
  const rows = writtenRows(value).map((row) => toRow(row, value, content))
  return { config: { key, multinode: value.multinode, fields, rows, at: content.at }, findings }
}
