// What a variant of a recipe file states, in either of its schemas and for any engine.

import type { Place } from '../findings/finding.js'
import type { Parallelism } from '../keys/model.js'
import { type Recipe, workerGpus } from '../keys/recipe.js'
import { asList, isMap, memoizeWeakly, valueAt } from '../values.js'
import { retyped } from '../yaml/scalars.js'
import type { Path } from '../yaml/values.js'
import type { Variant } from './recipe-file.js'

export interface Fact<T> {
  value: T
  /** The field that states it, as it is spelled. */
  name: string
  at(): Place
}

export interface Role {
  name: 'prefill' | 'decode' | 'agg'
  workers?: Fact<number>
  nodes?: Fact<number>
  /** One worker's GPUs as they are asked of the cluster, and as its engine's flags need them. */
  statedGpus?: Fact<number>
  neededGpus?: Fact<number>
  ep?: Fact<number>
  dpAttn?: Fact<boolean>
  contextLength?: Fact<number>
  speculates: boolean
}

export interface RecipeFacts {
  container?: Fact<string>
  identityImage?: Fact<string>
  concs?: Fact<number[]>
  isl?: Fact<number>
  osl?: Fact<number>
  usesChatTemplate?: Fact<boolean>
  gpusPerNode?: number
  /** Whether workers may spill over onto the nodes of another role. */
  sharesNodes: boolean
  roles: Role[]
}

const ROLES = ['prefill', 'decode', 'agg'] as const
const ENGINES = ['vllm', 'sglang', 'trtllm'] as const

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && Number(value) >= 0
const isText = (value: unknown): value is string => typeof value === 'string'
const isFlag = (value: unknown): value is boolean => typeof value === 'boolean'

function factAt<T>(variant: Variant, is: (value: unknown) => value is T, ...path: Path): Fact<T> | undefined {
  const written = valueAt(variant.values(), ...path)
  const value = is(written) ? written : retyped(written)
  return is(value) ? { value, name: String(path.at(-1)), at: () => variant.at(...path) } : undefined
}

/** What a role's flags mean, by the engine's own arithmetic. Nothing, unless they say how the model is split. */
function parallelism(variant: Variant, engine: string, path: Path): Omit<Role, 'name'> {
  const args = valueAt(variant.values(), ...path)
  const spelled = new Map(
    Object.keys(isMap(args) ? args : {}).map((name) => [name.replace(/^-+/, '').replaceAll('_', '-'), name]),
  )
  const flag = <T>(is: (value: unknown) => value is T, ...names: string[]): Fact<T> | undefined => {
    const name = names.map((one) => spelled.get(one)).find(Boolean)
    return name === undefined ? undefined : factAt(variant, is, ...path, name)
  }
  const size = (long: string, short: string): Fact<number> | undefined =>
    flag(isCount, `${long}-parallel-size`, `${short}-size`, short)
  const [tp, dp, pp] = [size('tensor', 'tp'), size('data', 'dp'), size('pipeline', 'pp')]
  const common = {
    contextLength: flag(isCount, 'context-length', 'max-model-len', 'max-seq-len'),
    speculates: [...spelled].some(
      ([name, written]) => /^speculative-(?:config|algo)/.test(name) && valueAt(args, written),
    ),
  }
  const split = tp ?? dp
  if (!split) return common
  const [tpSize = 1, dpSize = 1, ppSize = 1] = [tp, dp, pp].map((fact) => fact?.value)
  const derived = <T>(value: T, from: Fact<unknown> = split): Fact<T> => ({ ...from, value })
  if (engine === 'vllm') {
    const experts = flag(isFlag, 'enable-expert-parallel')
    const pcp = size('prefill-context', 'pcp')?.value ?? 1
    return {
      ...common,
      neededGpus: derived(tpSize * dpSize * ppSize * pcp),
      ep: derived(experts?.value ? tpSize * dpSize : 1, experts),
      dpAttn: derived(dpSize > 1, dp),
    }
  }
  if (engine === 'sglang') {
    const [attention, backend] = [flag(isFlag, 'enable-dp-attention'), flag(isText, 'moe-a2a-backend')]
    return {
      ...common,
      neededGpus: derived(tpSize * ppSize * (attention?.value ? 1 : dpSize)),
      ep: backend && backend.value !== 'none' ? derived(tpSize, backend) : (size('expert', 'ep') ?? derived(1)),
      dpAttn: attention ?? derived(false),
    }
  }
  if (engine !== 'trtllm') return common
  return {
    ...common,
    neededGpus: derived(tpSize * ppSize * (size('context', 'cp')?.value ?? 1)),
    ep: size('moe-expert', 'ep'),
    dpAttn: flag(isFlag, 'enable-attention-dp') ?? derived(false),
  }
}

function roleOf(variant: Variant, name: Role['name']): Role[] {
  const at = (...path: Path): unknown => valueAt(variant.values(), ...path)
  const count = (...path: Path): Fact<number> | undefined => factAt(variant, isCount, ...path)
  if (isMap(at('roles'))) {
    if (!isMap(at('roles', name))) return []
    const engine = [at('roles', name, 'engine'), at('engine'), at('engine', 'type')].find(isText) ?? ''
    const [workers, nodes, statedGpus] = ['workers', 'nodes', 'gpus'].map((field) => count('roles', name, field))
    return [{ name, workers, nodes, statedGpus, ...parallelism(variant, engine, ['roles', name, 'args']) }]
  }
  const section = name === 'agg' ? 'aggregated' : name
  const engine = ENGINES.find((one) => isMap(at('backend', `${one}_config`, section)))
  const [workers, nodes, statedGpus] = [`${name}_workers`, `${name}_nodes`, `gpus_per_${name}`].map((field) =>
    count('resources', field),
  )
  if (workers ? workers.value === 0 : !engine) return []
  return [
    {
      name,
      workers,
      nodes,
      statedGpus,
      ...parallelism(variant, engine ?? '', ['backend', `${engine}_config`, section]),
    },
  ]
}

/** `"8x32"`, a list or a number. */
function concsOf(variant: Variant): Fact<number[]> | undefined {
  const path = ['benchmark', 'concurrencies']
  const concs = asList(valueAt(variant.values(), ...path))
    .flatMap((item) => (isText(item) ? item.split('x') : [item]))
    .map(retyped)
  return concs.length > 0 && concs.every(isCount)
    ? { value: concs, name: 'concurrencies', at: () => variant.at(...path) }
    : undefined
}

export const factsOf = memoizeWeakly(
  (variant: Variant): RecipeFacts => ({
    container: factAt(variant, isText, 'model', 'container'),
    identityImage: factAt(variant, isText, 'identity', 'container', 'image'),
    concs: concsOf(variant),
    isl: factAt(variant, isCount, 'benchmark', 'isl'),
    osl: factAt(variant, isCount, 'benchmark', 'osl'),
    usesChatTemplate: factAt(variant, isFlag, 'benchmark', 'use_chat_template'),
    gpusPerNode: factAt(variant, isCount, 'resources', 'gpus_per_node')?.value,
    sharesNodes: ['backend', 'engine'].some(
      (top) => factAt(variant, isFlag, top, 'allow_prefill_decode_colocation')?.value,
    ),
    roles: ROLES.flatMap((name) => roleOf(variant, name)),
  }),
)

/** One worker's GPUs, where the file says. */
export const gpusOfWorker = ({ statedGpus, neededGpus }: Role): Fact<number> | undefined => statedGpus ?? neededGpus

/** The row's pool that a role stands for. */
export function poolOf(
  { fields, config }: Recipe,
  { name }: Role,
): { workers: number; gpus: number; sizes: Partial<Parallelism> } | undefined {
  if (fields.gpus !== undefined || (!fields.prefill && name !== 'agg')) return undefined
  const worker = name === 'decode' ? fields.decode : fields.prefill
  const sizes = worker ?? fields
  return { workers: worker?.['num-worker'] ?? 1, gpus: workerGpus(sizes, config), sizes }
}

/** Every value of a variant that is no map, with its path. */
export function leavesOf(value: unknown, path: Path = []): [Path, unknown][] {
  return isMap(value)
    ? Object.entries(value).flatMap(([name, inner]) => leavesOf(inner, [...path, name]))
    : [[path, value]]
}
