// Catches a recipe file that keeps KV cache outside the GPUs, for an agentic row that says `kv-offloading: none`.
// The larger cache speeds up long conversations, and the results would be published as if the GPUs had done it alone.

import type { Report } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { isAgentic } from '../../keys/recipe.js'
import type { RecipeFacts } from '../../launch/recipe-facts.js'
import { report, warning } from '../rule.js'
import { compareFilesWithRows, locateFact, type RecipeFileUse } from './in-scope.js'

function checkOffloading({ roles }: RecipeFacts, { recipe, ref }: RecipeFileUse): Report[] {
  if (!isAgentic(recipe) || ref.isForEvals || recipe.fields['kv-offloading'] !== 'none') return []
  const offloading = roles.find((role) => role.offloading)?.offloading
  if (!offloading) return []
  const message = say`${offloading.value} offloads the KV cache, and the row does not offload, so its results will be mislabelled.`
  const fix = say`Give the row ${'kv-offloading: dram'} and a ${'kv-offload-backend'}, or remove the setting.`
  return [report(locateFact(offloading, recipe), message, fix)]
}

export const recipeOffloading = warning({
  name: 'recipe-offloading',
  about: 'An agentic row does not offload, and its recipe file has a KV store connector or a host cache.',
  except: 'a connector that only moves the cache between workers, such as `NixlConnector`',
  async *check(scope) {
    yield* await compareFilesWithRows(scope, checkOffloading)
  },
})
