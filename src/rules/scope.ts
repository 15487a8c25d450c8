// What the rules look at. For a change, that is only what it edits or selects, so that its author is not told of
// other people's mistakes. For `validate`, it is everything.

import type { Entry } from '../changelog/entry.js'
import type { Catalogue } from '../keys/catalogue.js'
import type { Recipe } from '../keys/recipe.js'
import { filterLaunchPaths, findLaunchFiles, type LaunchFile } from '../launch/launch-files.js'
import type { NamedJob } from '../matrix/listing.js'
import type { Change } from '../plan/change.js'
import type { GeneratorDifferences } from '../plan/jobs-from/differences.js'
import type { Plan } from '../plan/plan.js'
import type { PlannedJobs } from '../plan/select-jobs.js'
import type { Policy } from '../project/priority-policy.js'
import { distinct, groupBy } from '../values.js'

export interface Scope {
  catalogue: Catalogue
  /** The keys to check, including those that have errors, and so no rows. */
  keys: string[]
  /** The rows to check. */
  recipes: Recipe[]
  /** The points of those rows that the base lacks. */
  newPoints: Recipe[]
  /** The scripts and recipe files that those rows use. */
  launchFiles: LaunchFile[]
  /** Scripts and recipe files to check whether or not a row in scope uses them. */
  launchPaths: string[]
  /** The changelog entries to check. */
  entries: Entry[]
  /** Files to check for a wrong name or folder, which would keep them from being read. */
  paths: string[]
  /** Present if the priority policy is to be checked. */
  policy?: Policy
  /** Absent where nothing is compared, as in `validate`. */
  change?: Change
  plan?: Plan
  /** All jobs that are to run, and whether the caller asked for only one shard of them. */
  outputs?: { jobs: NamedJob[]; shardCount: number; isSharded: boolean }
  pullUrl?: string
  /** With `jobs-from`: where the team's generator disagrees with us. */
  differences?: GeneratorDifferences
  /** False if the plan has errors, and so may lack jobs. */
  isPlanValid: boolean
}

/** A scope of these rows, with no base to compare them with. */
export function scopeOfRecipes(catalogue: Catalogue, recipes: Recipe[]): Scope {
  const launchFiles = findLaunchFiles(recipes, catalogue)
  return {
    catalogue,
    keys: distinct(recipes.map(({ config }) => config.key)),
    recipes,
    newPoints: recipes,
    launchFiles,
    launchPaths: [],
    entries: [],
    paths: [],
    isPlanValid: true,
  }
}

function scopeOfChange(change: Change, plan: Plan, policy: Policy | undefined): Scope {
  const { catalogue, comparison, keyChanges, launchFiles, candidateLaunchFiles } = change
  const changedKeys = [...keyChanges.keys.values()]
  const recipes = distinct([...plan.recipes, ...changedKeys.flatMap(({ after }) => after)])
  const recipesWithEditedFiles = candidateLaunchFiles.filter((file) => file.isEdited).flatMap((file) => file.recipes)
  const paths = comparison.changedPaths.filter((path) => comparison.head.files.has(path))
  return {
    catalogue,
    keys: distinct([...plan.keys, ...keyChanges.keys.keys()]),
    recipes,
    newPoints: changedKeys.flatMap(({ gained }) => gained),
    launchFiles: launchFiles.forRecipes(distinct([...recipes, ...recipesWithEditedFiles])),
    launchPaths: filterLaunchPaths(paths, catalogue),
    entries: change.entries,
    paths,
    policy: policy && comparison.changedPaths.includes(policy.file) ? policy : undefined,
    change,
    isPlanValid: true,
  }
}

/** The scope for a sweep's plan. */
export function scopeOfPlan(planned: PlannedJobs, policy: Policy | undefined): Scope {
  const { catalogue, change, plan, findings, isPlanValid, differences } = planned
  // After a size-limit error, skip the per-recipe rules: they would be as slow as the work that was refused.
  if (findings.some(({ rule }) => rule === 'limit')) return { ...scopeOfRecipes(catalogue, []), differences }
  const scope = change ? scopeOfChange(change, plan, policy) : scopeOfRecipes(catalogue, plan.recipes)
  return { ...scope, plan, isPlanValid, differences }
}

/** The rows in scope, as one list for each key. */
export function recipesByKey({ recipes }: Scope): [Recipe, ...Recipe[]][] {
  return [...groupBy(recipes, ({ config }) => config).values()]
}
