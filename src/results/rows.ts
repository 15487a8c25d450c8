// Turns one row of a result file into a measurement or an eval score. A row comes in one of two forms: as a job
// writes it, or as the dashboard publishes it.

import { clip, say } from '../findings/text.js'
import { type Curve, getCurve, normalizeSetup, type Setup } from '../keys/curve.js'
import { lengthName } from '../keys/recipe.js'
import { distinct, isMap } from '../values.js'
import { FieldReader } from './field-reader.js'
import { describeTopology } from './topology.js'

/** One benchmarked point of a curve. */
export interface Measurement {
  kind: 'measurement'
  curve: Curve
  /** All that tells the point from the others of its curve, but for `conc`: such as `tp8 ep8 offload mtp`. */
  topology: string
  conc: number
  /** Tokens per second per GPU. */
  throughput: number
  /** Tokens per second per user. */
  interactivity: number
  /** The job's `recipe-fingerprint`. */
  fingerprint?: string
  image?: string
  /** When it was published, in milliseconds since 1970, or 0 if the row does not say. */
  date: number
}

/** The accuracy of one server on one task. */
export interface EvalScore {
  kind: 'eval'
  setup: Setup & { speculation: string }
  task: string
  conc?: number
  score: number
  standardError: number
  date: number
}

export interface SkippedRow {
  kind: 'skipped'
  /** Safe words that can follow both "1 row" and "2 rows", such as "in which no request succeeded". */
  reason: string
  /** True for the row of a job that went wrong, and not for other JSON that lies beside the results. */
  hasFailed?: boolean
}

/** Where one form keeps the values that the other names differently. */
interface RowForm {
  isPublished: boolean
  model: string
  evalModel: string
  hardware: string
  speculation: string
  offloading: string
  isAgentic(row: FieldReader): boolean
  readThroughput(row: FieldReader, isAgentic: boolean): number
  readAgenticInteractivity(row: FieldReader): number
  /** What the names of the other figures start with. */
  figurePrefix: string
}

const JOB_FORM: RowForm = {
  isPublished: false,
  model: 'infmax_model_prefix',
  evalModel: 'model_prefix',
  hardware: 'hw',
  speculation: 'spec_decoding',
  offloading: 'kv_offloading',
  isAgentic: (row) => row.word('scenario_type', '') === 'agentic-coding',
  readThroughput: (row, isAgentic) =>
    row.number(isAgentic ? 'request_metrics.throughput.per_gpu.total_tput_tps' : 'tput_per_gpu'),
  readAgenticInteractivity(row) {
    // The dashboard prefers the latency over the full response, which older jobs did not record.
    const latency = row.optionalNumber('request_metrics.latency.full_response_itl.p90')
    return latency === undefined ? row.number('request_metrics.latency.intvty.p90') : 1 / latency
  },
  figurePrefix: '',
}

const PUBLISHED_FORM: RowForm = {
  isPublished: true,
  model: 'model',
  evalModel: 'model',
  hardware: 'hardware',
  speculation: 'spec_method',
  offloading: 'offload_mode',
  isAgentic: (row) => row.word('benchmark_type', '') === 'agentic_traces',
  readThroughput: (row) => row.number('metrics.tput_per_gpu'),
  readAgenticInteractivity: (row) => 1 / row.number('metrics.p90_itl'),
  figurePrefix: 'metrics.',
}

/** A server that fails requests answers the rest sooner, so past this share a row would look faster than it is. */
const MAX_FAILED_SHARE = 0.1
const MAX_SPECULATION_LENGTH = 40

/** Why the row's figures cannot be trusted, if its benchmark failed. */
function findFailure(row: FieldReader, form: RowForm): string | undefined {
  if (row.optionalText('benchmark_outcome.status')?.toLowerCase() === 'failed') return 'whose benchmark failed'
  const successFields = ['num_requests_successful', `${form.figurePrefix}num_requests_successful`]
  if (successFields.some((name) => row.optionalNumber(name, 0) === 0)) return 'in which no request succeeded'
  const failed = row.optionalNumber('request_accounting.records_error_dropped') ?? 0
  const total = row.optionalNumber('request_accounting.records_total') ?? Infinity
  return failed / total > MAX_FAILED_SHARE ? 'in which over a tenth of the requests failed' : undefined
}

function readSetup(row: FieldReader, form: RowForm, modelField: string): Setup {
  return {
    model: row.word(modelField),
    hardware: row.word(form.hardware),
    framework: row.word('framework'),
    precision: row.word('precision'),
  }
}

function readMeasurement(row: FieldReader, form: RowForm): Measurement {
  const setup = readSetup(row, form, form.model)
  const isAgentic = form.isAgentic(row)
  const length = isAgentic ? 'agentic' : lengthName({ isl: row.number('isl'), osl: row.number('osl') })
  const speculation = row.word(form.speculation, 'none')
  const disagg = row.flag('disagg')

  const words = [describeTopology(row, form.isPublished)]
  if (!['none', 'off'].includes(row.word(form.offloading, 'none'))) words.push('offload')
  // These two belong to the curve, except on an agentic one.
  if (isAgentic && speculation !== 'none') words.push(clip(speculation, MAX_SPECULATION_LENGTH))
  if (isAgentic && disagg) words.push('disagg')

  return {
    kind: 'measurement',
    curve: getCurve({ ...setup, length, speculation, disagg }),
    topology: words.join(' '),
    conc: row.number('conc'),
    throughput: form.readThroughput(row, isAgentic),
    interactivity: isAgentic ? form.readAgenticInteractivity(row) : row.number(`${form.figurePrefix}median_intvty`),
    fingerprint: row.optionalText('recipe_fingerprint'),
    image: row.optionalText('image'),
    date: row.date(),
  }
}

/** For a row that states none: the standard error of a share of `n_eff` answers, or 0 if that is unknown too. */
function estimateStandardError(score: number, answerCount: number | undefined): number {
  return answerCount === undefined || score > 1 ? 0 : Math.sqrt((score * (1 - score)) / answerCount)
}

function readEvalScore(row: FieldReader, form: RowForm): EvalScore {
  const setup = normalizeSetup(readSetup(row, form, form.evalModel))
  // The dashboard has `score` alone for a task that is not graded by exact match.
  const publishedField = row.has('metrics.score') && !row.has('metrics.em_strict') ? 'score' : 'em_strict'
  const scoreField = form.isPublished ? `metrics.${publishedField}` : 'score'
  const score = row.number(scoreField, 0)
  const answerCount = row.optionalNumber(`${form.figurePrefix}n_eff`)
  return {
    kind: 'eval',
    setup: { ...setup, speculation: row.word(form.speculation, 'none') },
    task: row.word('task'),
    conc: row.optionalNumber('conc'),
    score,
    standardError: row.optionalNumber(`${scoreField}_se`, 0) ?? estimateStandardError(score, answerCount),
    date: row.date(),
  }
}

export function readRow(fields: unknown): Measurement | EvalScore | SkippedRow {
  if (!isMap(fields)) return { kind: 'skipped', reason: 'in another form than a JSON object' }
  const isPublished = !('hw' in fields) && ('hardware' in fields || 'metrics' in fields)
  const form = isPublished ? PUBLISHED_FORM : JOB_FORM
  const row = new FieldReader(fields)

  const failure = findFailure(row, form)
  if (failure) return { kind: 'skipped', reason: failure, hasFailed: true }
  const result = row.has('task') ? readEvalScore(row, form) : readMeasurement(row, form)
  if (row.unusableFields.length === 0) return result
  return { kind: 'skipped', reason: say`without a usable ${distinct(row.unusableFields)}`, hasFailed: 'hw' in fields }
}
