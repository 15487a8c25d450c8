// The dashboard stores one eval for a point, and tells fewer points apart than a recipe does.

import type { Worker } from '../keys/model.js'
import { memoize } from '../values.js'
import { type Draft, pointsOf } from './draft.js'

/** All that the dashboard knows of an eval, but its concurrency. */
export function storedAs({ recipe: { fields }, eval: marks }: Draft): string {
  const topology = (sizes?: Partial<Worker>) => sizes && [sizes['num-worker'], sizes.tp, sizes.ep, sizes['dp-attn']]
  const { model, runner, framework, precision, disagg = false, isl, osl, prefill, decode } = fields
  return JSON.stringify([
    [model, fields['model-prefix'], runner, framework, precision, fields['spec-decoding'], disagg, isl, osl],
    [marks?.['eval-framework'], marks?.['eval-suite']],
    prefill ? [topology(prefill), topology(decode)] : [fields.tp, fields.ep, fields['dp-attn']],
  ])
}

/** The first eval to reach a point has it, and those that do not offload go first. Only later keys take part. */
export function withoutCollisions(evals: Draft[]): Draft[] {
  const offloads = ({ recipe }: Draft): number => Number(recipe.fields['kv-offloading'] === 'dram')
  const taken = memoize((_: string) => new Set<number>())
  const won = new Map<Draft, number[]>()
  for (const draft of evals
    .filter(({ recipe }) => recipe.config.layout.evals.dropsCollisions)
    .sort((a, b) => offloads(a) - offloads(b))) {
    const concs = taken(storedAs(draft))
    won.set(
      draft,
      pointsOf(draft).concs.filter((conc) => concs.size < concs.add(conc).size),
    )
  }
  return evals.flatMap((draft) => {
    const concs = won.get(draft)
    if (concs?.length === 0) return []
    return concs && draft.eval?.['eval-all-concs'] ? { ...draft, concs } : draft
  })
}
