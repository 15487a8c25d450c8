// Turns a draft into a job, by writing the fields that the benchmark workflow reads.
// Every job that does not come from `jobs-from` gets its fields here.

import { countRecipeGpus, fingerprint, getBucketName, type Recipe, type RecipeFields } from '../keys/recipe.js'
import type { Fields } from '../values.js'
import { type Draft, getDraftKey } from './draft.js'
import type { Footprint } from './footprint.js'
import { chooseJobList, type Job, type KindAndFields } from './job.js'
import { buildExpName, rowLabel } from './label.js'

/** A job as `full-sweep` and `test-config` print it: without a plan's defaults and fingerprint. */
export function buildBareJob(draft: Draft, { nodes }: Footprint): KindAndFields {
  const { recipe, concs, namedConc, eval: evalFields } = draft
  const { config, decodeDramGigabytes } = recipe
  const conc = concs[0] ?? namedConc

  const addJobFields = <T extends RecipeFields>(recipeFields: T) => {
    const fields = {
      ...(decodeDramGigabytes !== undefined && { 'decode-cpu-dram-gb': decodeDramGigabytes }),
      ...evalFields,
      // Extra fields are carried as written, so a key's own `eval-suite`, for example, wins over the one above.
      ...recipeFields,
      'exp-name': buildExpName(recipe, namedConc),
      ...(evalFields && { 'run-eval': true, 'eval-only': true }),
    }
    if (evalFields && !config.layout.evals.keepsRequirePower) delete fields['require-power']
    return fields
  }
  const multiNodeFields = { conc: concs, ...(nodes !== undefined && { 'node-count': nodes }) }
  const kindFor = <S extends string>(shape: S): S | `${S}-eval` => (evalFields ? `${shape}-eval` : shape)

  // Cases that look alike are kept apart, so that TypeScript can match each kind with its fields.
  switch (recipe.shape) {
    case 'single-node':
      return { kind: kindFor(recipe.shape), fields: { ...addJobFields(recipe.fields), conc } }
    case 'multi-node':
      return { kind: kindFor(recipe.shape), fields: { ...addJobFields(recipe.fields), ...multiNodeFields } }
    case 'agentic':
      return { kind: kindFor(recipe.shape), fields: { ...addJobFields(recipe.fields), conc } }
    case 'multi-node-agentic':
      return { kind: kindFor(recipe.shape), fields: { ...addJobFields(recipe.fields), ...multiNodeFields } }
    case 'video':
      return { kind: recipe.shape, fields: { ...addJobFields(recipe.fields), 'conc-list': concs } }
  }
}

/** The defaults go into the job and not into its recipe, because the fingerprint must not include them. */
function fillDefaults({ fields }: KindAndFields, { shape, config }: Recipe): void {
  const { jobDefaults, workerDefaults } = config.layout
  const untypedFields: Fields = fields
  for (const [name, value] of Object.entries(jobDefaults[shape])) untypedFields[name] ??= value
  if (fields.prefill) {
    fields.prefill = { ...workerDefaults, ...fields.prefill }
    fields.decode = { ...workerDefaults, ...fields.decode }
  }
}

/** A job as a plan has it. */
export function buildJob(draft: Draft, footprint: Footprint): Job {
  const { recipe, concs } = draft
  const isEval = draft.eval !== undefined
  const job = buildBareJob(draft, footprint)
  fillDefaults(job, recipe)
  if (!isEval) job.fields['recipe-fingerprint'] = fingerprint(recipe)

  // `--runner-node-filter` repeats a job on several nodes, and only the node's name tells those copies apart.
  const { runner } = job.fields
  const nodeSuffix = runner === recipe.config.fields.runner ? '' : ` on ${runner}`
  return {
    ...job,
    source: 'built',
    key: getDraftKey(draft),
    list: chooseJobList(recipe.shape, isEval, job.fields),
    isEval,
    runner,
    gpus: footprint.gpus ?? countRecipeGpus(recipe),
    concs,
    label: `${getBucketName(recipe)} ${rowLabel(recipe.fields)}${nodeSuffix}`,
    draft,
  }
}
