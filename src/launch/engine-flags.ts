// Reads the flags that a recipe file passes to vLLM, SGLang or TensorRT-LLM, and gives the same facts for all three.

import { asList, isMap, valueAt } from '../values.js'
import { coerceQuotedScalar } from '../yaml/scalars.js'
import type { FieldPath } from '../yaml/values.js'
import { type Fact, isBoolean, isCount, isPresent, isText, readFact, type TypeGuard } from './recipe-fields.js'
import type { Variant } from './recipe-file.js'

/** What the flags of a role's inference engine say about each of its workers. */
export interface EngineFacts {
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

/** How one worker splits the model over its GPUs. */
type ModelSplit = Pick<EngineFacts, 'neededGpus' | 'ep' | 'dpAttn'>
/** `speculative-config` (vLLM, TensorRT-LLM) or `speculative-algorithm` (SGLang). */
const SPECULATION_FLAG = /^speculative-(?:config|algo)/

/** A connector that stores KV cache, such as `MooncakeStoreConnector`. Others only move it between workers. */
const STORING_CONNECTOR = /\w{0,40}(?:Store|Offload|LMCache|FlexKV)\w{0,40}Connector\w{0,10}/
/** Flags of SGLang and vLLM that turn on a cache in host memory, or give its size. */
const HOST_CACHE_FLAGS = ['enable-hierarchical-cache', 'enable-lmcache', 'kv-offloading-size']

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

export function readEngineFacts(variant: Variant, engine: string, flagsPath: FieldPath): EngineFacts {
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
