// Catches a recipe file whose `benchmark.concurrencies` differ from those of the rows that name it.
// The file decides what runs, so planned points would be missing, or GPU time would go to points that nobody planned.

import { say } from '../../findings/text.js'
import type { Catalogue } from '../../keys/catalogue.js'
import { readRecipeFacts } from '../../launch/recipe-facts.js'
import { listRecipeFileReferences, type RecipeFileReference } from '../../launch/recipe-references.js'
import { distinctAscending, distinctBy, groupBy, memoize } from '../../values.js'
import { report, warning } from '../rule.js'
import { launcherRewritesBenchmark, listRecipeFileUses, locateFact } from './in-scope.js'

const formatRef = ({ path, selector }: RecipeFileReference): string => `${path}:${selector}`

/** The concurrencies of a key's rows, by the `file:selector` that they name. Rows that this plan leaves out count too. */
function groupConcurrenciesByRef(key: string, catalogue: Catalogue): Map<string, { concs: number[] }[]> {
  const recipes = catalogue.expand(key).recipes.filter(({ row }) => row.type === 'fixed-seq-len')
  const references = recipes.flatMap((recipe) =>
    listRecipeFileReferences(recipe, catalogue.locations.root).map((ref) => ({ ref, concs: recipe.concs })),
  )
  return groupBy(references, ({ ref }) => formatRef(ref))
}

export const recipeConc = warning({
  name: 'recipe-conc',
  about: "A recipe file's `benchmark.concurrencies` are not those of the key's rows that name it.",
  except:
    'agentic rows, a file that only serves evals, and hardware whose launcher has `concurrencies` outside a comment',
  async *check(scope) {
    const getRowsByRef = memoize((key: string) => groupConcurrenciesByRef(key, scope.catalogue))
    const allUses = await listRecipeFileUses(scope)
    const benchmarkUses = distinctBy(
      allUses.filter(({ recipe, ref }) => recipe.row.type === 'fixed-seq-len' && !ref.isForEvals),
      ({ recipe, ref }) => JSON.stringify([recipe.config.key, formatRef(ref)]),
    )
    for (const { recipe, ref, variants } of benchmarkUses) {
      const statedLists = variants
        .map((variant) => readRecipeFacts(variant).concurrencies)
        .filter((list) => list !== undefined)
      const [firstList] = statedLists
      // If any variant states no concurrencies, we cannot tell what the file runs.
      if (!firstList || statedLists.length < variants.length) continue

      const rows = getRowsByRef(recipe.config.key).get(formatRef(ref)) ?? []
      const inFile = distinctAscending(statedLists.flatMap(({ value }) => value))
      const inRows = distinctAscending(rows.flatMap(({ concs }) => concs))
      if (inFile.join() === inRows.join() || (await launcherRewritesBenchmark(recipe, scope))) continue
      const message = say`The file runs the concurrencies ${inFile.map(String)}, and the key's rows say ${inRows.map(String)}. The file is what runs.`
      yield report(locateFact(firstList, recipe), message, 'Make the two the same.')
    }
  },
})
