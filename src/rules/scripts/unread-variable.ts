// Catches new points that turn on `ep` or `dp-attn`, when their launch script never reads the matching variable.
// The jobs would measure the same setup as without it, and publish the results under the wrong label.

import { say } from '../../findings/text.js'
import type { Recipe } from '../../keys/recipe.js'
import { usesVariable } from '../../launch/script.js'
import { distinctBy } from '../../values.js'
import { report, warning } from '../rule.js'
import { callsAnotherScript, listValidScripts } from './in-scope.js'

/** Fields of a row, and the environment variables in which the workflow passes them to the script. */
const FIELD_VARIABLES = [
  { field: 'ep', variable: 'EP_SIZE', isTurnedOn: ({ fields }: Recipe) => (fields.ep ?? 1) > 1 },
  { field: 'dp-attn', variable: 'DP_ATTENTION', isTurnedOn: ({ fields }: Recipe) => fields['dp-attn'] },
] as const

export const unreadVariable = warning({
  name: 'unread-variable',
  about: 'New points set `ep` or `dp-attn`, and their script never reads it.',
  except: 'a script that leaves the work to another',
  needsValidPlan: true,
  async *check(scope) {
    const rowsWithNewPoints = new Set(scope.newPoints.map(({ row }) => row))
    for (const use of await listValidScripts(scope)) {
      if (callsAnotherScript(use)) continue
      for (const { field, variable, isTurnedOn } of FIELD_VARIABLES) {
        const recipes = use.recipes.filter((recipe) => rowsWithNewPoints.has(recipe.row) && isTurnedOn(recipe))
        if (recipes.length === 0 || usesVariable(use.script, variable)) continue
        const message = say`Points set ${field}, and ${use.path} never reads ${variable}: they would measure the same as without it.`
        const fix = 'Pass it to the server in the script, or drop the points.'
        // One report for each key is enough.
        for (const { row } of distinctBy(recipes, ({ config }) => config)) {
          yield report(row.at(field), message, fix, { group: field })
        }
      }
    }
  },
})
