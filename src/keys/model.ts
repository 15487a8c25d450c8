// The types of a config key after validation, with defaults filled in and alternative spellings made uniform.
// A key's value is its config, and each item of a `search-space` list in it is a row. A row's shape, such as
// `single-node`, decides which fields it has. `Written` holds the types of the YAML itself, generated from the schema.

import type * as Written from '../generated/master.js'
import type { YamlContent } from '../yaml/parts.js'
import type { Layout } from './layout.js'
import type { ScenarioType, Shape } from './rows.js'

/** A pool of identical servers in a multi-node job, such as its `prefill`. */
export type Worker = Written.Worker & Required<Pick<Written.Worker, 'pp' | 'dcp-size' | 'pcp-size'>>

/** How one server spreads the model over its GPUs: `tp`, `ep` and so on. */
export type Parallelism = Omit<Worker, 'num-worker' | 'additional-settings' | 'hardware'>

export type ConfigFields = Pick<
  Written.Config,
  'image' | 'model' | 'model-prefix' | 'precision' | 'framework' | 'runner' | 'router' | 'kv-p2p-transfer' | 'disagg'
>

export const POWER_FLAGS = ['power', 'cpu-power', 'require-power'] as const

/** The fields that turn power measurement on. `power` is passed to the job unchecked, and may be a map. */
export type PowerFlags = { power?: unknown; 'cpu-power'?: boolean; 'require-power'?: boolean }

type CommonRowFields = Pick<Written.MultiNodeRow, 'router' | 'kv-p2p-transfer' | 'srt-recipe' | 'eval-srt-recipe'> &
  PowerFlags & {
    /** One of the schema's values, or one that the settings declare. */
    'spec-decoding': string
  }

/** The input and output sequence lengths, in tokens. */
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

/** The fields of a `video-generation` row. */
type Video = { spec: string; set: string; gpus: number; 'dp-attn': boolean }

type ShapeSpecificField = keyof (Parallelism & Lengths & Offload & Workers & Video)

/** The fields of other shapes are typed as absent, so that any row can be asked for them. */
type ShapeFields<T> = CommonRowFields & T & { [Name in Exclude<ShapeSpecificField, keyof T>]?: undefined }

/** For each shape, the job fields that come from a row and from the scenario around it, such as `isl`. */
export interface RowFieldsOf {
  'single-node': ShapeFields<Parallelism & Lengths>
  'multi-node': ShapeFields<Workers & Lengths>
  agentic: ShapeFields<Parallelism & Offload>
  'multi-node-agentic': ShapeFields<Workers & Offload>
  video: ShapeFields<Video>
}

export type RowFields = RowFieldsOf[Shape]

/** A row's `conc-list`, or its `conc-start` and `conc-end`. */
export type Concurrencies = number[] | { start: number; end: number }

export interface RowOf<S extends Shape> {
  shape: S
  type: ScenarioType
  fields: RowFieldsOf[S]
  concs: Concurrencies
  /** The share of a node's DRAM that an agentic job may offload to. */
  dramUtilization?: number
  /** Whether the YAML has one `worker` in place of `prefill` and `decode`. `fields` has those two either way. */
  hasSoleWorker: boolean
  /** Power flags written as false, which the recipe layout keeps out of `fields`. They still count for the fingerprint. */
  falseFlags?: PowerFlags
  /** Gives the file and line of the row, or of a field in it. */
  at: YamlContent['at']
}

export type Row = { [S in Shape]: RowOf<S> }[Shape]

export interface Config {
  key: string
  multinode: boolean
  /** The conventions by which the key becomes jobs: the script layout or the recipe layout. */
  layout: Layout
  /** The fields that all jobs of this key have. */
  fields: ConfigFields
  rows: Row[]
  /** Gives the file and line of the key, or of a field in it. */
  at: YamlContent['at']
}
