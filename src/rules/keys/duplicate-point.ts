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
        const other = first.config === recipe.config ? `line ${first.row.at().line}` : say`${first.config.key}`
        const where = first === recipe ? 'this row repeats it' : `${other} has it too`
        const message = `${say`The recipe at concurrency ${repeated.map(String)}`} stands twice, so a full sweep runs it twice: ${where}.`
        yield report(recipe.row.at(), message, 'Remove it from one place.')
      }
    }
  },
})
