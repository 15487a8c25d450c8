import { type Finding, faultsOrRethrow } from '../findings/finding.js'
import type { Catalogue } from '../keys/catalogue.js'
import type { Row } from '../keys/model.js'
import { gpusOf, type Recipe } from '../keys/recipe.js'
import { factsOf, gpusOfWorker, poolOf } from '../launch/recipe-facts.js'
import type { Variant } from '../launch/recipe-file.js'
import { hasOwnRecipeFiles, pickVariants, recipeRefs } from '../launch/recipe-files.js'
import { distinct, distinctBy, sum } from '../values.js'
import { nodeCount } from './nodes.js'

/** What a job takes on its cluster. Recipe files have a say in that, so it is no part of the recipe. */
export interface Footprint {
  nodes?: number
  /** Where the recipe file states them. */
  gpus?: number
}

export interface Footprints {
  of(recipe: Recipe): Footprint
  findings: Finding[]
}

function gpusOfVariant(variant: Variant, recipe: Recipe): number | undefined {
  const { roles } = factsOf(variant)
  const ofRoles = sum(
    roles.map((role) => {
      const pool = poolOf(recipe, role)
      return (role.workers?.value ?? pool?.workers ?? 0) * (gpusOfWorker(role)?.value ?? pool?.gpus ?? 0)
    }),
  )
  // A file that speaks of only one side leaves the other to the row.
  const isWhole = roles.length > 1 || roles[0]?.name === 'agg'
  const [side] = roles
  const pool = side && !isWhole ? poolOf(recipe, side) : undefined
  const rest = pool ? gpusOf(recipe) - pool.workers * pool.gpus : 0
  return roles.some(gpusOfWorker) && ofRoles > 0 ? ofRoles + rest : undefined
}

async function gpusOfFile(recipe: Recipe, { revision, locations }: Catalogue): Promise<number | undefined> {
  const ref = hasOwnRecipeFiles(recipe) && recipeRefs(recipe, locations.root).find(({ isForEvals }) => !isForEvals)
  const { variants = [] } = ref && recipe.shape !== 'video' ? await pickVariants(revision, ref) : {}
  const [gpus, ...others] = distinct(variants.map((variant) => gpusOfVariant(variant, recipe)))
  return others.length === 0 ? gpus : undefined
}

/** The generator commands print no `gpus`, and need not read a file for them. */
export async function footprintsOf(recipes: Recipe[], catalogue: Catalogue, withGpus = true): Promise<Footprints> {
  const measure = async (recipe: Recipe): Promise<[Row, Footprint & { findings?: Finding[] }]> => {
    try {
      const [nodes, gpus] = await Promise.all([
        nodeCount(recipe, catalogue),
        withGpus ? gpusOfFile(recipe, catalogue) : undefined,
      ])
      return [recipe.row, { nodes, gpus }]
    } catch (thrown) {
      return [recipe.row, { findings: faultsOrRethrow(thrown).map((one) => ({ ...one, key: recipe.config.key })) }]
    }
  }
  const rows = distinctBy(recipes, ({ row }) => row).filter(
    ({ config }) => config.multinode || config.layout.launchesFromRecipeFiles,
  )
  const known = new Map(await Promise.all(rows.map(measure)))
  return {
    of: ({ row }) => known.get(row) ?? {},
    findings: [...known.values()].flatMap(({ findings = [] }) => findings),
  }
}
