// Catches a recipe file whose input and output lengths (`isl`, `osl`) are not the row's, or whose context length is
// too short for them. Results would be published under the wrong length, or the server would refuse requests.

import type { Report } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import type { Recipe } from '../../keys/recipe.js'
import { type RecipeFacts, readRecipeFacts } from '../../launch/recipe-facts.js'
import { report, warning } from '../rule.js'
import {
  compareFilesWithRows,
  launcherRewritesBenchmark,
  listVariantsInScope,
  locateFact,
  type RecipeFileUse,
} from './in-scope.js'

function checkContextLengths({ roles }: RecipeFacts, isl: number, osl: number, recipe?: Recipe): Report[] {
  const reports: Report[] = []
  for (const { name, contextLength } of roles) {
    // A prefill worker only reads the prompt.
    const neededTokens = name === 'prefill' ? isl : isl + osl
    if (!contextLength || contextLength.value >= neededTokens) continue
    const message = say`${contextLength.name} is ${contextLength.value}, and a request needs ${neededTokens} tokens, so the server will refuse the longest.`
    const fix = say`Raise it to at least ${neededTokens}.`
    reports.push(report(locateFact(contextLength, recipe), message, fix, { group: 'context-length', stopsJob: true }))
  }
  return reports
}

function checkBenchmarkLengths(facts: RecipeFacts, recipe: Recipe): Report[] {
  const reports: Report[] = []
  for (const field of ['isl', 'osl'] as const) {
    const inFile = facts[field]
    const inRow = recipe.fields[field] ?? 0
    if (!inFile || inFile.value === inRow) continue
    const message = say`${field} is ${inFile.value} here, and ${inRow} on the row. The file is what runs, so the results will be filed under the wrong length.`
    const fix = 'Make the two the same, or name another file.'
    reports.push(report(locateFact(inFile, recipe), message, fix, { group: 'benchmark-length' }))
  }
  return reports
}

function checkAgainstRow(facts: RecipeFacts, { recipe, ref }: RecipeFileUse): Report[] {
  const { isl, osl } = recipe.fields
  if (isl === undefined) return []
  const wrongLengths = ref.isForEvals ? [] : checkBenchmarkLengths(facts, recipe)
  // If the file is meant for other lengths, a short context is only a symptom of that.
  return wrongLengths.length > 0 ? wrongLengths : checkContextLengths(facts, isl, osl, recipe)
}

export const recipeLengths = warning({
  name: 'recipe-lengths',
  about: "A recipe file's `benchmark.isl` or `osl` is not the row's, or its context length is too short for them.",
  except: 'hardware whose launcher has `concurrencies` outside a comment',
  async *check(scope) {
    const mismatches = await compareFilesWithRows(scope, (facts, use) =>
      checkAgainstRow(facts, use).map((found) => ({ found, recipe: use.recipe })),
    )
    for (const { found, recipe } of mismatches) {
      if (!(await launcherRewritesBenchmark(recipe, scope))) yield found
    }

    // A file that no row uses can still be checked against the lengths that it states itself.
    for (const { variant, recipe } of await listVariantsInScope(scope)) {
      const facts = readRecipeFacts(variant)
      if (!recipe && facts.isl && facts.osl) yield* checkContextLengths(facts, facts.isl.value, facts.osl.value)
    }
  },
})
