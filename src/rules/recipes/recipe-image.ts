// Catches an image that was updated in one place and not in another: the key's `image`, and the recipe file's
// `model.container` and `identity.container.image`. The job then fails, or its results name an image that did not run.

import type { Report } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { isSameImage } from '../../keys/image.js'
import { type RecipeFacts, readRecipeFacts } from '../../launch/recipe-facts.js'
import type { Fact } from '../../launch/recipe-fields.js'
import { report, warning } from '../rule.js'
import {
  compareFilesWithRows,
  listVariantsInScope,
  locateFact,
  type RecipeFileUse,
  type VariantInScope,
} from './in-scope.js'

const FIX = 'Make the two the same.'

/** A name without `:` is an alias that the launcher resolves, and a name with `$` holds a variable. */
function isLiteralImage(fact: Fact<string> | undefined): fact is Fact<string> {
  if (!fact) return false
  return fact.value.includes(':') && !fact.value.includes('$')
}

function checkContainerAgainstKey({ container }: RecipeFacts, { recipe }: RecipeFileUse): Report[] {
  if (!isLiteralImage(container) || isSameImage(container.value, recipe.fields.image)) return []
  const message = say`The file names ${container.value}, and the key ${recipe.fields.image}. The job will not find its container, or its results will name the wrong one.`
  return [report(locateFact(container, recipe), message, FIX, { group: 'container' })]
}

function checkIdentityAgainstContainer({ variant, recipe }: VariantInScope): Report[] {
  const { container, identityImage } = readRecipeFacts(variant)
  if (!isLiteralImage(container) || !isLiteralImage(identityImage)) return []
  if (isSameImage(container.value, identityImage.value)) return []
  const message = say`${'identity.container.image'} is ${identityImage.value}, and the job runs ${container.value}, so its record will name the wrong image.`
  return [report(locateFact(identityImage, recipe), message, FIX, { group: 'identity' })]
}

export const recipeImage = warning({
  name: 'recipe-image',
  about: "A recipe file's `model.container` is not the key's `image`, or not its own `identity.container.image`.",
  except: 'an alias with no `:`, and a value with `$`',
  async *check(scope) {
    yield* await compareFilesWithRows(scope, checkContainerAgainstKey)
    const variants = await listVariantsInScope(scope)
    yield* variants.flatMap(checkIdentityAgainstContainer)
  },
})
