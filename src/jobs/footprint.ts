import type { Row } from '../files/model.js'
import { type Finding, faultsOrRethrow } from '../findings/finding.js'
import { distinctBy } from '../values.js'
import type { Catalogue } from './catalogue.js'
import { nodeCount } from './nodes.js'
import type { Recipe } from './recipe.js'

/** What a job takes on its cluster. Recipe files have a say in that, so it is no part of the recipe. */
export interface Footprint {
  nodes?: number
}

export interface Footprints {
  of(recipe: Recipe): Footprint
  findings: Finding[]
}

export async function footprintsOf(recipes: Recipe[], catalogue: Catalogue): Promise<Footprints> {
  const measure = async (recipe: Recipe): Promise<[Row, Footprint & { findings?: Finding[] }]> => {
    try {
      return [recipe.row, { nodes: await nodeCount(recipe, catalogue) }]
    } catch (thrown) {
      return [recipe.row, { findings: faultsOrRethrow(thrown).map((one) => ({ ...one, key: recipe.config.key })) }]
    }
  }
  const rows = distinctBy(recipes, ({ row }) => row).filter(({ config }) => config.multinode)
  const known = new Map(await Promise.all(rows.map(measure)))
  return {
    of: ({ row }) => known.get(row) ?? {},
    findings: [...known.values()].flatMap(({ findings = [] }) => findings),
  }
}
