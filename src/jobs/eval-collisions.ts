// The dashboard identifies an eval result by fewer fields than a recipe has, so two different eval jobs can overwrite
// each other's result. This file drops the evals that would.

import type { Worker } from '../keys/model.js'
import { type Draft, getDraftPoints } from './draft.js'

function listTopology(sizes: Partial<Worker>): unknown[] {
  return [sizes['num-worker'], sizes.tp, sizes.ep, sizes['dp-attn']]
}

/** Equal for two evals that the dashboard cannot tell apart, other than by concurrency. */
export function getStoredEvalId({ recipe: { fields }, eval: evalFields }: Draft): string {
  return JSON.stringify({
    model: fields.model,
    modelPrefix: fields['model-prefix'],
    runner: fields.runner,
    framework: fields.framework,
    precision: fields.precision,
    specDecoding: fields['spec-decoding'],
    disagg: fields.disagg ?? false,
    isl: fields.isl,
    osl: fields.osl,
    evalFramework: evalFields?.['eval-framework'],
    evalSuite: evalFields?.['eval-suite'],
    topology: fields.prefill ? [listTopology(fields.prefill), listTopology(fields.decode)] : listTopology(fields),
  })
}

const offloadsToDram = ({ recipe }: Draft): boolean => recipe.fields['kv-offloading'] === 'dram'

/** Gives each stored result to the first eval that would write it. Evals that do not offload go first. */
function assignConcurrencies(evals: Draft[]): Map<Draft, number[]> {
  const inPriorityOrder = [...evals.filter((draft) => !offloadsToDram(draft)), ...evals.filter(offloadsToDram)]
  const takenByIdentity = new Map<string, Set<number>>()
  const assigned = new Map<Draft, number[]>()
  for (const draft of inPriorityOrder) {
    const identity = getStoredEvalId(draft)
    const taken = takenByIdentity.get(identity) ?? new Set()
    takenByIdentity.set(identity, taken)
    const free = new Set(getDraftPoints(draft).concs.filter((conc) => !taken.has(conc)))
    for (const conc of free) taken.add(conc)
    assigned.set(draft, [...free])
  }
  return assigned
}

/** Cuts each eval to the concurrencies that no other has taken, and drops one that has none left. The order stays. */
export function dropCollidingEvals(evals: Draft[]): Draft[] {
  const assigned = assignConcurrencies(evals.filter(({ recipe }) => recipe.config.layout.evals.dropsCollisions))
  const kept: Draft[] = []
  for (const draft of evals) {
    const concs = assigned.get(draft)
    if (concs?.length === 0) continue
    // Any other eval has a single concurrency, so there is nothing to cut.
    kept.push(concs && draft.eval?.['eval-all-concs'] ? { ...draft, concs } : draft)
  }
  return kept
}
