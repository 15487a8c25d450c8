// Catches new points that turn on `ep` or `dp-attn`, when their launch script never reads the matching variable.
// The jobs would measure the same setup as without it, and publish the results under the wrong label.

import { say } from '../../findings/text.js'
import type { Recipe } from '../../keys/recipe.js'
import { usesVariable } from '../../launch/script.js'
import { distinctBy } from '../../values.js'
import { report, warning } from '../rule.js'
import type { Scope } from '../scope.js'
import { callsAnotherScript, listValidScripts } from './in-scope.js'

/** Fields of a row, each with the variable that passes it to the script, and the engine flags that it should turn on. */
const FIELD_VARIABLES = [
  {
    field: 'ep',
    variable: 'EP_SIZE',
    flags: ['--enable-expert-parallel', '--expert-parallel-size', '--ep-size', '--ep', '--moe-a2a-backend'],
    isTurnedOn: ({ fields }: Recipe) => (fields.ep ?? 1) > 1,
  },
  {
    field: 'dp-attn',
    variable: 'DP_ATTENTION',
    flags: ['--enable-dp-attention'],
    isTurnedOn: ({ fields }: Recipe) => fields['dp-attn'],
  },
] as const

/** Whether a key has the same point with the field on and off. A script can tell those apart only by the variable. */
function hasPointBothWays(recipe: Recipe, isTurnedOn: (recipe: Recipe) => unknown, { catalogue }: Scope): boolean {
  const { tp, isl, osl } = recipe.fields
  const concs = new Set(recipe.concs)
  return catalogue.expand(recipe.config.key).recipes.some((other) => {
    const hasSameSetup = other.fields.tp === tp && other.fields.isl === isl && other.fields.osl === osl
    return hasSameSetup && !isTurnedOn(other) && other.concs.some((conc) => concs.has(conc))
  })
}

export const unreadVariable = warning({
  name: 'unread-variable',
  about: 'New points set `ep` or `dp-attn`, and their script never reads it.',
  except: "a script that leaves the work to another, or that passes the engine's flag by itself",
  needsValidPlan: true,
  async *check(scope) {
    const rowsWithNewPoints = new Set(scope.newPoints.map(({ row }) => row))
    for (const use of await listValidScripts(scope)) {
      if (callsAnotherScript(use)) continue
      for (const { field, variable, flags, isTurnedOn } of FIELD_VARIABLES) {
        const turnedOn = use.recipes.filter((recipe) => rowsWithNewPoints.has(recipe.row) && isTurnedOn(recipe))
        if (turnedOn.length === 0 || usesVariable(use.script, variable)) continue
        // A script may pass the flag by itself, for example from some concurrency up. The row then only describes that.
        const passesFlag = use.script.options.some(({ name }) => flags.some((flag) => flag === name))
        const recipes = passesFlag ? turnedOn.filter((recipe) => hasPointBothWays(recipe, isTurnedOn, scope)) : turnedOn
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
