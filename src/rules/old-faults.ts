// Hides the warnings that have nothing to do with a change: the base has the same warning, and none of its keys
// runs. A pull request that renames a field in a hundred files should not be told of every old mistake in them.

import { type Finding, isError, Refusal } from '../findings/finding.js'
import { getDraftKey } from '../jobs/draft.js'
import { filterLaunchPaths } from '../launch/launch-files.js'
import { clusterOfLauncher, isLauncher } from '../launch/launchers.js'
import type { Change } from '../plan/change.js'
import { getRunnerHardware } from '../project/runners.js'
import { distinct, groupBy, removeMatchingPairs } from '../values.js'
import { type Scope, scopeOfRecipes } from './scope.js'

/** Runs the checks of the named rules. */
type RunChecks = (ruleNames: Set<string>, scope: Scope) => Promise<Finding[]>

/** Returns a function that gives a finding's keys: those that it names, or else those that its file may serve. */
function createKeyFinder({ launchFiles, recipes }: Scope): (found: Finding) => string[] {
  const usersByPath = groupBy(launchFiles, ({ path }) => path)
  const configs = distinct(recipes.map(({ config }) => config))

  return ({ key, file = '', related = [] }) => {
    if (key !== undefined) return [key, ...related.flatMap((place) => place.key ?? [])]
    const users = usersByPath.get(file)
    if (users) return users.map((user) => user.key)
    if (!file.endsWith('.sh')) return []
    // A launcher serves the keys of its hardware. Any other script may be sourced by any key's.
    if (!isLauncher(file)) return configs.map((config) => config.key)
    const hardware = getRunnerHardware(clusterOfLauncher(file) ?? '')
    return configs.filter(({ fields }) => getRunnerHardware(fields.runner) === hardware).map((config) => config.key)
  }
}

/**
 * These keys and files as the base has them. The scope holds no change, plan, entries or new points, so the rules that
 * are about the change itself find nothing in it, and their warnings always show.
 */
function scopeOfBase({ baseCatalogue }: Change, keys: string[], files: string[]): Scope {
  const recipes = keys.flatMap((key) => baseCatalogue.expand(key).recipes)
  const launchPaths = filterLaunchPaths(files.filter(baseCatalogue.revision.has), baseCatalogue)
  return { ...scopeOfRecipes(baseCatalogue, recipes), keys, newPoints: [], launchPaths }
}

/** An entry can select a key and give it no job, as when it asks for a scenario type that the key lacks. */
function listRunningKeys({ plan, outputs }: Scope): Set<string> {
  // The jobs of `jobs-from` have no drafts.
  const keysWithJobs = new Set([
    ...(plan?.drafts ?? []).map(getDraftKey),
    ...(outputs?.jobs ?? []).map(({ key }) => key),
  ])
  return new Set(plan?.keys.filter((key) => keysWithJobs.has(key)))
}

const identifyPlace = ({ rule, file, key }: Finding): string => JSON.stringify([rule, file, key])
const identifyPlaceAndWords = (found: Finding): string => identifyPlace(found) + found.message

/** Each warning of the base accounts for only one of the head, so a second mistake of the same rule still shows. */
function listNewWarnings(atBase: Finding[], atHead: Finding[]): Finding[] {
  const withOtherWords = removeMatchingPairs([atBase, atHead], identifyPlaceAndWords)
  const [, onlyAtHead] = removeMatchingPairs(withOtherWords, identifyPlace)
  return onlyAtHead
}

/** The base is checked only for the rules, keys and files of the warnings that could be hidden. */
export async function hideOldFaults(findings: Finding[], scope: Scope, runChecks: RunChecks): Promise<Finding[]> {
  const { change } = scope
  if (!change || findings.length === 0) return findings
  const runningKeys = listRunningKeys(scope)
  const findKeys = createKeyFinder(scope)
  const candidates = findings.filter((found) => !isError(found) && !findKeys(found).some((key) => runningKeys.has(key)))
  if (candidates.length === 0) return findings

  const ruleNames = new Set(candidates.map(({ rule }) => rule))
  const files = distinct(candidates.flatMap(({ file }) => file ?? []))
  let atBase: Finding[]
  try {
    atBase = await runChecks(ruleNames, scopeOfBase(change, distinct(candidates.flatMap(findKeys)), files))
  } catch (thrown) {
    // If the base's files cannot be read, nothing is known to be old. The plan itself does not need them.
    if (thrown instanceof Refusal) return findings
    throw thrown
  }

  const oldFaults = new Set(candidates)
  for (const found of listNewWarnings(atBase, candidates)) oldFaults.delete(found)
  return findings.filter((found) => !oldFaults.has(found))
}
