import { say } from '../../findings/text.js'
import { factsOf } from '../../launch/recipe-facts.js'
import { type RecipeRef, recipeRefs } from '../../launch/recipe-files.js'
import { ascending, distinctBy, groupBy, memoize } from '../../values.js'
import { report, warning } from '../rule.js'
import { placeIn, recipeFileUses } from './in-scope.js'

export const recipeConc = warning({
  name: 'recipe-conc',
  about: "A recipe file's `benchmark.concurrencies` are not those of the key's rows that name it.",
  except: 'agentic rows, and a file that only serves evals',
  async *check(scope) {
    const { catalogue } = scope
    const nameOf = ({ path, selector }: RecipeRef): string => `${path}:${selector}`
    // All of the key's rows, also those that this plan leaves out or cuts.
    const rowsOf = memoize((key: string) =>
      groupBy(
        catalogue
          .expand(key)
          .recipes.flatMap((recipe) => recipeRefs(recipe, catalogue.locations.root).map((ref) => ({ recipe, ref }))),
        ({ ref }) => nameOf(ref),
      ),
    )
    const uses = (await recipeFileUses(scope)).filter(
      ({ recipe, ref }) => recipe.row.type === 'fixed-seq-len' && !ref.isForEvals,
    )
    const found = distinctBy(uses, ({ recipe, ref }) => `${recipe.config.key} ${nameOf(ref)}`).flatMap(
      ({ recipe, ref, variants }) => {
        const facts = variants.flatMap((variant) => factsOf(variant).concs ?? [])
        const [fact] = facts
        if (!fact || facts.length < variants.length) return []
        const stated = ascending(facts.flatMap(({ value }) => value))
        const rows = rowsOf(recipe.config.key).get(nameOf(ref)) ?? []
        const planned = ascending(
          rows.flatMap((row) => (row.recipe.row.type === 'fixed-seq-len' ? row.recipe.concs : [])),
        )
        return stated.join() === planned.join() ? [] : { fact, recipe, stated, planned }
      },
    )
    for (const { fact, recipe, stated, planned } of found) {
      const message = say`The file runs the concurrencies ${stated.map(String)}, and the key's rows say ${planned.map(String)}. The file is what runs.`
      yield report(placeIn(fact, recipe), message, 'Make the two the same.')
    }
  },
})
