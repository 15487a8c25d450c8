import { createHash } from 'node:crypto'
import type { Config, ConfigFields, Parallelism, Row, RowFields } from '../files/config.js'
import { canonicalJson, memoizeWeakly } from '../values.js'

export const SHAPES = ['single-node', 'multi-node', 'agentic', 'multi-node-agentic'] as const
export type Shape = (typeof SHAPES)[number]

/** A job without `conc` and `exp-name`. */
export type RecipeFields = ConfigFields & RowFields

/** What one row means: a recipe and the concurrencies that it runs at. */
export interface Recipe {
  config: Config
  row: Row
  shape: Shape
  fields: RecipeFields
  concs: number[]
}

export const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex')

const hashOf = memoizeWeakly((fields: RecipeFields) => sha256(canonicalJson(fields)))

export const fingerprint = ({ fields }: Recipe): string => hashOf(fields)

export const isAgentic = ({ row }: Recipe): boolean => row.type === 'agentic-coding'

export function lengthName({ isl, osl }: RowFields): string {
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
