// A recipe is all that a job runs with, apart from its concurrency. Each search-space row gives one recipe.
// This file defines it, with the hashes that identify it and the facts that follow from its fields.

import { canonicalJson, type Fields, isMap, sha256, sum } from '../values.js'
import {
  type Config,
  type ConfigFields,
  type Lengths,
  type Parallelism,
  POWER_FLAGS,
  type Row,
  type RowFieldsOf,
} from './model.js'
import { SCENARIO_TYPE_OF_SHAPE, type Shape } from './rows.js'

type FixedLengthFields = {
  'max-model-len': number
  'run-eval': boolean
}

type AgenticFields = {
  'scenario-type': 'agentic-coding'
  duration: number
  /** Absent where a row offloads and has no `dram-utilization`. */
  'total-cpu-dram-gb'?: number
}

type VideoFields = { 'scenario-type': 'video-generation'; 'run-eval': boolean }

/** By shape, the fields of a job without `conc` and `exp-name`. */
export interface RecipeFieldsOf {
  'single-node': ConfigFields & RowFieldsOf['single-node'] & FixedLengthFields
  'multi-node': ConfigFields & RowFieldsOf['multi-node'] & FixedLengthFields
  agentic: ConfigFields & RowFieldsOf['agentic'] & AgenticFields
  'multi-node-agentic': ConfigFields & RowFieldsOf['multi-node-agentic'] & AgenticFields
  video: ConfigFields & RowFieldsOf['video'] & VideoFields
}

export type RecipeFields = RecipeFieldsOf[Shape]

export interface RecipeOf<S extends Shape> {
  shape: S
  config: Config
  row: Row
  fields: RecipeFieldsOf[S]
  concs: number[]
  /** The job's `decode-cpu-dram-gb`. It is kept out of `fields`, because the fingerprint must not include it. */
  decodeDramGigabytes?: number
}

/** What one row means: a recipe and the concurrencies that it runs at. */
export type Recipe = { [S in Shape]: RecipeOf<S> }[Shape]

// Hashing is slow and a recipe is hashed often. The caches go by `fields`, which all copies of a recipe share.
const fingerprintCache = new WeakMap<RecipeFields, string>()
const idCache = new WeakMap<RecipeFields, string>()

function hashOnce(cache: WeakMap<RecipeFields, string>, fields: RecipeFields, valueToHash: () => object): string {
  const hash = cache.get(fields) ?? sha256(canonicalJson(valueToHash()))
  cache.set(fields, hash)
  return hash
}

/** A job's `recipe-fingerprint`. Stored results are keyed on it, so it must never change. */
export function fingerprint({ fields, row }: Recipe): string {
  return hashOnce(fingerprintCache, fields, () => (row.falseFlags ? { ...fields, ...row.falseFlags } : fields))
}

/** Reads a size, such as `tp`, from a job or worker whose values may be of any type. */
export function readSizeField(fields: Fields, name: string, fallback = 1): number {
  const size = fields[name]
  return typeof size === 'number' ? size : fallback
}

function isSpelledOutDefault(fields: Fields, name: string): boolean {
  const value = fields[name]
  switch (name) {
    case 'additional-settings':
      return Array.isArray(value) && value.length === 0
    case 'gpus-per-worker':
      return value === readSizeField(fields, 'tp') * readSizeField(fields, 'pp') * readSizeField(fields, 'pcp-size')
    case 'dwdp-size':
      return value === 1
    default:
      return value === false && POWER_FLAGS.some((flag) => flag === name)
  }
}

/** A job, recipe or worker without the fields that only spell out a default, such as `dwdp-size: 1`. */
export function omitSpelledOutDefaults(fields: Fields): Fields {
  const kept = Object.fromEntries(Object.entries(fields).filter(([name]) => !isSpelledOutDefault(fields, name)))
  if (isMap(kept.prefill)) kept.prefill = omitSpelledOutDefaults(kept.prefill)
  if (isMap(kept.decode)) kept.decode = omitSpelledOutDefaults(kept.decode)
  return kept
}

/** Equal for two recipes exactly if they run the same. Their fingerprints may still differ, by a spelled-out default. */
export const recipeId = ({ fields }: Recipe): string => hashOnce(idCache, fields, () => omitSpelledOutDefaults(fields))

/** Equal for the rows that count as one recipe when evals are chosen and concurrencies are trimmed. */
export function recipeGroupId(recipe: Recipe): string {
  return recipe.config.layout.separatesSpelledOutDefaults ? fingerprint(recipe) : recipeId(recipe)
}

export const isAgentic = ({ row }: Recipe): boolean => row.type === 'agentic-coding'

/** Names the input and output lengths: `1k1k`, `8k1k`, or for any others such as `2048_512`. */
export function lengthName({ isl, osl }: Partial<Lengths>): string {
  if (osl === 1024 && (isl === 1024 || isl === 8192)) return `${isl / 1024}k1k`
  return `${isl}_${osl}`
}

/** The bucket is the list of the job matrix that a benchmark goes to: `agentic`, `video`, or its length name. */
export function getBucketName({ shape, fields }: { shape: Shape; fields: Partial<Lengths> }): string {
  if (SCENARIO_TYPE_OF_SHAPE[shape] === 'fixed-seq-len') return lengthName(fields)
  return shape === 'video' ? 'video' : 'agentic'
}

/** The GPUs of one copy of the model. */
export const countGpusPerReplica = ({ tp = 0, pp = 1, 'pcp-size': pcp = 1 }: Partial<Parallelism>): number =>
  tp * pp * pcp

/** A worker's `dwdp-size` where it takes effect, and 1 elsewhere. */
export function effectiveDwdpSize(worker: Partial<Parallelism>, config: Config): number {
  if (!config.layout.appliesDwdp || !config.multinode) return 1
  return worker['dwdp-size'] ?? 1
}

/** The GPUs of one worker. */
export function countWorkerGpus(worker: Partial<Parallelism>, config: Config): number {
  return countGpusPerReplica(worker) * effectiveDwdpSize(worker, config)
}

/** The GPUs of one job of this recipe, going by its row alone. A recipe file may state another number. */
export function countRecipeGpus({ shape, fields, config }: Recipe): number {
  if (shape === 'video') return fields.gpus
  if (!fields.prefill) return countGpusPerReplica(fields)
  return sum([fields.prefill, fields.decode].map((worker) => worker['num-worker'] * countWorkerGpus(worker, config)))
}

export const isLabelledSpeculative = ({ fields }: Recipe): boolean => fields['spec-decoding'] !== 'none'

/** The `additional-settings` of a row's workers, prefill first. */
export const listAdditionalSettings = ({ prefill, decode }: RecipeFields): string[] =>
  [prefill, decode].flatMap((worker) => worker?.['additional-settings'] ?? [])
