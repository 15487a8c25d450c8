// Catches an edit to a launch file (the script or recipe file that starts a key's server) when no job runs for its keys.
// The edit would be merged untested, and the published results would no longer be those of the code.

import { say } from '../../findings/text.js'
import type { Recipe } from '../../keys/recipe.js'
import type { LaunchFile } from '../../launch/launch-files.js'
import type { Change } from '../../plan/change.js'
import { type Plan, pointsWithoutEntry } from '../../plan/plan.js'
import { collectScenarioIds, recipeScenarioId } from '../../plan/selection.js'
import { createLaunchFileComparer } from '../../review/launch-changes.js'
import { distinct, groupBy } from '../../values.js'
import { report, warning } from '../rule.js'

/** The rule `no-entry` gives the same advice. Its keys are skipped here, unless the settings make it the quieter rule. */
function listKeysCoveredByNoEntry(change: Change): Set<string> {
  const levels = change.catalogue.settings.rules
  const noEntryLevel = levels['no-entry'] ?? 'warning'
  const thisRuleLevel = levels['launch-file-not-run'] ?? 'warning'
  const isAtLeastAsSevere = noEntryLevel === 'error' || noEntryLevel === thisRuleLevel
  return new Set(isAtLeastAsSevere ? pointsWithoutEntry(change).keys() : [])
}

/** Returns a test of whether a row runs. An entry may name its key, and still leave out its scenario type. */
function createRunsTest({ keys, selections }: Plan): (recipe: Recipe) => boolean {
  const selectedKeys = new Set(selections.flatMap((selection) => selection.keys))
  const selectedScenarios = collectScenarioIds(selections)
  const runningKeys = new Set(keys)
  return (recipe) => {
    const { key } = recipe.config
    if (!runningKeys.has(key)) return false
    // With `jobs-from`, the team's generator may run a key that nothing of ours selects.
    return !selectedKeys.has(key) || selectedScenarios.has(recipeScenarioId(recipe))
  }
}

/** A key's launch file also changes when a new, more specific file takes over from the one that it used at the base. */
function describeChange(path: string, users: LaunchFile[]): string {
  const basePaths = distinct(users.map(({ basePath }) => basePath)).filter((basePath) => basePath !== undefined)
  const replacedPaths = basePaths.filter((basePath) => basePath !== path)
  return replacedPaths.length > 0 ? say`now serves in place of ${replacedPaths}` : 'changed'
}

export const launchFileNotRun = warning({
  name: 'launch-file-not-run',
  about: 'A launch file changed, and its keys do not run, or run only their other scenario types.',
  except: 'an edit to comments or layout alone, and a key that already has `no-entry`',
  needsValidPlan: true,
  async *check({ change, plan }) {
    if (!change || !plan) return
    const runs = createRunsTest(plan)
    const coveredKeys = listKeysCoveredByNoEntry(change)
    const compareWithBase = createLaunchFileComparer(change.comparison)
    // Compare all scripts at once, so that they are read in batches. The loop below then gets memoized answers.
    await Promise.all(
      change.candidateLaunchFiles.filter(({ affectsKey, isScript }) => affectsKey && isScript).map(compareWithBase),
    )

    for (const [path, users] of groupBy(change.candidateLaunchFiles, (file) => file.path)) {
      const idleUsers = users.filter(
        ({ key, affectsKey, recipes }) => affectsKey && !recipes.every(runs) && !coveredKeys.has(key),
      )
      const [launchFile] = idleUsers
      if (!path || !launchFile) continue
      if (launchFile.isScript && (await compareWithBase(launchFile)).isCosmetic) continue

      const idleKeys = distinct(idleUsers.map(({ key }) => key))
      const idleRows = idleUsers.flatMap(({ recipes }) => recipes).filter((recipe) => !runs(recipe))
      const idleTypes = distinct(idleRows.map(({ row }) => row.type))
      const isLeftOutByEntry = idleKeys.some((key) => plan.keys.includes(key))
      const idle = isLeftOutByEntry ? say`the ${idleTypes} rows of ${idleKeys}` : say`${idleKeys}`
      const message = `This launch file ${describeChange(path, users)}, and no job runs for ${idle}.`
      const fix = say`If results may change, run ${'sweep-matrix changelog add'}, or add ${'scripts'} to ${'select'}.`
      yield report({ file: path, line: 1 }, message, fix, { cause: isLeftOutByEntry ? 'left-out' : 'no-entry' })
    }
  },
})
