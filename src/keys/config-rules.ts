// Checks how the top-level fields of a key depend on each other, and has each row checked.
// A schema cannot express these rules, or cannot explain them in helpful words.

import { type Finding, finding } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { checkPastedCharacters } from '../project/pasted.js'
import type { FieldFinding } from '../project/schema.js'
import { distinctBy, isMap } from '../values.js'
import type { YamlContent } from '../yaml/parts.js'
import type { FieldPath } from '../yaml/values.js'
import { checkRowRules } from './row-rules.js'
import { listWrittenRows, SCENARIO_TYPE_OF_SHAPE, WORKER_ROLES, type WrittenConfig, type WrittenRow } from './rows.js'

/** Their values are looked up in a registry, on a runner or in a file system, so a stray character breaks the job. */
const NAME_FIELDS = ['image', 'model', 'model-prefix', 'precision', 'framework', 'runner', 'srt-recipe-dir'] as const

/** A runner that names a cluster, such as `cluster:h200-dgx`. */
const CLUSTER_RUNNER = /^cluster:./

function* checkPastedNames(
  config: WrittenConfig,
  rows: WrittenRow[],
  schemaErrors: FieldFinding[],
  { at }: YamlContent,
): Generator<Finding> {
  const invalidFields = new Set(schemaErrors.map(({ path }) => path.join()))
  for (const name of NAME_FIELDS) {
    if (!invalidFields.has(name)) yield* checkPastedCharacters(config[name], say`${name}`, () => at(name))
  }
  for (const { shape, scenario, path } of distinctBy(rows, (row) => row.scenario)) {
    const itemPath = path.slice(0, -2)
    if (shape === 'video') yield* checkPastedCharacters(scenario.spec, say`${'spec'}`, () => at(...itemPath, 'spec'))
  }
}

function* checkConflictingFields(config: WrittenConfig, { at }: YamlContent): Generator<Finding> {
  for (const name of ['disagg', 'kv-p2p-transfer'] as const) {
    if (config[name] && !config.multinode) {
      const fix = say`Set ${'multinode: true'}, or remove it.`
      yield finding('conflicting-fields', at(name), say`${name} is set on a single-node config.`, fix)
    }
  }
  if (config.scenarios && config['seq-len-configs']) {
    const message = say`${'seq-len-configs'} cannot be combined with ${'scenarios'}.`
    const fix = say`Move its items to ${'scenarios.fixed-seq-len'}.`
    yield finding('conflicting-fields', at('seq-len-configs'), message, fix)
  }
}

function* checkAgenticRunner({ runner }: WrittenConfig, rows: WrittenRow[], { at }: YamlContent): Generator<Finding> {
  const hasAgenticRows = rows.some(({ shape }) => SCENARIO_TYPE_OF_SHAPE[shape] === 'agentic-coding')
  if (hasAgenticRows && typeof runner === 'string' && !CLUSTER_RUNNER.test(runner)) {
    const fix = say`Use a runner of the form ${'cluster:<name>'}.`
    yield finding('conflicting-fields', at('runner'), say`An agentic config cannot run on ${runner}.`, fix)
  }
}

/** A wrong `multinode` makes every field of every row wrong, because the two kinds of row share few fields. */
function checkRowsFitMultinode(config: WrittenConfig, { at }: YamlContent): Finding | undefined {
  if (!isMap(config as unknown) || typeof config.multinode !== 'boolean') return undefined
  const rows = listWrittenRows(config).map(({ row }) => row)
  const hasWorkers = (row: object): boolean => WORKER_ROLES.some((role) => role in row)
  const isOfOtherKind = (row: object): boolean =>
    config.multinode ? 'tp' in row && !hasWorkers(row) : hasWorkers(row) && !('tp' in row)
  if (rows.length === 0 || !rows.every(isOfOtherKind)) return undefined
  const rowKind = config.multinode ? say`${'tp'} and no workers` : 'workers'
  const message = `${say`${'multinode'} is ${String(config.multinode)}`}, and every row has ${rowKind}.`
  const otherWay = config.multinode ? say`${'prefill'} and ${'decode'}` : say`${'tp'} in place of its workers`
  const fix = `${say`Set ${`multinode: ${!config.multinode}`}`}, or give each row ${otherWay}.`
  return finding('conflicting-fields', at('multinode'), message, fix)
}

/** The one error from which a key's other errors follow, if there is one. It is reported in their place. */
export function findRootCause(
  config: WrittenConfig,
  schemaErrors: FieldFinding[],
  content: YamlContent,
): Finding | undefined {
  const oldLayout = schemaErrors.find((error) => error.finding.rule === 'unsupported-layout')
  if (oldLayout) return oldLayout.finding
  return schemaErrors.length > 0 ? checkRowsFitMultinode(config, content) : undefined
}

/** Cuts the path of a field to that of its row, which ends in `search-space` and an index. */
const pathOfRow = (path: FieldPath): FieldPath => path.slice(0, path.indexOf('search-space') + 2)

/**
 * The errors of a key beyond `schemaErrors`. The key may have any value, whatever its type says.
 * Fields and rows that failed the schema are skipped, since a second error would only repeat the first.
 */
export function* checkConfigRules(
  config: WrittenConfig,
  schemaErrors: FieldFinding[],
  content: YamlContent,
): Generator<Finding> {
  if (!isMap(config as unknown) || typeof config.multinode !== 'boolean') return
  const rows = listWrittenRows(config)
  yield* checkPastedNames(config, rows, schemaErrors, content)
  yield* checkConflictingFields(config, content)
  if (rows.length === 0 && schemaErrors.length === 0) {
    const fix = say`Add a ${'fixed-seq-len'} or ${'agentic-coding'} item under ${'scenarios'}.`
    yield finding('missing-field', content.at('scenarios'), 'The key has no scenario.', fix)
  }
  if (config.multinode && rows.some(({ shape }) => shape === 'video')) {
    const message = say`${'video-generation'} is not allowed on a multi-node config.`
    const fix = say`Set ${'multinode: false'}, or move it to a key of its own.`
    yield finding('conflicting-fields', content.at('scenarios', 'video-generation'), message, fix)
    // The row rules would go on to ask each video row for workers.
    return
  }
  yield* checkAgenticRunner(config, rows, content)

  const invalidRows = new Set(schemaErrors.map(({ path }) => pathOfRow(path).join()))
  for (const row of rows) {
    if (invalidRows.has(row.path.join())) continue
    yield* checkRowRules(row, config, (...steps) => content.at(...row.path, ...steps))
  }
}
