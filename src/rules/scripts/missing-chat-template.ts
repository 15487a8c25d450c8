// Catches a speculative decoding benchmark that sends its prompts without the model's chat template.
// The draft model was trained on chat prompts, so its results could not be compared with anyone else's.

import type { Report } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { isAgentic } from '../../keys/recipe.js'
import { readRecipeFacts } from '../../launch/recipe-facts.js'
import { listVariantsInScope, locateFact, type VariantInScope } from '../recipes/in-scope.js'
import { report, warning } from '../rule.js'
import { listValidScripts, type ScriptUse } from './in-scope.js'

const CONSEQUENCE =
  'The draft model then sees prompts unlike those it was trained on, and the results are not comparable.'

function checkScript({ path, script, recipes, at }: ScriptUse): Report[] {
  if (!path.endsWith('_mtp.sh') || path.includes('/agentic/') || recipes.some(isAgentic)) return []
  // The flag counts anywhere in the script, since an array may carry it to the call.
  if (script.options.some(({ name }) => name === '--use-chat-template' || name === '--dsv4')) return []
  const commandNames = script.commands.map(([name]) => name)
  const benchmarkCall = commandNames.find((name) => name?.text === 'run_benchmark_serving')
  if (!benchmarkCall) return []
  const message = `This speculative benchmark uses no chat template. ${CONSEQUENCE}`
  return [report(at(benchmarkCall.line), message, say`Add ${'--use-chat-template'} to this call.`, { group: 'script' })]
}

function checkRecipeFile({ variant, recipe }: VariantInScope): Report[] {
  if (recipe && isAgentic(recipe)) return []
  const { usesChatTemplate, roles } = readRecipeFacts(variant)
  if (usesChatTemplate?.value !== false || !roles.some(({ usesSpeculativeDecoding }) => usesSpeculativeDecoding)) {
    return []
  }
  const message = `This file uses speculative decoding, and no chat template. ${CONSEQUENCE}`
  return [report(locateFact(usesChatTemplate, recipe), message, 'Set it to true.', { group: 'recipe-file' })]
}

export const missingChatTemplate = warning({
  name: 'missing-chat-template',
  about:
    'A fixed-length `_mtp.sh` calls `run_benchmark_serving` with neither `--use-chat-template` nor `--dsv4`, or a recipe file that speculates says `use_chat_template: false`.',
  except: 'agentic scripts and rows',
  async *check(scope) {
    for (const use of await listValidScripts(scope)) yield* checkScript(use)
    for (const variant of await listVariantsInScope(scope)) yield* checkRecipeFile(variant)
  },
})
