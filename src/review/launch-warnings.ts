// Where the scripts and the configs do not agree.

import { readLoosely } from '../files/source.js'
import { type Finding, finding } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { LaunchFile } from '../plan/launch-files.js'
import type { Change, Plan } from '../plan/plan.js'
import { distinct, groupBy } from '../values.js'
import { pointsWithoutEntry } from './entry-warnings.js'
import { readsVariable } from './script.js'

/** Nearly half of all recipe files live in another repository, so one counts only if the base had it. */
export function missingScripts(files: LaunchFile[]): Finding[] {
  return files.flatMap(({ path, basePath, isScript, tried, recipes: [recipe] }) => {
    if (path || !recipe || !(isScript || basePath)) return []
    const message = isScript ? say`No launch script exists. Tried ${tried}.` : say`The recipe file ${tried} is gone.`
    const fix = isScript ? say`Add one, or set ${'launch-files'} in the settings.` : 'Restore it, or name another.'
    return finding('missing-script', isScript ? recipe.config.at() : recipe.row.at(), message, fix)
  })
}

function* editWarnings(change: Change, running: Set<string>): Generator<Finding> {
  const { nearChanges, launchFiles, comparison } = change
  const usersOf = groupBy(nearChanges, ({ path }) => path)
  for (const path of launchFiles.changedPaths.filter((changed) => comparison.head.files.has(changed))) {
    const users = usersOf.get(path) ?? []
    // A general script is often edited for the keys that it does serve.
    if (users.some(({ key }) => running.has(key))) continue
    for (const file of nearChanges.filter(
      (other) => other.path !== path && other.tried.includes(path) && !other.changed,
    )) {
      if (users.length > 0 && !running.has(file.key)) continue
      const message = say`This edit does not reach the key, because ${file.path ?? ''} is more specific.`
      yield finding('shadowed-script', { file: path, line: 1, key: file.key }, message, 'Edit that script instead.')
    }
  }
  // Such a key has a warning already, with the same way out.
  const lacksEntry = pointsWithoutEntry(change)
  for (const [path, users] of usersOf) {
    const idle = distinct(
      users.filter(({ key, changed }) => changed && !running.has(key) && !lacksEntry.has(key)).map(({ key }) => key),
    )
    if (!path || idle.length === 0) continue
    const fix = say`If results may change, run ${'sweep-matrix changelog add'}, or add ${'scripts'} to ${'select'}.`
    const replaced = distinct(users.flatMap(({ basePath }) => (basePath && basePath !== path ? basePath : [])))
    const what = replaced.length > 0 ? say`now serves in place of ${replaced}` : 'changed'
    const message = `This launch file ${what}, ${say`and no job runs for ${idle}.`}`
    yield finding('launch-file-not-run', { file: path, line: 1 }, message, fix)
  }
}

async function unreadVariables({ path, isScript, recipes }: LaunchFile, change: Change): Promise<Finding[]> {
  const needs = [
    { field: 'ep', name: 'EP_SIZE', recipe: recipes.find(({ fields }) => (fields.ep ?? 1) > 1) },
    { field: 'dp-attn', name: 'DP_ATTENTION', recipe: recipes.find(({ fields }) => fields['dp-attn']) },
  ] as const
  if (!path || !isScript || !needs.some(({ recipe }) => recipe)) return []
  const script = (await readLoosely(change.comparison.head, path)) ?? ''
  return needs.flatMap(({ field, name, recipe }) => {
    if (!recipe || readsVariable(script, name)) return []
    const message = say`New points set ${field}, and ${path} never reads ${name}: they would measure the same as without it.`
    return finding(
      'unread-variable',
      recipe.row.at(field),
      message,
      'Pass it to the server in the script, or drop the points.',
    )
  })
}

export async function launchWarnings(change: Change, plan: Plan): Promise<Finding[]> {
  const { launchFiles, changes, nearChanges } = change
  if (!launchFiles.exist) return []
  const withNewPoints = [...changes.keys.values()].flatMap(({ gained }) => launchFiles.ofRecipes(gained))
  const selected = plan.selections.flatMap(({ keys, types }) =>
    keys.flatMap(launchFiles.of).filter(({ recipes }) => recipes.some(({ row }) => types.includes(row.type))),
  )
  return [
    ...missingScripts([...selected, ...nearChanges.filter(({ changed }) => changed)]),
    ...editWarnings(change, new Set(plan.keys)),
    ...(await Promise.all(withNewPoints.map((file) => unreadVariables(file, change)))).flat(),
  ]
}
