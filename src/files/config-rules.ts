// What a schema cannot say of a config, or cannot say in helpful words: how its fields bear on each other.

import { type Finding, finding } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type * as Written from '../generated/master.js'
import { isMap } from '../values.js'
import type { Content } from '../yaml/parts.js'
import type { Path } from '../yaml/values.js'
import { TYPE_OF, type WrittenConfig, writtenRows } from './rows.js'
import type { Fault, UnknownField } from './schema.js'
import type { ExtraFields } from './settings.js'

type At = Content['at']

/** A row of any shape, which may lack anything. */
interface WrittenRow {
  scenario: Partial<Omit<Written.FixedScenario & Written.AgenticScenario, 'search-space'>>
  row: Partial<Written.AgenticRow & Written.MultiNodeAgenticRow>
}

const WORKERS = ['prefill', 'decode', 'worker'] as const

/** Fields that exist, and where they belong. Declaring one elsewhere would override what we work out. */
const HOMES: [names: string[], home: string][] = [
  [['image', 'model', 'model-prefix', 'precision', 'framework', 'runner', 'multinode', 'disagg'], 'on the config'],
  [['isl', 'osl'], say`on a ${'fixed-seq-len'} item`],
  [['dram-utilization'], say`on an ${'agentic-coding'} item`],
  [
    ['tp', 'pp', 'dcp-size', 'pcp-size', 'ep', 'dp-attn'],
    say`on a worker, or on a row of a config with ${'multinode: false'}`,
  ],
  [[...WORKERS, 'num-nodes'], say`on a row of a config with ${'multinode: true'}`],
  [['kv-p2p-transfer'], say`on a config with ${'multinode: true'}, or on its rows`],
  [['kv-offloading', 'kv-offload-backend'], say`on an ${'agentic-coding'} row`],
  [['conc-list', 'conc-start', 'conc-end', 'spec-decoding'], 'on a search-space row'],
]

function placeOf(path: Path): keyof ExtraFields | undefined {
  if (path.length === 0) return 'config'
  if (path.at(-2) === 'search-space') return 'row'
  if (WORKERS.some((name) => name === path.at(-1))) return 'worker'
  return /^\d+$/.test(String(path.at(-1))) ? 'scenario' : undefined
}

export const unknownField =
  ({ at }: Content, extra: ExtraFields): UnknownField =>
  (path, name) => {
    const place = placeOf(path)
    if (!place) return undefined
    const home = HOMES.find(([names]) => names.includes(name))?.[1]
    if (extra[place].includes(name) && (!home || place === 'worker')) return 'allow'
    if (home)
      return finding('unknown-field', at(...path, name), say`${name} is not a field here.`, `It belongs ${home}.`)
    if (!path.includes('agentic-coding') || !['offloading', 'duration'].includes(name)) return undefined
    const message = say`${name} is from the agentic layout before July 2026, which is not supported.`
    const fix = say`Use ${'kv-offloading'} and ${'kv-offload-backend'} on rows, and leave out ${'duration'}.`
    return finding('unsupported-layout', at(...path, name), message, fix)
  }

const CONC_FORMS = say`Give either ${'conc-list'}, or ${'conc-start'} with ${'conc-end'}.`
const WORKER_FORMS = say`A multi-node row has ${'prefill'} and ${'decode'} or, without ${'disagg'}, ${'worker'} and ${'num-nodes'}.`
const DRAM_NEEDS_IT = say`${'kv-offloading: dram'} needs it`
const NEEDS_MULTINODE = say`Set ${'multinode: true'}, or remove it.`

const conflict = (place: ReturnType<At>, message: string, fix: string): Finding =>
  finding('conflicting-fields', place, message, fix)

const missing = (place: ReturnType<At>, name: string, why: string): Finding =>
  finding('missing-field', place, say`${name} is missing.`, why)

function* concurrencyFaults({ row }: WrittenRow, at: At): Generator<Finding> {
  const { 'conc-list': list, 'conc-start': start, 'conc-end': end } = row
  if (list) {
    if (start || end)
      yield conflict(at(), say`${'conc-list'} stands beside ${start ? 'conc-start' : 'conc-end'}.`, CONC_FORMS)
  } else if (!start || !end) yield missing(at(), start ? 'conc-end' : end ? 'conc-start' : 'conc-list', CONC_FORMS)
  else if (start > end) {
    yield conflict(at('conc-start'), say`${'conc-start'} (${start}) is above ${'conc-end'} (${end}).`, 'Swap them.')
  }
}

function* workerFaults({ row }: WrittenRow, config: WrittenConfig, at: At): Generator<Finding> {
  if (row.worker && (config.disagg || row.prefill || row.decode)) {
    yield conflict(at('worker'), say`${'worker'} cannot stand on this row.`, WORKER_FORMS)
  } else if (row.worker) {
    if (!row['num-nodes']) yield missing(at(), 'num-nodes', WORKER_FORMS)
  } else if (!row.prefill || !row.decode) yield missing(at(), row.prefill ? 'decode' : 'prefill', WORKER_FORMS)
  else if (row['num-nodes']) yield conflict(at('num-nodes'), say`${'num-nodes'} needs ${'worker'}.`, WORKER_FORMS)
  else if (!row.prefill.hardware !== !row.decode.hardware) {
    yield conflict(at(), say`Only one worker has ${'hardware'}.`, 'Set it on both, or on neither.')
  }
}

function* offloadFaults({ row, scenario }: WrittenRow, at: At): Generator<Finding> {
  if (row['kv-offloading'] === 'dram') {
    if (!row['kv-offload-backend']) yield missing(at(), 'kv-offload-backend', `${DRAM_NEEDS_IT}: add it to the row.`)
    if (scenario['dram-utilization'] === undefined)
      yield missing(at(), 'dram-utilization', `${DRAM_NEEDS_IT}: add it to the scenario item.`)
  } else if (row['kv-offload-backend']) {
    const fix = say`Remove it, or set ${'kv-offloading: dram'}.`
    yield conflict(at('kv-offload-backend'), say`${'kv-offload-backend'} stands on a row that does not offload.`, fix)
  }
}

function* rowFaults(written: WrittenRow, config: WrittenConfig, at: At): Generator<Finding> {
  const { row } = written
  yield* concurrencyFaults(written, at)
  if (config.multinode) yield* workerFaults(written, config, at)
  yield* offloadFaults(written, at)
  for (const worker of [undefined, ...WORKERS]) {
    const { tp = 1, 'dcp-size': dcp = 1 } = (worker ? row[worker] : row) ?? {}
    if (tp % dcp === 0) continue
    const path = worker ? [worker] : []
    yield conflict(
      at(...path, 'dcp-size'),
      say`${'dcp-size'} (${dcp}) does not divide ${'tp'} (${tp}).`,
      'Change one of them.',
    )
  }
  for (const name of ['router', 'kv-p2p-transfer'] as const) {
    if (row[name] && config[name])
      yield conflict(at(name), say`${name} is on the config and on a row.`, 'Keep it in one of the two places.')
  }
  if ((row['srt-recipe'] || row['eval-srt-recipe']) && !config['srt-recipe-dir']) {
    yield missing(at(), 'srt-recipe-dir', 'This row names a recipe file: add its folder to the config.')
  }
}

/** Passes over what the schema has already faulted, since that would only echo. */
export function* configFaults(config: WrittenConfig, known: Fault[], { at }: Content): Generator<Finding> {
  if (!isMap(config as unknown) || typeof config.multinode !== 'boolean') return
  const rows = writtenRows(config)
  for (const name of ['disagg', 'kv-p2p-transfer'] as const) {
    if (config[name] && !config.multinode)
      yield conflict(at(name), say`${name} stands on a single-node config.`, NEEDS_MULTINODE)
  }
  if (config.scenarios && config['seq-len-configs']) {
    const fix = say`Move its items to ${'scenarios.fixed-seq-len'}.`
    yield conflict(at('seq-len-configs'), say`${'seq-len-configs'} stands beside ${'scenarios'}.`, fix)
  }
  if (rows.length === 0 && known.length === 0) {
    const fix = say`Add a ${'fixed-seq-len'} or ${'agentic-coding'} item under ${'scenarios'}.`
    yield finding('missing-field', at('scenarios'), 'The key has no scenario.', fix)
  }
  const { runner } = config
  if (
    rows.some(({ shape }) => TYPE_OF[shape] === 'agentic-coding') &&
    typeof runner === 'string' &&
    !/^cluster:./.test(runner)
  ) {
    const fix = say`Use a runner of the form ${'cluster:<name>'}.`
    yield conflict(at('runner'), say`An agentic config cannot run on ${runner}.`, fix)
  }
  const faulted = new Set(known.map(({ path }) => path.slice(0, path.indexOf('search-space') + 2).join()))
  for (const row of rows) {
    if (!faulted.has(row.path.join())) yield* rowFaults(row, config, (...steps) => at(...row.path, ...steps))
  }
}
