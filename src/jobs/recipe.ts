import type { Config, ConfigFields, Parallelism, Row, RowFields, RowFieldsOf } from '../files/model.js'
import type { Shape } from '../files/rows.js'
import { canonicalJson, memoizeWeakly, sha256 } from '../values.js'

interface Fixed {
  'max-model-len': number
  'run-eval': boolean
}

interface Agentic {
  'scenario-type': 'agentic-coding'
  duration: number
  'total-cpu-dram-gb': number
}

/** A job without `conc` and `exp-name`. */
export interface RecipeFieldsOf {
  'single-node': ConfigFields & RowFieldsOf['single-node'] & Fixed
  'multi-node': ConfigFields & RowFieldsOf['multi-node'] & Fixed
  agentic: ConfigFields & RowFieldsOf['agentic'] & Agentic
  'multi-node-agentic': ConfigFields & RowFieldsOf['multi-node-agentic'] & Agentic
}

export type RecipeFields = RecipeFieldsOf[Shape]

export interface RecipeOf<S extends Shape> {
  shape: S
  config: Config
  row: Row
  fields: RecipeFieldsOf[S]
  concs: number[]
}

/** What one row means: a recipe and the concurrencies that it runs at. */
export type Recipe = { [S in Shape]: RecipeOf<S> }[Shape]

const hashOf = memoizeWeakly((fields: RecipeFields) => sha256(canonicalJson(fields)))

export const fingerprint = ({ fields }: Recipe): string => hashOf(fields)

export const isAgentic = ({ row }: Recipe): boolean => row.type === 'agentic-coding'

export function lengthName({ isl, osl }: Pick<RowFields, 'isl' | 'osl'>): string {
  if (osl === 1024 && (isl === 1024 || isl === 8192)) return `${isl / 1024}k1k`
  return `${isl}_${osl}`
}

/** `agentic`, or the length name. */
export const bucketOf = (recipe: Recipe): string => (isAgentic(recipe) ? 'agentic' : lengthName(recipe.fields))

export const replicaGpus = ({ tp = 0, pp = 1, 'pcp-size': pcp = 1 }: Partial<Parallelism>): number => tp * pp * pcp

export function gpusOf({ fields }: Recipe): number {
  const { prefill, decode } = fields
  if (!prefill || !decode) return replicaGpus(fields)
  return prefill['num-worker'] * replicaGpus(prefill) + decode['num-worker'] * replicaGpus(decode)
}
