// A key of any layout, as everything after reading knows it.

import type * as Written from '../generated/master.js'
import type { Content } from '../yaml/parts.js'
import type { Layout } from './layout.js'
import type { ScenarioType, Shape } from './rows.js'

export type Worker = Written.Worker & Required<Pick<Written.Worker, 'pp' | 'dcp-size' | 'pcp-size'>>
export type Parallelism = Omit<Worker, 'num-worker' | 'additional-settings' | 'hardware'>

export type ConfigFields = Pick<
  Written.Config,
  'image' | 'model' | 'model-prefix' | 'precision' | 'framework' | 'runner' | 'router' | 'kv-p2p-transfer' | 'disagg'
>

export type PowerFlags = { power?: unknown; 'cpu-power'?: boolean; 'require-power'?: boolean }

type AnyRow = Pick<Written.MultiNodeRow, 'router' | 'kv-p2p-transfer' | 'srt-recipe' | 'eval-srt-recipe'> &
  PowerFlags & { 'spec-decoding': Written.SpecDecoding }

export type Lengths = {
  isl: number
  osl: number
}

export type Offload = {
  'kv-offloading': Written.KvOffloading
  'kv-offload-backend'?: Written.KvOffloadBackend
}

export type Workers = {
  prefill: Worker
  decode: Worker
  /** A row's `num-nodes`. */
  'node-count'?: number
}

type Video = { spec: string; set: string; gpus: number; 'dp-attn': boolean }

type Particular = keyof (Parallelism & Lengths & Offload & Workers & Video)

/** The fields of other shapes are typed as absent, so that any row can be asked for them. */
type Only<T> = AnyRow & T & { [Name in Exclude<Particular, keyof T>]?: undefined }

/** What a row and its scenario item give a job, with defaults filled in. */
export interface RowFieldsOf {
  'single-node': Only<Parallelism & Lengths>
  'multi-node': Only<Workers & Lengths>
  agentic: Only<Parallelism & Offload>
  'multi-node-agentic': Only<Workers & Offload>
  video: Only<Video>
}

export type RowFields = RowFieldsOf[Shape]

export type Concurrencies = number[] | { start: number; end: number }

export interface RowOf<S extends Shape> {
  shape: S
  type: ScenarioType
  fields: RowFieldsOf[S]
  concs: Concurrencies
  dramUtilization?: number
  /** Whether its `prefill` and `decode` were written as one `worker`. */
  hasOneWorker: boolean
  /** Flags that it spells out as false: no job has them, and its fingerprint does. */
  falseFlags?: PowerFlags
  at: Content['at']
}

export type Row = { [S in Shape]: RowOf<S> }[Shape]

export interface Config {
  key: string
  multinode: boolean
  layout: Layout
  /** What the config gives each of its jobs. */
  fields: ConfigFields
  rows: Row[]
  at: Content['at']
}
