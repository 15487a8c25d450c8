// A row of results, as a job writes it or as it is published, turned into one form.

import { say } from '../findings/text.js'
import { lengthName } from '../keys/recipe.js'
import type { Fields } from '../values.js'
import { distinct, isMap, lookUp, valueAt } from '../values.js'
/** What a curve's points have in common. */
export interface CurveName {
  model: string
  hardware: string
  framework: string
  precision: string
  speculation: string
  disagg: boolean
  /** Such as `8k1k`, or `agentic`. */
  length: string
}

export interface Measurement {
  curve: CurveName
  /** Such as `tp8 ep8 dpa`, with `offload` where the KV cache is. */
  topology: string
  conc: number
  /** Tokens a second for each GPU. */
  throughput: number
  /** Tokens a second for each user. */
  interactivity: number
  date: number
}

const MODELS: Record<string, string> = { gptoss120b: 'gptoss' }
const FRAMEWORKS: Record<string, string> = { 'mori-sglang': 'sglang-disagg', 'mooncake-atom': 'atom-disagg' }
/** Outside these, a figure is no measurement, and would not print as a plain number. */
const [LEAST, MOST] = [1e-6, 1e12]

/** Reads the fields of one row, and notes those that it cannot use. */
class Row {
  readonly lacks: string[] = []

  constructor(private readonly fields: Fields) {}

  private at(name: string): unknown {
    const value = name.includes('.') ? valueAt(this.fields, ...name.split('.')) : lookUp(this.fields, name)
    return typeof value === 'string' ? value.trim().toLowerCase() || undefined : (value ?? undefined)
  }

  private lack<T>(name: string, standIn: T): T {
    this.lacks.push(name)
    return standIn
  }

  text(name: string, fallback?: string): string {
    const value = this.at(name) ?? fallback
    return typeof value === 'string' ? value : this.lack(name, '')
  }

  number(name: string, fallback?: number, least = LEAST): number {
    const value = this.at(name) ?? fallback
    const number = typeof value === 'string' || typeof value === 'number' ? Number(value) : Number.NaN
    return number >= least && number <= MOST ? number : this.lack(name, 1)
  }

  flag(name: string): boolean {
    const value = this.at(name) ?? false
    return value === true || value === 'true' || (value !== false && value !== 'false' && this.lack(name, false))
  }

  /** A pool that is not used may have zeros. */
  pool(prefix: string): string {
    const [tp, ep] = [this.number(`${prefix}tp`, undefined, prefix ? 0 : 1), this.number(`${prefix}ep`, 1, 0)]
    return `tp${tp}${ep > 1 ? ` ep${ep}` : ''}${this.flag(`${prefix}dp_attention`) ? ' dpa' : ''}`
  }
}

function topologyOf(row: Row, isPublished: boolean): string {
  if (row.flag('is_multinode'))
    return ['prefill', 'decode']
      .map((side) => `${side[0]}${row.number(`${side}_num_workers`, undefined, 0)}x${row.pool(`${side}_`)}`)
      .join(', ')
  return distinct(isPublished ? [row.pool('prefill_'), row.pool('decode_')] : [row.pool('')]).join(', ')
}

const FORMS = {
  job: {
    model: 'infmax_model_prefix',
    hardware: 'hw',
    speculation: 'spec_decoding',
    agentic: ['scenario_type', 'agentic-coding'],
    offloading: 'kv_offloading',
    figures: (row: Row, isAgentic: boolean) => ({
      throughput: row.number(isAgentic ? 'request_metrics.throughput.per_gpu.total_tput_tps' : 'tput_per_gpu'),
      interactivity: row.number(isAgentic ? 'request_metrics.latency.intvty.p90' : 'median_intvty'),
    }),
  },
  published: {
    model: 'model',
    hardware: 'hardware',
    speculation: 'spec_method',
    agentic: ['benchmark_type', 'agentic_traces'],
    offloading: 'offload_mode',
    figures: (row: Row, isAgentic: boolean) => ({
      throughput: row.number('metrics.tput_per_gpu'),
      interactivity: isAgentic ? 1 / row.number('metrics.p90_itl') : row.number('metrics.median_intvty'),
    }),
  },
} as const

/** A measurement, or words that follow "rows" and say why there is none. */
export function readRow(fields: unknown): Measurement | string {
  if (!isMap(fields)) return 'that are no JSON object'
  const successes = fields.num_requests_successful ?? valueAt(fields, 'metrics', 'num_requests_successful')
  if (successes === 0 || successes === '0') return 'in which no request succeeded'
  const isPublished = !('hw' in fields) && ('hardware' in fields || 'metrics' in fields)
  const [row, form] = [new Row(fields), FORMS[isPublished ? 'published' : 'job']]
  const isAgentic = row.text(form.agentic[0], '') === form.agentic[1]
  const [model, framework] = [row.text(form.model), row.text('framework')]
  const isOffloaded = !['none', 'off'].includes(row.text(form.offloading, 'none'))
  const measurement = {
    curve: {
      model: lookUp(MODELS, model) ?? model,
      hardware: row.text(form.hardware).replace(/^.*:/s, '').replace(/-.*/s, ''),
      framework: lookUp(FRAMEWORKS, framework) ?? framework,
      precision: row.text('precision'),
      speculation: row.text(form.speculation, 'none'),
      disagg: row.flag('disagg'),
      length: isAgentic ? 'agentic' : lengthName({ isl: row.number('isl'), osl: row.number('osl') }),
    },
    topology: topologyOf(row, isPublished) + (isOffloaded ? ' offload' : ''),
    conc: row.number('conc'),
    ...form.figures(row, isAgentic),
    date: typeof fields.date === 'string' ? Date.parse(fields.date) || 0 : 0,
  }
  return row.lacks.length > 0 ? say`that lack a usable ${row.lacks}` : measurement
}
