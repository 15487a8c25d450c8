// The one place where our jobs get their fields.

import { bucketOf, fingerprint, gpusOf, type Recipe, type RecipeFields } from '../keys/recipe.js'
import { type Draft, keyOf } from './draft.js'
import type { Footprint } from './footprint.js'
import { type Job, type KindAndFields, listFor } from './job.js'
import { expName, rowLabel } from './label.js'

/** A job as the generator commands print it. A field that the key itself carries wins over one that we add to it. */
export function bareJob({ recipe, concs, namedConc, eval: marks }: Draft, { nodes }: Footprint): KindAndFields {
  const { config, decodeDram } = recipe
  const [conc = namedConc] = concs
  const written = <T extends RecipeFields>(fields: T) => {
    const all = {
      ...(decodeDram !== undefined && { 'decode-cpu-dram-gb': decodeDram }),
      ...marks,
      ...fields,
      'exp-name': expName(recipe, namedConc),
      ...(marks && { 'run-eval': true, 'eval-only': true }),
    }
    if (marks && !config.layout.evals.keepsRequirePower) delete all['require-power']
    return all
  }
  const ofNodes = { conc: concs, ...(nodes !== undefined && { 'node-count': nodes }) }
  const kind = <S extends string>(shape: S): S | `${S}-eval` => (marks ? `${shape}-eval` : shape)
  switch (recipe.shape) {
    case 'single-node':
      return { kind: kind(recipe.shape), fields: { ...written(recipe.fields), conc } }
    case 'multi-node':
      return { kind: kind(recipe.shape), fields: { ...written(recipe.fields), ...ofNodes } }
    case 'agentic':
      return { kind: kind(recipe.shape), fields: { ...written(recipe.fields), conc } }
    case 'multi-node-agentic':
      return { kind: kind(recipe.shape), fields: { ...written(recipe.fields), ...ofNodes } }
    case 'video':
      return { kind: recipe.shape, fields: { ...written(recipe.fields), 'conc-list': concs } }
  }
}

/** They come after the fingerprint, which must not see them. */
function fillDefaults({ fields }: KindAndFields, { shape, config }: Recipe): void {
  const { jobDefaults, workerDefaults } = config.layout
  const byName: Record<string, unknown> = fields
  for (const [name, value] of Object.entries(jobDefaults[shape])) byName[name] ??= value
  if (fields.prefill) {
    fields.prefill = { ...workerDefaults, ...fields.prefill }
    fields.decode = { ...workerDefaults, ...fields.decode }
  }
}

/** A job of a plan. */
export function buildJob(draft: Draft, footprint: Footprint): Job {
  const { recipe, concs, eval: marks } = draft
  const job = bareJob(draft, footprint)
  const { fields } = job
  fillDefaults(job, recipe)
  if (!marks) fields['recipe-fingerprint'] = fingerprint(recipe)
  const { runner } = fields
  const node = runner === recipe.config.fields.runner ? '' : ` on ${runner}`
  return {
    ...job,
    isOurs: true,
    key: keyOf(draft),
    list: listFor(recipe.shape, marks !== undefined, fields),
    isEval: marks !== undefined,
    runner,
    gpus: footprint.gpus ?? gpusOf(recipe),
    concs,
    label: `${bucketOf(recipe)} ${rowLabel(recipe.fields)}${node}`,
    draft,
  }
}
