import { say } from '../../findings/text.js'
import { type Recipe, recipeId } from '../../keys/recipe.js'
import { groupBy } from '../../values.js'
import { report, warning } from '../rule.js'

export const duplicatePoint = warning({
  name: 'duplicate-point',
  about: 'The same point would run twice.',
  *check({ recipes }) {
    for (const same of groupBy(recipes, recipeId).values()) {
      const owners = new Map<number, Recipe>()
      for (const recipe of same) {
        const repeated = recipe.concs.filter((conc) => {
          const isKnown = owners.has(conc)
          if (!isKnown) owners.set(conc, recipe)
          return isKnown
        })
        const first = owners.get(repeated[0] ?? 0)
        if (!first) continue
        const isSameKey = first.config === recipe.config
        const otherRow = isSameKey ? 'another row' : say`${first.config.key}`
        const cause = first === recipe ? 'this row repeats it' : `${otherRow} has it too`
        const message = `${say`The recipe at concurrency ${repeated.map(String)}`} appears twice, so a full sweep runs it twice: ${cause}.`
        const related = first === recipe ? undefined : [first.row.at()]
        yield report(recipe.row.at(), message, 'Remove it from one place.', { related })
      }
    }
  },
})
