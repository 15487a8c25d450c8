// Catches an agentic recipe file whose server answers to another model name than the benchmark client asks for.
// The server starts and loads the model, and then refuses every request.

import type { Report } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { isAgentic, listAdditionalSettings, type Recipe } from '../../keys/recipe.js'
import type { RecipeFacts } from '../../launch/recipe-facts.js'
import { report, warning } from '../rule.js'
import { compareFilesWithRows, locateFact, type RecipeFileUse } from './in-scope.js'

/** Captures the name in a worker's setting, without any quotes around it. */
const NAME_SETTING = /^SERVED_MODEL_NAME=["']?(.+?)["']?$/
/** A variable or a template, which is filled in on the cluster. */
const PLACEHOLDER = /[${]/

function findNameInSettings({ fields }: Recipe): string | undefined {
  const settings = listAdditionalSettings(fields)
  return settings.map((setting) => NAME_SETTING.exec(setting)?.[1]).findLast(Boolean)
}

function checkServedName({ roles, requestedModelName }: RecipeFacts, { recipe, ref }: RecipeFileUse): Report[] {
  if (!isAgentic(recipe) || ref.isForEvals) return []
  const requested = requestedModelName?.value ?? findNameInSettings(recipe) ?? recipe.fields.model
  if (PLACEHOLDER.test(requested)) return []

  for (const { servedModelNames: served } of roles) {
    if (!served || served.value.some((name) => name === requested || PLACEHOLDER.test(name))) continue
    const message = say`The server answers to ${served.value}, and the client asks for ${requested}, so every request will fail.`
    const fix = say`Serve that name, or set ${'SERVED_MODEL_NAME'} in the file's ${'benchmark.env'}.`
    return [report(locateFact(served, recipe), message, fix)]
  }
  return []
}

export const servedModelName = warning({
  name: 'served-model-name',
  about:
    "An agentic recipe file serves another name than the client asks for: `SERVED_MODEL_NAME` in its `benchmark.env` or the row's settings, or else the key's `model`.",
  except: 'a name that holds a variable',
  stopsJob: true,
  async *check(scope) {
    yield* await compareFilesWithRows(scope, checkServedName)
  },
})
