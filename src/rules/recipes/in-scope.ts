// Finds the recipe files that the rules look at. A recipe file is the srt-slurm YAML file that a row names to start
// its servers. It may hold several variants of one deployment, and a selector after the file's name picks among them.

import type { Place } from '../../findings/finding.js'
import type { Recipe } from '../../keys/recipe.js'
import { findLauncherEdits } from '../../launch/launcher-edits.js'
import { type RecipeFacts, readRecipeFacts } from '../../launch/recipe-facts.js'
import type { Fact } from '../../launch/recipe-fields.js'
import type { Variant } from '../../launch/recipe-file.js'
import {
  hasResolvableRecipeFiles,
  listRecipeFileReferences,
  type PickedVariants,
  pickVariants,
  type RecipeFileReference,
} from '../../launch/recipe-references.js'
import { distinct, distinctBy, memoizeWeakly } from '../../values.js'
import type { Scope } from '../scope.js'

/** One row's reference to a recipe file, with the variants that it picks. */
export interface RecipeFileUse extends PickedVariants {
  recipe: Recipe
  ref: RecipeFileReference
  existedInBase: boolean
}

export interface VariantInScope {
  variant: Variant
  /** The first row that uses the variant. Absent if its file was edited and no row in scope names it. */
  recipe?: Recipe
}

/** Such as `benchmarks/multi_node/srt-slurm-recipes/sglang/8k1k.yaml`. */
const RECIPE_FILE_PATH = /\/srt-slurm-recipes\/.*\.ya?ml$/

/** Every use of a recipe file by a row in scope. Like the lists below, it is memoized because several rules need it. */
export const listRecipeFileUses = memoizeWeakly(({ launchFiles, catalogue }: Scope): Promise<RecipeFileUse[]> => {
  const uses: Promise<RecipeFileUse>[] = []
  for (const launchFile of launchFiles) {
    if (launchFile.isScript || launchFile.isSharedBlock) continue
    const existedInBase = launchFile.basePath !== undefined
    for (const recipe of launchFile.recipes.filter(hasResolvableRecipeFiles)) {
      for (const ref of listRecipeFileReferences(recipe, catalogue.locations.root)) {
        if (!launchFile.candidatePaths.includes(ref.path)) continue
        uses.push(pickVariants(catalogue.revision, ref).then((picked) => ({ ...picked, recipe, ref, existedInBase })))
      }
    }
  }
  return Promise.all(uses)
})

/** The recipe files in scope that no row in scope names. */
export const listUnusedRecipeFiles = memoizeWeakly(
  ({ launchFiles, launchPaths, catalogue }: Scope): Promise<PickedVariants[]> => {
    const usedPaths = new Set(launchFiles.map(({ path }) => path))
    const unusedPaths = launchPaths.filter((path) => RECIPE_FILE_PATH.test(path) && !usedPaths.has(path))
    return Promise.all(unusedPaths.map((path) => pickVariants(catalogue.revision, { path })))
  },
)

/** The shared blocks in scope, each by itself. Only their syntax can be judged so, since they are not whole files. */
export function listSharedBlocks({ launchFiles, catalogue }: Scope): Promise<PickedVariants[]> {
  const paths = distinct(launchFiles.filter(({ isSharedBlock }) => isSharedBlock).flatMap(({ path }) => path ?? []))
  return Promise.all(paths.map((path) => pickVariants(catalogue.revision, { path })))
}

/** Every variant of the recipe files in scope, each once. */
export const listVariantsInScope = memoizeWeakly(async (scope: Scope): Promise<VariantInScope[]> => {
  const usedFiles = await listRecipeFileUses(scope)
  const unusedFiles = await listUnusedRecipeFiles(scope)
  const files: (PickedVariants & { recipe?: Recipe })[] = [...usedFiles, ...unusedFiles]
  // Rows with the same selector share one list of variants. It can be long, so each list is walked only once.
  const withRepeats = distinctBy(files, ({ variants }) => variants).flatMap(({ variants, recipe }) =>
    variants.map((variant) => ({ variant, recipe })),
  )
  return distinctBy(withRepeats, ({ variant }) => variant)
})

/**
 * Compares each row with its recipe file, and collects the mismatches that `findMismatches` returns.
 * If a row picks several variants, a launcher may run any of them. So the first variant's mismatches count only if
 * every other variant has a mismatch too.
 */
export async function compareFilesWithRows<Mismatch>(
  scope: Scope,
  findMismatches: (facts: RecipeFacts, use: RecipeFileUse) => Mismatch[],
): Promise<Mismatch[]> {
  const mismatches: Mismatch[] = []
  for (const use of await listRecipeFileUses(scope)) {
    const [firstVariant, ...otherVariants] = use.variants
    if (!firstVariant) continue
    const found = findMismatches(readRecipeFacts(firstVariant), use)
    if (found.length === 0) continue
    const allVariantsMismatch = otherVariants.every(
      (variant) => findMismatches(readRecipeFacts(variant), use).length > 0,
    )
    if (allVariantsMismatch) mismatches.push(...found)
  }
  return mismatches
}

/**
 * Whether a launcher of the row's hardware writes the row's values into the `benchmark` section of recipe files.
 * Launchers mention most field names for other reasons, and only `concurrencies` is a sure sign.
 */
export function launcherRewritesBenchmark({ fields }: Recipe, { catalogue }: Scope): Promise<boolean> {
  return findLauncherEdits(fields.runner, catalogue).mentions('concurrencies')
}

/** The line of a recipe file that states a fact, with the key of the row that uses the file. */
export function locateFact(fact: Pick<Fact<unknown>, 'at'>, recipe: Recipe | undefined): Place {
  return { ...fact.at(), key: recipe?.config.key }
}
