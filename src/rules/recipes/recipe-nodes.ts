// Catches a recipe file from which a multi-node job's `node-count` cannot be read. The count then silently comes from
// the row's workers, and the job may wait for another number of nodes than the file needs.

import { type Report, rethrowUnlessInvalidInput } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { countNodesOfWorkers, countPickedNodes } from '../../jobs/nodes.js'
import { readRecipeFacts } from '../../launch/recipe-facts.js'
import type { Variant } from '../../launch/recipe-file.js'
import type { Runners } from '../../project/runners.js'
import { sum } from '../../values.js'
import { report, warning } from '../rule.js'
import { listRecipeFileUses, type RecipeFileUse } from './in-scope.js'

function shouldGiveNodeCount({ recipe: { config, fields }, ref, variants }: RecipeFileUse): boolean {
  const needsCount = config.layout.countsNodes && config.multinode && fields['node-count'] === undefined
  // With no variant, `missing-recipe` or `recipe-syntax` has the cause.
  return needsCount && ref.isField && !ref.isForEvals && variants.length > 0
}

function sumNodesOfRoles(variant: Variant): number {
  return sum(readRecipeFacts(variant).roles.map(({ nodes }) => nodes?.value ?? 0))
}

function checkNodeCount(use: RecipeFileUse, runners: Runners): Report[] {
  const { recipe, ref, variants } = use
  if (countPickedNodes(use, ref) !== undefined) return []
  const nodeCount = countNodesOfWorkers(recipe, runners)
  if (variants.every((variant) => sumNodesOfRoles(variant) === nodeCount)) return []
  const message = say`${'node-count'} cannot be read from this file, so it is ${nodeCount}, going by the row's workers.`
  const fix = say`Select one variant that has ${'schema: 2'} and ${'nodes'} in its ${'roles'}, or give the row ${'num-nodes'}.`
  return [report({ file: ref.path, line: 1, key: recipe.config.key }, message, fix)]
}

export const recipeNodes = warning({
  name: 'recipe-nodes',
  about: "A multi-node row has no `num-nodes`, and its recipe file does not give the job's `node-count`.",
  except: "the script layout, and a file whose roles have as many nodes as the row's workers fill",
  needsValidPlan: true,
  async *check(scope) {
    const uses = await listRecipeFileUses(scope)
    for (const use of uses.filter(shouldGiveNodeCount)) {
      try {
        yield* checkNodeCount(use, scope.catalogue.runners)
      } catch (thrown) {
        // A count that fails is an error of its own, which is raised when the key's jobs are built.
        rethrowUnlessInvalidInput(thrown)
      }
    }
  },
})
