// Catches an agentic row with speculative decoding that does not use its model's agreed ("golden") acceptance length,
// or that uses it for evals too. In the first case its results cannot be compared with other submissions.
// In the second, the evals would score draft tokens that the model never verified.

import type { Place, Report } from '../../findings/finding.js'
import { formatNumber, say } from '../../findings/text.js'
import { type Draft, listBenchmarkDrafts } from '../../jobs/draft.js'
import { chooseEvals } from '../../jobs/evals.js'
import type { Catalogue } from '../../keys/catalogue.js'
import { isAgentic, isLabelledSpeculative, type Recipe } from '../../keys/recipe.js'
import { findLauncherEdits } from '../../launch/launcher-edits.js'
import type { Variant } from '../../launch/recipe-file.js'
import { distinct, groupBy, memoize } from '../../values.js'
import { listRecipeFileUses } from '../recipes/in-scope.js'
import { report, warning } from '../rule.js'
import type { Scope } from '../scope.js'
import { callsAnotherScript, listValidScripts, type ScriptUse } from '../scripts/in-scope.js'
import {
  type AcceptanceSetting,
  findSettingsInRow,
  findSettingsInScript,
  findSettingsInVariant,
} from './acceptance-settings.js'
import { GOLDEN_LENGTHS_FOLDER, type GoldenLengths, includesLength, readGoldenLengths } from './golden-lengths.js'

/** A row, the files that launch it, and the acceptance lengths that they set. */
interface RowLaunch {
  recipe: Recipe
  golden: GoldenLengths
  script?: ScriptUse
  /** The variants of the recipe file that runs the row's benchmarks. */
  variants: Variant[]
  hasRecipeFileForEvals: boolean
  settingsInRecipeFile: AcceptanceSetting[]
  allSettings: AcceptanceSetting[]
}

/** The agentic rows in scope that use speculative decoding, and whose model has golden lengths. */
async function* listRowLaunches(scope: Scope): AsyncIterable<RowLaunch> {
  const launchedRecipes = distinct(scope.launchFiles.flatMap(({ recipes }) => recipes))
  const recipes = launchedRecipes.filter(isAgentic).filter(isLabelledSpeculative)
  if (recipes.length === 0) return

  const scriptByRow = new Map<Recipe['row'], ScriptUse>()
  for (const script of await listValidScripts(scope)) {
    for (const { row } of script.recipes) scriptByRow.set(row, script)
  }
  const fileUsesByRow = groupBy(await listRecipeFileUses(scope), ({ recipe }) => recipe.row)
  // Many rows share a model, a script or a variant, so each of those is read once.
  const getGoldenLengths = memoize((modelPrefix: string) => readGoldenLengths(modelPrefix, scope.catalogue))
  const getScriptSettings = memoize(findSettingsInScript)
  const getVariantSettings = memoize(findSettingsInVariant)

  for (const recipe of recipes) {
    const golden = await getGoldenLengths(recipe.fields['model-prefix'])
    if (!golden) continue
    const script = scriptByRow.get(recipe.row)
    const fileUses = fileUsesByRow.get(recipe.row) ?? []
    const variants = fileUses.filter(({ ref }) => !ref.isForEvals).flatMap((use) => use.variants)
    const hasRecipeFileForEvals = fileUses.some(({ ref }) => ref.isForEvals)
    const settingsInRecipeFile = variants.flatMap(getVariantSettings)
    const settingsInScript = script ? getScriptSettings(script) : []
    const allSettings = [...findSettingsInRow(recipe), ...settingsInRecipeFile, ...settingsInScript]
    yield { recipe, golden, script, variants, hasRecipeFileForEvals, settingsInRecipeFile, allSettings }
  }
}

const withKey = (place: Place, { config }: Recipe): Place => ({ ...place, key: config.key })

/** False if code that we do not read may set the length: another script, or the launcher. */
function seesEverySetting({ recipe, script, variants }: RowLaunch): boolean {
  if (script) return !recipe.config.multinode && !callsAnotherScript(script)
  return variants.length > 0 && !recipe.config.layout.launcherSetsAcceptanceLength
}

function checkLengthIsGolden(launch: RowLaunch): Report | undefined {
  const { recipe, golden, script, variants, allSettings } = launch
  const fix = say`Take the length for this number of draft tokens from ${golden.files}.`
  if (allSettings.length === 0 && seesEverySetting(launch)) {
    const place = script?.at(1) ?? variants[0]?.at('backend') ?? {}
    const message =
      'The row uses speculative decoding and sets no acceptance length, so its results are not comparable with the others.'
    return report(withKey(place, recipe), message, fix, { group: 'not-set' })
  }
  for (const { length, at } of allSettings) {
    if (length === undefined || includesLength(golden.lengths, length)) continue
    const problem = includesLength(golden.thinkingOffLengths, length)
      ? 'is from the thinking-off curve, and agentic benchmarks think'
      : "is on none of the model's curves"
    const message = `The acceptance length ${formatNumber(Number(length.toFixed(4)))} ${problem}, so the results are not comparable.`
    return report(withKey(at(), recipe), message, fix, { group: 'not-golden' })
  }
  return undefined
}

/** A launcher that names the setting is taken to delete it from the recipe file before an eval. */
async function isRemovedByLauncher({ name }: AcceptanceSetting, recipe: Recipe, scope: Scope): Promise<boolean> {
  return name !== undefined && findLauncherEdits(recipe.fields.runner, scope.catalogue).mentions(name)
}

const collectRows = (drafts: Draft[]): Set<Recipe['row']> => new Set(drafts.map(({ recipe }) => recipe.row))

/** The key's agentic rows that would get an eval in a sweep of that key alone. */
function findRowsEvaluatedByDefault(key: string, catalogue: Catalogue): Set<Recipe['row']> {
  const drafts = catalogue.expand(key).recipes.filter(isAgentic).flatMap(listBenchmarkDrafts)
  return collectRows(chooseEvals(drafts, { ...catalogue.settings, allEvals: false }))
}

function reportLengthUsedByEvals(setting: AcceptanceSetting, recipe: Recipe): Report {
  const message =
    'This file fixes the acceptance length and also serves the evals, which would then score tokens that nobody verified.'
  const fix =
    recipe.config.layout.evals.recipeFileNamedBy === 'eval-srt-recipe'
      ? say`Give the row an ${'eval-srt-recipe'} without it.`
      : say`Move it to the setting ${'SYNTHETIC_ACCEPTANCE'}, or give the row an ${'EVAL_CONFIG_FILE'} without it.`
  return report(withKey(setting.at(), recipe), message, fix, { group: 'used-by-evals' })
}

export const acceptanceLength = warning({
  name: 'acceptance-length',
  about: `A speculating agentic row's model has a file in \`${GOLDEN_LENGTHS_FOLDER}/\`, and its launch files set no acceptance length, or one that is on none of its curves or only on the thinking-off one, or set it for the evals too.`,
  except:
    "a script that leaves the work to another, for evals a setting that a launcher of the key's hardware names, and in the recipe layout a file that sets none",
  async *check(scope) {
    const { plan, catalogue } = scope
    const rowsWithPlannedEvals = collectRows(plan?.drafts.filter((draft) => draft.eval) ?? [])
    const getRowsEvaluatedByDefault = memoize((key: string) => findRowsEvaluatedByDefault(key, catalogue))
    const hasEvals = ({ row, config }: Recipe): boolean =>
      rowsWithPlannedEvals.has(row) || getRowsEvaluatedByDefault(config.key).has(row)

    for await (const launch of listRowLaunches(scope)) {
      const wrongLength = checkLengthIsGolden(launch)
      if (wrongLength) yield wrongLength

      const [setting] = launch.settingsInRecipeFile
      if (!setting || launch.hasRecipeFileForEvals || !hasEvals(launch.recipe)) continue
      if (await isRemovedByLauncher(setting, launch.recipe, scope)) continue
      yield reportLengthUsedByEvals(setting, launch.recipe)
    }
  },
})
