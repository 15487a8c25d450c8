// Catches a point (one recipe at one concurrency) that is written twice: in one row, in two rows, or in two keys.
// A full sweep would spend GPU time on measuring it twice.

import type { Report } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { type Recipe, recipeId } from '../../keys/recipe.js'
import { groupBy } from '../../values.js'
import { report, warning } from '../rule.js'

/** `original` is the recipe that had the first of these concurrencies before. It may be `recipe` itself. */
function reportDuplicate(recipe: Recipe, concs: number[], original: Recipe): Report {
  const problem = say`The recipe at concurrency ${concs.map(String)} appears twice, so a full sweep runs it twice`
  const fix = 'Remove it from one place.'
  if (original === recipe) return report(recipe.row.at(), `${problem}: this row repeats it.`, fix)
  const otherRow = original.config === recipe.config ? 'another row' : say`${original.config.key}`
  return report(recipe.row.at(), `${problem}: ${otherRow} has it too.`, fix, { related: [original.row.at()] })
}

export const duplicatePoint = warning({
  name: 'duplicate-point',
  about: 'The same point would run twice.',
  *check({ recipes }) {
    for (const equalRecipes of groupBy(recipes, recipeId).values()) {
      const firstRecipeByConc = new Map<number, Recipe>()
      for (const recipe of equalRecipes) {
        const repeatedConcs: number[] = []
        let original: Recipe | undefined
        for (const conc of recipe.concs) {
          const earlierRecipe = firstRecipeByConc.get(conc)
          if (earlierRecipe) repeatedConcs.push(conc)
          else firstRecipeByConc.set(conc, recipe)
          original ??= earlierRecipe
        }
        if (original) yield reportDuplicate(recipe, repeatedConcs, original)
      }
    }
  },
})
