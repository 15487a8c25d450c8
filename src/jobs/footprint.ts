// A job's footprint is the nodes and GPUs that it takes on its cluster.
// It can depend on the row's recipe file, so it is worked out apart from the recipe and is not in the fingerprint.

import { type Finding, findingsOrRethrow } from '../findings/finding.js'
import type { Catalogue } from '../keys/catalogue.js'
import type { Row } from '../keys/model.js'
import { countRecipeGpus, type Recipe } from '../keys/recipe.js'
import { findRowWorkers, getRoleGpusPerWorker, readRecipeFacts } from '../launch/recipe-facts.js'
import type { Variant } from '../launch/recipe-file.js'
import { hasResolvableRecipeFiles, listRecipeFileReferences, pickVariants } from '../launch/recipe-references.js'
import { distinct, distinctBy } from '../values.js'
import { countNodes } from './nodes.js'

export interface Footprint {
  /** Set for a multi-node job whose layout counts nodes. */
  nodes?: number
  /** Set where the recipe file states the GPUs. */
  gpus?: number
}

export interface Footprints {
  of(recipe: Recipe): Footprint
  /** The errors of the rows whose footprint could not be worked out. */
  findings: Finding[]
}

/** The GPUs of all roles (prefill, decode or aggregated) in one variant of a recipe file. The row fills in the gaps. */
function countVariantGpus(variant: Variant, recipe: Recipe): number | undefined {
  const { roles } = readRecipeFacts(variant)
  const [firstRole] = roles
  if (!firstRole || !roles.some(getRoleGpusPerWorker)) return undefined

  let gpusOfRoles = 0
  for (const role of roles) {
    const poolInRow = findRowWorkers(recipe, role)
    const workers = role.workers?.value ?? poolInRow?.workers ?? 0
    const gpusPerWorker = getRoleGpusPerWorker(role)?.value ?? poolInRow?.gpus ?? 0
    gpusOfRoles += workers * gpusPerWorker
  }
  if (gpusOfRoles <= 0) return undefined

  // If the file describes only prefill or only decode, the other side's GPUs come from the row.
  const describesWholeJob = roles.length > 1 || firstRole.name === 'agg'
  const describedPool = describesWholeJob ? undefined : findRowWorkers(recipe, firstRole)
  const gpusOfOtherSide = describedPool ? countRecipeGpus(recipe) - describedPool.workers * describedPool.gpus : 0
  return gpusOfRoles + gpusOfOtherSide
}

/** The GPUs that the row's recipe file states, if all the variants that the row selects agree. */
async function readGpusFromRecipeFile(recipe: Recipe, { revision, locations }: Catalogue): Promise<number | undefined> {
  if (!hasResolvableRecipeFiles(recipe) || recipe.shape === 'video') return undefined
  const ref = listRecipeFileReferences(recipe, locations.root).find(({ isForEvals }) => !isForEvals)
  if (!ref) return undefined
  const { variants } = await pickVariants(revision, ref)
  const counts = distinct(variants.map((variant) => countVariantGpus(variant, recipe)))
  return counts.length === 1 ? counts[0] : undefined
}

async function measureRow(
  recipe: Recipe,
  catalogue: Catalogue,
  withGpus: boolean,
): Promise<{ row: Row; footprint: Footprint; findings: Finding[] }> {
  const { row, config } = recipe
  try {
    const [nodes, gpus] = await Promise.all([
      countNodes(recipe, catalogue),
      withGpus ? readGpusFromRecipeFile(recipe, catalogue) : undefined,
    ])
    return { row, footprint: { nodes, gpus }, findings: [] }
  } catch (thrown) {
    const findings = findingsOrRethrow(thrown).map((error) => ({ ...error, key: config.key }))
    return { row, footprint: {}, findings }
  }
}

/** Measures each row once. `full-sweep` and `test-config` print no `gpus`, and turn `withGpus` off to read fewer files. */
export async function measureFootprints(
  recipes: Recipe[],
  catalogue: Catalogue,
  { withGpus = true } = {},
): Promise<Footprints> {
  const mayHaveRecipeFile = ({ config }: Recipe): boolean => config.multinode || config.layout.launchesFromRecipeFiles
  const onePerRow = distinctBy(recipes, ({ row }) => row).filter(mayHaveRecipeFile)
  const measured = await Promise.all(onePerRow.map((recipe) => measureRow(recipe, catalogue, withGpus)))
  const footprintByRow = new Map(measured.map(({ row, footprint }) => [row, footprint]))
  return {
    of: ({ row }) => footprintByRow.get(row) ?? {},
    findings: measured.flatMap(({ findings }) => findings),
  }
}
