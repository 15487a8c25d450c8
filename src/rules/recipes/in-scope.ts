import { basename } from 'node:path/posix'
import type { Place } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import type { Recipe } from '../../keys/recipe.js'
import { type Fact, factsOf, type RecipeFacts } from '../../launch/recipe-facts.js'
import type { Variant } from '../../launch/recipe-file.js'
import { hasOwnRecipeFiles, type Picked, pickVariants, type RecipeRef, recipeRefs } from '../../launch/recipe-files.js'
import { distinct, distinctBy, memoizeWeakly } from '../../values.js'
import type { Scope } from '../scope.js'

/** One row's use of a recipe file. */
export interface RecipeFileUse extends Picked {
  recipe: Recipe
  ref: RecipeRef
  /** Whether the base had the file. */
  wasThere: boolean
}

/** Every use of a recipe file in scope. */
export const recipeFileUses = memoizeWeakly(({ launchFiles, catalogue }: Scope): Promise<RecipeFileUse[]> => {
  const uses = launchFiles.flatMap(({ isScript, tried, basePath, recipes }) =>
    (isScript ? [] : recipes).filter(hasOwnRecipeFiles).flatMap((recipe) =>
      recipeRefs(recipe, catalogue.locations.root)
        .filter(({ path }) => tried.includes(path))
        .map((ref) => ({ recipe, ref, wasThere: basePath !== undefined })),
    ),
  )
  return Promise.all(uses.map(async (use) => ({ ...use, ...(await pickVariants(catalogue.revision, use.ref)) })))
})

/** The recipe files in scope that no row in scope names. */
export const unusedRecipeFiles = memoizeWeakly(({ launchFiles, launchPaths, catalogue }: Scope): Promise<Picked[]> => {
  const named = new Set(launchFiles.map(({ path }) => path))
  const paths = launchPaths.filter((path) => /\/srt-slurm-recipes\/.*\.ya?ml$/.test(path) && !named.has(path))
  return Promise.all(paths.map((path) => pickVariants(catalogue.revision, { path })))
})

/** Each variant once, with the first row that uses it. */
export const variantsInScope = memoizeWeakly(async (scope: Scope): Promise<{ variant: Variant; recipe?: Recipe }[]> => {
  const uses: (Picked & { recipe?: Recipe })[] = [...(await recipeFileUses(scope)), ...(await unusedRecipeFiles(scope))]
  const all = distinctBy(uses, ({ variants }) => variants).flatMap(({ variants, recipe }) =>
    variants.map((variant) => ({ variant, recipe })),
  )
  return distinctBy(all, ({ variant }) => variant)
})

/**
 * What `compare` finds between each row and its file. A launcher may pick one of several variants for a job, so then
 * all of them must be at odds with the row.
 */
export async function againstRows<T>(
  scope: Scope,
  compare: (facts: RecipeFacts, use: RecipeFileUse) => T[],
): Promise<(T & { use: RecipeFileUse })[]> {
  return (await recipeFileUses(scope)).flatMap((use) => {
    const [first, ...others] = use.variants
    const found = first ? compare(factsOf(first), use) : []
    const isInAll = found.length > 0 && others.every((variant) => compare(factsOf(variant), use).length > 0)
    return isInAll ? found.map((one) => ({ ...one, use })) : []
  })
}

export const placeIn = (fact: Pick<Fact<unknown>, 'at'>, recipe: Recipe | undefined): Place => ({
  ...fact.at(),
  key: recipe?.config.key,
})

/** Our words for the further files of one mistake. */
export function sameIn(paths: string[]): string {
  const [, ...others] = distinct(paths).map((path) => basename(path))
  return others.length > 0 ? say` The same goes for ${others}.` : ''
}
