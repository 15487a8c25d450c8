// Reads what a variant of a recipe file states: its image, sequence lengths, workers and GPUs. The result is the same
// for both schemas of recipe file (with `roles`, or with `resources` and `backend`) and for every inference engine.

import type { Place } from '../findings/finding.js'
import type { Parallelism } from '../keys/model.js'
import { countWorkerGpus, type Recipe } from '../keys/recipe.js'
import { asList, isMap, memoizeWeakly, valueAt } from '../values.js'
import { coerceQuotedScalar } from '../yaml/scalars.js'
import type { FieldPath } from '../yaml/values.js'
import type { Variant } from './recipe-file.js'

/** A value from a recipe file, with the field that a finding about it should point to. */
export interface Fact<T> {
  value: T
  /** The field's name, as the file spells it. */
  name: string
  at(): Place
}

/** The workers that do one kind of work. An `agg` (aggregated) worker does both prefill and decode. */
export interface Role {
  name: 'prefill' | 'decode' | 'agg'
  workers?: Fact<number>
  nodes?: Fact<number>
  /** The GPUs that the file requests from the cluster for one worker. */
  statedGpus?: Fact<number>
  /** The GPUs that one worker needs, going by its engine's flags. */
  neededGpus?: Fact<number>
  /** The tensor-parallel size. */
  tp?: Fact<number>
  /** The expert-parallel size. */
  ep?: Fact<number>
  /** Whether attention is data-parallel. */
  dpAttn?: Fact<boolean>
  contextLength?: Fact<number>
  /** The model names that the server answers to. */
  servedModelNames?: Fact<string[]>
  /** The connector or flag, by name, that keeps KV cache outside the GPUs. */
  offloading?: Fact<string>
  /** Whether the engine's flags turn on speculative decoding. */
  usesSpeculativeDecoding: boolean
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

type TypeGuard<T> = (value: unknown) => value is T

/** How one worker splits the model over its GPUs. */
type ModelSplit = Pick<Role, 'neededGpus' | 'ep' | 'dpAttn'>

const ROLE_NAMES = ['prefill', 'decode', 'agg'] as const
const ENGINES = ['vllm', 'sglang', 'trtllm'] as const
/** `speculative-config` (vLLM, TensorRT-LLM) or `speculative-algorithm` (SGLang). */
const SPECULATION_FLAG = /^speculative-(?:config|algo)/

/** A connector that stores KV cache, such as `MooncakeStoreConnector`. Others only move it between workers. */
const STORING_CONNECTOR = /\w{0,40}(?:Store|Offload|LMCache)\w{0,40}Connector\w{0,10}/
/** Flags of SGLang and vLLM that turn on a cache in host memory, or give its size. */
const HOST_CACHE_FLAGS = ['enable-hierarchical-cache', 'enable-lmcache', 'kv-offloading-size']

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && Number(value) >= 0
const isText = (value: unknown): value is string => typeof value === 'string'
const isBoolean = (value: unknown): value is boolean => typeof value === 'boolean'
const isPresent = (value: unknown): value is unknown => value !== undefined && value !== null

/** The value at a path, if it has the right type. A quoted number or boolean, such as `"8"`, is accepted. */
function readFact<T>(variant: Variant, hasType: TypeGuard<T>, ...path: FieldPath): Fact<T> | undefined {
  const written = valueAt(variant.values(), ...path)
  const value = hasType(written) ? written : coerceQuotedScalar(written)
  if (!hasType(value)) return undefined
  return { value, name: String(path.at(-1)), at: () => variant.at(...path) }
}

/** The flags that a role passes to its engine. `--tp-size`, `tp-size` and `tp_size` are all the flag `tp-size`. */
class EngineFlags {
  /** For each flag, its name as the file spells it. */
  private readonly spellings = new Map<string, string>()

  constructor(
    private readonly variant: Variant,
    private readonly path: FieldPath,
  ) {
    const flags = valueAt(variant.values(), ...path)
    for (const spelling of Object.keys(isMap(flags) ? flags : {})) {
      this.spellings.set(spelling.replace(/^-+/, '').replaceAll('_', '-'), spelling)
    }
  }

  /** The first of these flags that the role has. */
  read<T>(hasType: TypeGuard<T>, ...names: string[]): Fact<T> | undefined {
    const spelling = names.map((name) => this.spellings.get(name)).find(Boolean)
    return spelling === undefined ? undefined : readFact(this.variant, hasType, ...this.path, spelling)
  }

  /** A parallel size under any of its names, such as `tensor-parallel-size`, `tp-size` or `tp`. */
  readSize(longName: string, shortName: string): Fact<number> | undefined {
    return this.read(isCount, `${longName}-parallel-size`, `${shortName}-size`, shortName)
  }

  /** The flags inside a flag whose value is a map, such as TensorRT-LLM's `kv_cache_config`. */
  getSection(name: string): EngineFlags {
    return new EngineFlags(this.variant, [...this.path, this.spellings.get(name) ?? name])
  }

  enablesSpeculation(): boolean {
    return [...this.spellings].some(
      ([name, spelling]) => SPECULATION_FLAG.test(name) && valueAt(this.variant.values(), ...this.path, spelling),
    )
  }
}

/** Applies the engine's own arithmetic to its flags. Empty for an unknown engine, or if no flag splits the model. */
function readModelSplit(engine: string, flags: EngineFlags): ModelSplit {
  const tpFlag = flags.readSize('tensor', 'tp')
  const dpFlag = flags.readSize('data', 'dp')
  const mainFlag = tpFlag ?? dpFlag
  if (!mainFlag) return {}
  const tp = tpFlag?.value ?? 1
  const dp = dpFlag?.value ?? 1
  const pp = flags.readSize('pipeline', 'pp')?.value ?? 1
  // A computed value has no field of its own, so it points to the flag that it mostly comes from.
  const computed = <T>(value: T, source: Fact<unknown> = mainFlag): Fact<T> => ({ ...source, value })

  switch (engine) {
    case 'vllm': {
      const expertParallel = flags.read(isBoolean, 'enable-expert-parallel')
      const pcp = flags.readSize('prefill-context', 'pcp')?.value ?? 1
      return {
        neededGpus: computed(tp * dp * pp * pcp),
        ep: computed(expertParallel?.value ? tp * dp : 1, expertParallel),
        dpAttn: computed(dp > 1, dpFlag),
      }
    }
    case 'sglang': {
      const dpAttention = flags.read(isBoolean, 'enable-dp-attention')
      const allToAll = flags.read(isText, 'moe-a2a-backend')
      // An all-to-all backend spreads the experts over the whole tensor-parallel group.
      const hasAllToAll = allToAll !== undefined && allToAll.value !== 'none'
      return {
        // With data-parallel attention, the data-parallel ranks share the tensor-parallel GPUs.
        neededGpus: computed(tp * pp * (dpAttention?.value ? 1 : dp)),
        ep: hasAllToAll ? computed(tp, allToAll) : (flags.readSize('expert', 'ep') ?? computed(1)),
        dpAttn: dpAttention ?? computed(false),
      }
    }
    case 'trtllm': {
      const cp = flags.readSize('context', 'cp')?.value ?? 1
      return {
        neededGpus: computed(tp * pp * cp),
        ep: flags.readSize('moe-expert', 'ep'),
        dpAttn: flags.read(isBoolean, 'enable-attention-dp') ?? computed(false),
      }
    }
    default:
      return {}
  }
}

function readOffloading(flags: EngineFlags): Fact<string> | undefined {
  // It may be JSON in a string or a YAML map, and may nest connectors inside a `MultiConnector`.
  const transferConfig = flags.read(isPresent, 'kv-transfer-config')
  const connector = STORING_CONNECTOR.exec(JSON.stringify(transferConfig?.value ?? ''))?.[0]
  if (transferConfig && connector) return { ...transferConfig, value: connector }

  const hostCacheFlags = [
    ...HOST_CACHE_FLAGS.map((name) => flags.read(isPresent, name)),
    flags.getSection('kv-cache-config').read(isPresent, 'host-cache-size'),
  ]
  // `true` counts as 1.
  const hostCache = hostCacheFlags.find((flag) => Number(coerceQuotedScalar(flag?.value)) > 0)
  return hostCache && { ...hostCache, value: hostCache.name }
}

/** vLLM takes a list of names. */
function readServedModelNames(flags: EngineFlags): Fact<string[]> | undefined {
  const flag = flags.read(isPresent, 'served-model-name')
  const names = asList(flag?.value).filter(isText)
  return flag && names.length > 0 ? { ...flag, value: names } : undefined
}

function readEngineFacts(variant: Variant, engine: string, flagsPath: FieldPath): Omit<Role, 'name'> {
  const flags = new EngineFlags(variant, flagsPath)
  return {
    contextLength: flags.read(isCount, 'context-length', 'max-model-len', 'max-seq-len'),
    usesSpeculativeDecoding: flags.enablesSpeculation(),
    servedModelNames: readServedModelNames(flags),
    offloading: readOffloading(flags),
    tp: flags.readSize('tensor', 'tp'),
    ...readModelSplit(engine, flags),
  }
}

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
