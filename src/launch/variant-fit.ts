// For a single-node job, the launcher runs the one variant of the recipe file that fits the job's point: its
// concurrency, offloading and parallelism. It fails if none or several do. This file predicts that, where it is certain.

import type { Recipe } from '../keys/recipe.js'
import { canonicalJson, groupBy, memoizeWeakly, valueAt } from '../values.js'
import { findRowWorkers, getRoleGpusPerWorker, listLeafValues, readRecipeFacts } from './recipe-facts.js'
import type { Variant } from './recipe-file.js'

export interface UnfitPoints {
  /** The concurrencies that no variant fits. */
  withoutVariant: number[]
  /** The concurrencies that several variants name, between which the launcher cannot choose. */
  withTwinVariants: { conc: number; names: string[] }[]
}

/** Matches the dotted path of every field by which a launcher may tell two variants apart. */
const DISTINGUISHING_FIELD = /^benchmark\.env\.|engine|gpus|parallel|spec|method|[._-](?:tp|dp|ep|pp|dcp)(?:[_-]|$)/

/** A variable of the benchmark client. Undefined if it is not set, or is left for the launcher to fill in. */
function readClientVariable(variant: Variant, name: string): string | undefined {
  const text = String(valueAt(variant.values(), 'benchmark', 'env', name) ?? '')
  return /^\w+$/.test(text) ? text : undefined
}

/** Whether a variant suits a row at some concurrency. What it does not state is taken to agree. */
function fitsRow(variant: Variant, recipe: Recipe): boolean {
  const offloading = readClientVariable(variant, 'KV_OFFLOADING')
  if (offloading && offloading !== (recipe.fields['kv-offloading'] ?? 'none')) return false
  return readRecipeFacts(variant).roles.every((role) => {
    const gpus = getRoleGpusPerWorker(role)
    return !gpus || gpus.value === findRowWorkers(recipe, role)?.gpus
  })
}

const describeFit = memoizeWeakly((variant: Variant): string => {
  const fields = listLeafValues(variant.values()).map(([path, value]) => [path.join('.'), String(value)] as const)
  return canonicalJson(Object.fromEntries(fields.filter(([name]) => DISTINGUISHING_FIELD.test(name))))
})

/** The points of a row that do not fit exactly one of the variants which the row picks. */
export function findUnfitPoints(recipe: Recipe, variants: Variant[]): UnfitPoints {
  const unfit: UnfitPoints = { withoutVariant: [], withTwinVariants: [] }
  const { config, shape, concs } = recipe
  if (!config.layout.fitsVariantsToPoints || config.multinode || shape === 'video' || variants.length === 0) {
    return unfit
  }

  // If no variant suits the row at all, other rules say how they differ. Then only the concurrency is judged here.
  const suitable = variants.filter((variant) => fitsRow(variant, recipe))
  const candidates = suitable.length > 0 ? suitable : variants
  const variantsByConc = groupBy(candidates, (variant) => readClientVariable(variant, 'CONC'))
  const hasVariantForAnyConc = variantsByConc.has(undefined)
  for (const conc of concs) {
    const fitting = variantsByConc.get(String(conc)) ?? []
    if (fitting.length === 0 && !hasVariantForAnyConc) unfit.withoutVariant.push(conc)
    if (fitting.length > 1 && groupBy(fitting, describeFit).size === 1) {
      unfit.withTwinVariants.push({ conc, names: fitting.map(({ name }) => name) })
    }
  }
  return unfit
}
