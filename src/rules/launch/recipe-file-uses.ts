import type { Recipe } from '../../jobs/recipe.js'
import { type Picked, type RecipeRef, recipeRefs } from '../../launch/recipe-files.js'
import { memoizeWeakly } from '../../values.js'
import type { Scope } from '../scope.js'

/** One row's use of a recipe file. */
export interface RecipeFileUse extends Picked {
  recipe: Recipe
  ref: RecipeRef
  /** Whether the base had the file. */
  wasThere: boolean
}

/** Every use of a recipe file in scope. Those of `llmd` frameworks lie elsewhere, under the same names. */
export const recipeFileUses = memoizeWeakly(({ launchFiles, catalogue }: Scope): Promise<RecipeFileUse[]> => {
  const uses = launchFiles.flatMap(({ isScript, tried, basePath, recipes }) =>
    (isScript ? [] : recipes)
      .filter(({ fields }) => fields['srt-recipe'] || !fields.framework.includes('llmd'))
      .flatMap((recipe) =>
        recipeRefs(recipe, catalogue.locations.root)
          .filter(({ path }) => tried.includes(path))
          .map((ref) => ({ recipe, ref, wasThere: basePath !== undefined })),
      ),
  )
  return Promise.all(uses.map(async (use) => ({ ...use, ...(await catalogue.recipeFiles.pick(use.ref)) })))
})
