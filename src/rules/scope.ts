// What the rules look at. A change puts in only what it touches or selects, and `validate` everything.

import type { Entry } from '../changelog/entry.js'
import type { Catalogue } from '../keys/catalogue.js'
import type { Recipe } from '../keys/recipe.js'
import { type LaunchFile, launchFilesOf, launchPathsIn } from '../launch/launch-files.js'
import type { NamedJob } from '../matrix/listing.js'
import type { Differences } from '../plan/jobs-from/differences.js'
import type { Change, Plan } from '../plan/plan.js'
import type { Policy } from '../project/priority-policy.js'
import { distinct, groupBy } from '../values.js'

export interface Scope {
  catalogue: Catalogue
  recipes: Recipe[]
  /** Of those, the points that the base lacks. */
  newPoints: Recipe[]
  launchFiles: LaunchFile[]
  /** Scripts and recipe files to look at, whether or not a key in scope uses them. */
  launchPaths: string[]
  entries: Entry[]
  /** Files that may have been meant to be read. */
  paths: string[]
  policy?: Policy
  change?: Change
  plan?: Plan
  /** The whole plan, and whether only a shard of it was asked for. */
  outputs?: { jobs: NamedJob[]; shardCount: number; isSharded: boolean }
  pullUrl?: string
  differences?: Differences
  /** False while errors may have thinned the plan. */
  isSound: boolean
}

/** Recipes with no base to differ from. */
export function scopeOfRecipes(catalogue: Catalogue, recipes: Recipe[]): Scope {
  const launchFiles = launchFilesOf(recipes, catalogue)
  return { catalogue, recipes, newPoints: recipes, launchFiles, launchPaths: [], entries: [], paths: [], isSound: true }
}

export function scopeOfChange(change: Change, plan: Plan, policy: Policy | undefined): Scope {
  const { catalogue, comparison, changes, launchFiles, nearChanges } = change
  const changed = [...changes.keys.values()]
  const recipes = distinct([...plan.recipes, ...changed.flatMap(({ after }) => after)])
  const relaunched = nearChanges.filter((file) => file.isEdited).flatMap((file) => file.recipes)
  const paths = comparison.changedPaths.filter((path) => comparison.head.files.has(path))
  return {
    catalogue,
    recipes,
    newPoints: changed.flatMap(({ gained }) => gained),
    launchFiles: launchFiles.ofRecipes(distinct([...recipes, ...relaunched])),
    launchPaths: launchPathsIn(paths, catalogue),
    entries: change.entries,
    paths,
    policy: policy && comparison.changedPaths.includes(policy.file) ? policy : undefined,
    change,
    plan,
    isSound: true,
  }
}

/** The recipes in scope, a list for each key. */
export const recipesByKey = ({ recipes }: Scope): [Recipe, ...Recipe[]][] => [
  ...groupBy(recipes, ({ config }) => config).values(),
]
