import { say } from '../../findings/text.js'
import { isAgentic } from '../../keys/recipe.js'
import { factsOf } from '../../launch/recipe-facts.js'
import { variantsInScope } from '../recipes/in-scope.js'
import { report, warning } from '../rule.js'
import { soundScripts } from './in-scope.js'

const EFFECT = 'The draft model then sees prompts unlike those it was trained on, and the results are not comparable.'

export const missingChatTemplate = warning({
  name: 'missing-chat-template',
  about:
    'A fixed-length `_mtp.sh` calls `run_benchmark_serving` with neither `--use-chat-template` nor `--dsv4`, or a recipe file that speculates says `use_chat_template: false`.',
  except: 'agentic scripts and rows',
  async *check(scope) {
    for (const { path, script, recipes, at } of await soundScripts(scope)) {
      if (!path.endsWith('_mtp.sh') || path.includes('/agentic/') || recipes.some(isAgentic)) continue
      // Anywhere, since an array may carry it to the call.
      if (script.settings.some(([name]) => name === '--use-chat-template' || name === '--dsv4')) continue
      const call = script.commands.find(([verb]) => verb?.text === 'run_benchmark_serving')?.[0]
      if (call)
        yield report(
          at(call.line),
          `This speculative benchmark uses no chat template. ${EFFECT}`,
          say`Add ${'--use-chat-template'} to this call.`,
        )
    }
    for (const { variant, recipe } of await variantsInScope(scope)) {
      const { usesChatTemplate: fact, roles } = factsOf(variant)
      if (fact?.value !== false || !roles.some(({ speculates }) => speculates) || (recipe && isAgentic(recipe)))
        continue
      yield report(
        { ...fact.at(), key: recipe?.config.key },
        `This file speculates, and uses no chat template. ${EFFECT}`,
        'Set it to true.',
      )
    }
  },
})
