import { canonicalJson, type Fields, isMap, sha256, sum } from '../values.js'
import type { Config, ConfigFields, Lengths, Parallelism, Row, RowFieldsOf } from './model.js'
import { type Shape, TYPE_OF } from './rows.js'

type Fixed = {
  'max-model-len': number
  'run-eval': boolean
}

type Agentic = {
  'scenario-type': 'agentic-coding'
  duration: number
  /** Absent where a later row offloads and states no share. */
  'total-cpu-dram-gb'?: number
}

type Video = { 'scenario-type': 'video-generation'; 'run-eval': boolean }

/** A job without `conc` and `exp-name`. */
export interface RecipeFieldsOf {
  'single-node': ConfigFields & RowFieldsOf['single-node'] & Fixed
  'multi-node': ConfigFields & RowFieldsOf['multi-node'] & Fixed
  agentic: ConfigFields & RowFieldsOf['agentic'] & Agentic
  'multi-node-agentic': ConfigFields & RowFieldsOf['multi-node-agentic'] & Agentic
  video: ConfigFields & RowFieldsOf['video'] & Video
}

export type RecipeFields = RecipeFieldsOf[Shape]

export interface RecipeOf<S extends Shape> {
  shape: S
  config: Config
  row: Row
  fields: RecipeFieldsOf[S]
  concs: number[]
  /** In the job, and no part of its recipe. */
  decodeDram?: number
}

/** What one row means: a recipe and the concurrencies that it runs at. */
export type Recipe = { [S in Shape]: RecipeOf<S> }[Shape]

const fingerprints = new WeakMap<RecipeFields, string>()
const ids = new WeakMap<RecipeFields, string>()

function hashOnce(known: WeakMap<RecipeFields, string>, fields: RecipeFields, hashed: () => object): string {
  const hash = known.get(fields) ?? sha256(canonicalJson(hashed()))
  known.set(fields, hash)
  return hash
}

/** Stored results are keyed on this, so it must never change. */
export const fingerprint = ({ fields, row }: Recipe): string =>
  hashOnce(fingerprints, fields, () => (row.falseFlags ? { ...fields, ...row.falseFlags } : fields))

/** A job, recipe or worker without the fields that only spell out what holds anyway. */
export function withoutDefaults(fields: Fields): Fields {
  const isDefault = (name: string, value: unknown): boolean => {
    if (name === 'additional-settings') return Array.isArray(value) && value.length === 0
    if (name === 'gpus-per-worker')
      return value === sizeIn(fields, 'tp') * sizeIn(fields, 'pp') * sizeIn(fields, 'pcp-size')
    return name === 'dwdp-size'
      ? value === 1
      : value === false && ['power', 'cpu-power', 'require-power'].includes(name)
  }
  const kept = Object.entries(fields).filter(([name, value]) => !isDefault(name, value))
  const isWorker = (name: string): boolean => name === 'prefill' || name === 'decode'
  return Object.fromEntries(
    kept.map(([name, value]) => [name, isWorker(name) && isMap(value) ? withoutDefaults(value) : value]),
  )
}

/** A size of a job or worker that may be of any type. */
export function sizeIn(fields: Fields, name: string, fallback = 1): number {
  const size = fields[name]
  return typeof size === 'number' ? size : fallback
}

/** The same for two recipes exactly if they run the same. Their fingerprints may still differ, by a spelled-out default. */
export const recipeId = ({ fields }: Recipe): string => hashOnce(ids, fields, () => withoutDefaults(fields))

/** What evals and trimming take for one recipe. The August generator tells even a spelled-out default apart. */
export const groupId = (recipe: Recipe): string =>
  recipe.config.layout.separatesSpelledOutDefaults ? fingerprint(recipe) : recipeId(recipe)

export const isAgentic = ({ row }: Recipe): boolean => row.type === 'agentic-coding'

export function lengthName({ isl, osl }: Partial<Lengths>): string {
  if (osl === 1024 && (isl === 1024 || isl === 8192)) return `${isl / 1024}k1k`
  return `${isl}_${osl}`
}

/** `agentic`, `video`, or the length name. */
export function bucketOf({ shape, fields }: { shape: Shape; fields: Partial<Lengths> }): string {
  if (TYPE_OF[shape] === 'fixed-seq-len') return lengthName(fields)
  return shape === 'video' ? shape : 'agentic'
}

export const replicaGpus = ({ tp = 0, pp = 1, 'pcp-size': pcp = 1 }: Partial<Parallelism>): number => tp * pp * pcp

export const dwdpOf = (worker: Partial<Parallelism>, { layout, multinode }: Config): number =>
  (layout.appliesDwdp && multinode && worker['dwdp-size']) || 1

export const workerGpus = (worker: Partial<Parallelism>, config: Config): number =>
  replicaGpus(worker) * dwdpOf(worker, config)

export function gpusOf({ shape, fields, config }: Recipe): number {
  if (shape === 'video') return fields.gpus
  if (!fields.prefill) return replicaGpus(fields)
  return sum([fields.prefill, fields.decode].map((worker) => worker['num-worker'] * workerGpus(worker, config)))
}
