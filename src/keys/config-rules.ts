// What a schema cannot say of a config, or cannot say in helpful words: how its fields bear on each other.

import { type Finding, finding } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type * as Written from '../generated/master.js'
import { pastedFault } from '../project/pasted.js'
import type { Fault } from '../project/schema.js'
import { distinctBy, isMap } from '../values.js'
import type { Content } from '../yaml/parts.js'
import { TYPE_OF, type WrittenConfig, writtenRows } from './rows.js'
import { WORKERS } from './unknown-fields.js'

type At = Content['at']

/** A row of any shape, which may lack anything. */
interface WrittenRow {
  scenario: Partial<Omit<Written.FixedScenario & Written.AgenticScenario & Written.VideoScenario, 'search-space'>>
  row: Partial<Written.AgenticRow & Written.MultiNodeAgenticRow>
}

const CONC_FORMS = say`Give either ${'conc-list'}, or ${'conc-start'} with ${'conc-end'}.`
const WORKER_FORMS = say`A multi-node row has ${'prefill'} and ${'decode'} or, without ${'disagg'}, ${'worker'}.`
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
    if (!row['num-nodes'] && !config['srt-recipe-dir'])
      yield missing(at(), 'num-nodes', say`Add it beside ${'worker'}.`)
  } else if (!row.prefill || !row.decode) yield missing(at(), row.prefill ? 'decode' : 'prefill', WORKER_FORMS)
  else if (row['num-nodes']) yield conflict(at('num-nodes'), say`${'num-nodes'} needs ${'worker'}.`, WORKER_FORMS)
  else if (!row.prefill.hardware !== !row.decode.hardware) {
    yield conflict(at(), say`Only one worker has ${'hardware'}.`, 'Set it on both, or on neither.')
  }
}

function* offloadFaults({ row, scenario }: WrittenRow, config: WrittenConfig, at: At): Generator<Finding> {
  if (row['kv-offloading'] === 'dram') {
    if (!row['kv-offload-backend']) yield missing(at(), 'kv-offload-backend', `${DRAM_NEEDS_IT}: add it to the row.`)
    if (scenario['dram-utilization'] === undefined && !config['srt-recipe-dir'])
      yield missing(at(), 'dram-utilization', `${DRAM_NEEDS_IT}: add it to the scenario item.`)
  } else if (row['kv-offload-backend']) {
    const fix = say`Remove it, or set ${'kv-offloading: dram'}.`
    yield conflict(at('kv-offload-backend'), say`${'kv-offload-backend'} stands on a row that does not offload.`, fix)
  }
}

/** Names that a registry, a runner or a file system is asked for. */
const NAMES = ['image', 'model', 'model-prefix', 'precision', 'framework', 'runner', 'srt-recipe-dir'] as const

function* pastedInRow({ row }: WrittenRow, at: At): Generator<Finding> {
  for (const name of ['srt-recipe', 'eval-srt-recipe'] as const)
    yield* pastedFault(row[name], say`${name}`, () => at(name))
  for (const side of WORKERS) {
    yield* pastedFault(row[side]?.hardware, say`${'hardware'}`, () => at(side, 'hardware'))
    for (const [index, setting] of row[side]?.['additional-settings']?.entries() ?? []) {
      if (/^\W*(?:EVAL_)?CONFIG_FILE\W*=/.test(setting))
        yield* pastedFault(setting, 'The setting', () => at(side, 'additional-settings', index))
    }
  }
}

function* rowFaults(written: WrittenRow, config: WrittenConfig, at: At): Generator<Finding> {
  const { row } = written
  yield* pastedInRow(written, at)
  yield* concurrencyFaults(written, at)
  if (config.multinode) yield* workerFaults(written, config, at)
  yield* offloadFaults(written, config, at)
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
  const faultedFields = new Set(known.map(({ path }) => path.join()))
  for (const name of NAMES) if (!faultedFields.has(name)) yield* pastedFault(config[name], say`${name}`, () => at(name))
  for (const { shape, scenario, path } of distinctBy(rows, (row) => row.scenario))
    if (shape === 'video') yield* pastedFault(scenario.spec, say`${'spec'}`, () => at(...path.slice(0, -2), 'spec'))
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
  if (config.multinode && rows.some(({ shape }) => shape === 'video')) {
    const fix = say`Set ${'multinode: false'}, or move it to a key of its own.`
    yield conflict(at('scenarios', 'video-generation'), say`${'video-generation'} stands on a multi-node config.`, fix)
    return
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
