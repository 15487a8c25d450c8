import { say } from '../../findings/text.js'
import type { Recipe } from '../../keys/recipe.js'
import { usesVariable } from '../../launch/script.js'
import { distinctBy } from '../../values.js'
import { report, warning } from '../rule.js'
import { delegates, soundScripts } from './in-scope.js'

const VARIABLES = [
  { field: 'ep', name: 'EP_SIZE', isSet: ({ fields }: Recipe) => (fields.ep ?? 1) > 1 },
  { field: 'dp-attn', name: 'DP_ATTENTION', isSet: ({ fields }: Recipe) => fields['dp-attn'] },
] as const

export const unreadVariable = warning({
  name: 'unread-variable',
  about: 'New points set `ep` or `dp-attn`, and their script never reads it.',
  except: 'a script that leaves the work to another',
  waits: true,
  async *check(scope) {
    const newRows = new Set(scope.newPoints.map(({ row }) => row))
    for (const use of await soundScripts(scope)) {
      for (const { field, name, isSet } of delegates(use) ? [] : VARIABLES) {
        const recipes = use.recipes.filter((recipe) => newRows.has(recipe.row) && isSet(recipe))
        if (recipes.length === 0 || usesVariable(use.script, name)) continue
        const message = say`Points set ${field}, and ${use.path} never reads ${name}: they would measure the same as without it.`
        for (const { row } of distinctBy(recipes, ({ config }) => config))
          yield report(row.at(field), message, 'Pass it to the server in the script, or drop the points.')
      }
    }
  },
})
