// Reads what a variant of a recipe file states: its image, sequence lengths, workers and GPUs. The result is the same
// for both schemas of recipe file (with `roles`, or with `resources` and `backend`) and for every inference engine.

import type { Parallelism } from '../keys/model.js'
import { countWorkerGpus, type Recipe } from '../keys/recipe.js'
import { asList, isMap, memoizeWeakly, valueAt } from '../values.js'
import { coerceQuotedScalar } from '../yaml/scalars.js'
import type { FieldPath } from '../yaml/values.js'
import { type EngineFacts, readEngineFacts } from './engine-flags.js'
import { type Fact, isBoolean, isCount, isText, readFact } from './recipe-fields.js'
import type { Variant } from './recipe-file.js'

/** The workers that do one kind of work. An `agg` (aggregated) worker does both prefill and decode. */
export interface Role extends EngineFacts {
  name: 'prefill' | 'decode' | 'agg'
  workers?: Fact<number>
  nodes?: Fact<number>
  /** The GPUs that the file requests from the cluster for one worker. */
  statedGpus?: Fact<number>
}

export interface RecipeFacts {
  /** `model.container`: the image to run, or an alias for one. */
  container?: Fact<string>
  /** `identity.container.image`: the image that the file says it was written for. */
  identityImage?: Fact<string>
  /** The concurrencies to benchmark. */
  concurrencies?: Fact<number[]>
  /** The input sequence length. */
  isl?: Fact<number>
  /** The output sequence length. */
  osl?: Fact<number>
  usesChatTemplate?: Fact<boolean>
  /** `benchmark.env.SERVED_MODEL_NAME`: the model name that the client asks for. */
  requestedModelName?: Fact<string>
  gpusPerNode?: number
  /** `spread_workers`: whether each worker gets a node to itself, even if several would fit on one. */
  spreadsWorkers?: Fact<boolean>
  /** Whether workers may spill over onto the nodes of another role. */
  sharesNodes: boolean
  roles: Role[]
}

const ROLE_NAMES = ['prefill', 'decode', 'agg'] as const
const ENGINES = ['vllm', 'sglang', 'trtllm'] as const

/** For the schema in which all about a role is under `roles.<name>`. */
function readRoleFromRoles(variant: Variant, name: Role['name']): Role | undefined {
  const values = variant.values()
  const role = valueAt(values, 'roles', name)
  if (!isMap(role)) return undefined
  const engine = [valueAt(role, 'engine'), valueAt(values, 'engine'), valueAt(values, 'engine', 'type')].find(isText)
  return {
    name,
    workers: readFact(variant, isCount, 'roles', name, 'workers'),
    nodes: readFact(variant, isCount, 'roles', name, 'nodes'),
    statedGpus: readFact(variant, isCount, 'roles', name, 'gpus'),
    ...readEngineFacts(variant, engine ?? '', ['roles', name, 'args']),
  }
}

/** For the schema in which a role's counts are under `resources`, and its flags under `backend.<engine>_config`. */
function readRoleFromResources(variant: Variant, name: Role['name']): Role | undefined {
  const section = name === 'agg' ? 'aggregated' : name
  const getFlagsPath = (engine: string): FieldPath => ['backend', `${engine}_config`, section]
  const engine = ENGINES.find((candidate) => isMap(valueAt(variant.values(), ...getFlagsPath(candidate))))
  const workers = readFact(variant, isCount, 'resources', `${name}_workers`)
  const hasRole = workers ? workers.value > 0 : engine !== undefined
  if (!hasRole) return undefined
  return {
    name,
    workers,
    nodes: readFact(variant, isCount, 'resources', `${name}_nodes`),
    statedGpus: readFact(variant, isCount, 'resources', `gpus_per_${name}`),
    ...(engine ? readEngineFacts(variant, engine, getFlagsPath(engine)) : { usesSpeculativeDecoding: false }),
  }
}

function readRoles(variant: Variant): Role[] {
  const readRole = isMap(valueAt(variant.values(), 'roles')) ? readRoleFromRoles : readRoleFromResources
  return ROLE_NAMES.map((name) => readRole(variant, name)).filter((role) => role !== undefined)
}

/** They may be written as `"8x32"`, `[8, 32]` or `8`. */
function readConcurrencies(variant: Variant): Fact<number[]> | undefined {
  const path = ['benchmark', 'concurrencies']
  const items = asList(valueAt(variant.values(), ...path))
  const concurrencies = items.flatMap((item) => (isText(item) ? item.split('x') : [item])).map(coerceQuotedScalar)
  if (concurrencies.length === 0 || !concurrencies.every(isCount)) return undefined
  return { value: concurrencies, name: 'concurrencies', at: () => variant.at(...path) }
}

/** All that the rules ask about a variant. A fact is left out if its field is missing or has the wrong type. */
export const readRecipeFacts = memoizeWeakly(
  (variant: Variant): RecipeFacts => ({
    container: readFact(variant, isText, 'model', 'container'),
    identityImage: readFact(variant, isText, 'identity', 'container', 'image'),
    concurrencies: readConcurrencies(variant),
    isl: readFact(variant, isCount, 'benchmark', 'isl'),
    osl: readFact(variant, isCount, 'benchmark', 'osl'),
    usesChatTemplate: readFact(variant, isBoolean, 'benchmark', 'use_chat_template'),
    requestedModelName: readFact(variant, isText, 'benchmark', 'env', 'SERVED_MODEL_NAME'),
    spreadsWorkers: readFact(variant, isBoolean, 'resources', 'spread_workers'),
    gpusPerNode: readFact(variant, isCount, 'resources', 'gpus_per_node')?.value,
    sharesNodes: ['backend', 'engine'].some(
      (section) => readFact(variant, isBoolean, section, 'allow_prefill_decode_colocation')?.value,
    ),
    roles: readRoles(variant),
  }),
)

/** One worker's GPUs: those that the file requests, or else those that its flags need. */
export const getRoleGpusPerWorker = ({ statedGpus, neededGpus }: Role): Fact<number> | undefined =>
  statedGpus ?? neededGpus

/**
 * What the config key's row says about the workers of a recipe file's role, so that the two can be compared.
 * `gpus` is for one worker. Undefined if the row has no such workers, or states its GPUs outright.
 */
export function findRowWorkers(
  { fields, config }: Recipe,
  { name }: Role,
): { workers: number; gpus: number; sizes: Partial<Parallelism> } | undefined {
  if (fields.gpus !== undefined) return undefined
  if (!fields.prefill && name !== 'agg') return undefined
  // A multi-node row describes aggregated workers under `prefill`, and a single-node row in its own fields.
  const worker = name === 'decode' ? fields.decode : fields.prefill
  const sizes = worker ?? fields
  return { workers: worker?.['num-worker'] ?? 1, gpus: countWorkerGpus(sizes, config), sizes }
}

/** Every value inside nested maps that is not a map itself, with its path. */
export function listLeafValues(value: unknown, path: FieldPath = []): [FieldPath, unknown][] {
  if (!isMap(value)) return [[path, value]]
  return Object.entries(value).flatMap(([name, inner]) => listLeafValues(inner, [...path, name]))
}
