// Checks how the fields of one search-space row depend on each other and on the key.
// A schema cannot express these rules, or cannot explain them in helpful words.

import { type Finding, finding, type Place } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type * as Written from '../generated/master.js'
import { checkPastedCharacters } from '../project/pasted.js'
import type { YamlContent } from '../yaml/parts.js'
import { detectLayout } from './layout.js'
import { WORKER_ROLES, type WrittenConfig } from './rows.js'

/** Gives the place of a field of the row, or of the row itself. */
type Locate = YamlContent['at']

/** A row of any shape, which may lack any field. */
type AnyWrittenRow = Partial<Written.AgenticRow & Written.MultiNodeAgenticRow>

interface RowInScenario {
  scenario: Partial<Omit<Written.FixedScenario & Written.AgenticScenario & Written.VideoScenario, 'search-space'>>
  row: AnyWrittenRow
}

const CONCURRENCY_FORMS = say`Give either ${'conc-list'}, or ${'conc-start'} with ${'conc-end'}.`
const WORKER_FORMS = say`A multi-node row has ${'prefill'} and ${'decode'} or, without ${'disagg'}, ${'worker'}.`
const DRAM_NEEDS_IT = say`${'kv-offloading: dram'} needs it`

/** A worker's setting that names a recipe file, such as `CONFIG_FILE=a.yaml`, even with stray characters around it. */
const RECIPE_FILE_SETTING = /^\W*(?:EVAL_)?CONFIG_FILE\W*=/

function conflict(place: Place, message: string, fix: string): Finding {
  return finding('conflicting-fields', place, message, fix)
}

function missingField(place: Place, name: string, fix: string): Finding {
  return finding('missing-field', place, say`${name} is missing.`, fix)
}

/** Finds stray characters that copy and paste has left in the names of files and hardware. */
function* checkPastedNames(row: AnyWrittenRow, at: Locate): Generator<Finding> {
  for (const name of ['srt-recipe', 'eval-srt-recipe'] as const) {
    yield* checkPastedCharacters(row[name], say`${name}`, () => at(name))
  }
  for (const role of WORKER_ROLES) {
    yield* checkPastedCharacters(row[role]?.hardware, say`${'hardware'}`, () => at(role, 'hardware'))
    const settings = row[role]?.['additional-settings'] ?? []
    for (const [index, setting] of settings.entries()) {
      if (!RECIPE_FILE_SETTING.test(setting)) continue
      yield* checkPastedCharacters(setting, 'The setting', () => at(role, 'additional-settings', index))
    }
  }
}

function* checkConcurrencies(row: AnyWrittenRow, at: Locate): Generator<Finding> {
  const { 'conc-list': list, 'conc-start': start, 'conc-end': end } = row
  if (list) {
    if (start || end) {
      const rangeField = start ? 'conc-start' : 'conc-end'
      yield conflict(at(), say`${'conc-list'} cannot be combined with ${rangeField}.`, CONCURRENCY_FORMS)
    }
  } else if (!start && !end) {
    yield missingField(at(), 'conc-list', CONCURRENCY_FORMS)
  } else if (!start || !end) {
    yield missingField(at(), start ? 'conc-end' : 'conc-start', CONCURRENCY_FORMS)
  } else if (start > end) {
    yield conflict(at('conc-start'), say`${'conc-start'} (${start}) is above ${'conc-end'} (${end}).`, 'Swap them.')
  }
}

function* checkWorkers(row: AnyWrittenRow, config: WrittenConfig, at: Locate): Generator<Finding> {
  if (row.worker) {
    if (config.disagg || row.prefill || row.decode) {
      yield conflict(at('worker'), say`${'worker'} is not allowed on this row.`, WORKER_FORMS)
    } else if (!row['num-nodes'] && detectLayout(config).requiresNumNodes) {
      yield missingField(at(), 'num-nodes', say`Add it beside ${'worker'}.`)
    }
  } else if (!row.prefill || !row.decode) {
    yield missingField(at(), row.prefill ? 'decode' : 'prefill', WORKER_FORMS)
  } else if (row['num-nodes']) {
    yield conflict(at('num-nodes'), say`${'num-nodes'} needs ${'worker'}.`, WORKER_FORMS)
  } else if (Boolean(row.prefill.hardware) !== Boolean(row.decode.hardware)) {
    yield conflict(at(), say`Only one worker has ${'hardware'}.`, 'Set it on both, or on neither.')
  }
}

function* checkOffloading({ row, scenario }: RowInScenario, config: WrittenConfig, at: Locate): Generator<Finding> {
  if (row['kv-offloading'] === 'dram') {
    if (!row['kv-offload-backend']) {
      yield missingField(at(), 'kv-offload-backend', `${DRAM_NEEDS_IT}: add it to the row.`)
    }
    if (scenario['dram-utilization'] === undefined && detectLayout(config).requiresDramUtilization) {
      yield missingField(at(), 'dram-utilization', `${DRAM_NEEDS_IT}: add it to the scenario item.`)
    }
  } else if (row['kv-offload-backend']) {
    const fix = say`Remove it, or set ${'kv-offloading: dram'}.`
    yield conflict(at('kv-offload-backend'), say`${'kv-offload-backend'} is set on a row that does not offload.`, fix)
  }
}

function* checkDcpSize(sizes: { tp?: number; 'dcp-size'?: number }, at: Locate): Generator<Finding> {
  const { tp = 1, 'dcp-size': dcp = 1 } = sizes
  if (tp % dcp === 0) return
  yield conflict(at('dcp-size'), say`${'dcp-size'} (${dcp}) does not divide ${'tp'} (${tp}).`, 'Change one of them.')
}

/** All the errors of a row that has passed the schema. */
export function* checkRowRules(written: RowInScenario, config: WrittenConfig, at: Locate): Generator<Finding> {
  const { row } = written
  yield* checkPastedNames(row, at)
  yield* checkConcurrencies(row, at)
  if (config.multinode) yield* checkWorkers(row, config, at)
  yield* checkOffloading(written, config, at)
  yield* checkDcpSize(row, at)
  for (const role of WORKER_ROLES) {
    yield* checkDcpSize(row[role] ?? {}, (...steps) => at(role, ...steps))
  }
  for (const name of ['router', 'kv-p2p-transfer'] as const) {
    if (row[name] && config[name]) {
      yield conflict(at(name), say`${name} is on the config and on a row.`, 'Keep it in one of the two places.')
    }
  }
  if ((row['srt-recipe'] || row['eval-srt-recipe']) && !config['srt-recipe-dir']) {
    yield missingField(at(), 'srt-recipe-dir', 'This row names a recipe file: add its folder to the config.')
  }
}
