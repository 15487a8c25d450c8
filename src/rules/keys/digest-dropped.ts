// Catches a change that replaces an image pinned by digest with one named only by its tag.
// A tag can be moved to another image, so the results could no longer be reproduced.

import { say } from '../../findings/text.js'
import type { Recipe } from '../../keys/recipe.js'
import { report, warning } from '../rule.js'

const hasDigest = ({ fields }: Recipe): boolean => fields.image.includes('@sha256:')

/** A tag with a date or a commit hash, as in `nightly-20260529` or `nightly-a8cfae0b`, is made for one build. */
const TAG_OF_ONE_BUILD = /:(?:[\w.-]*[-_.])?(?=[a-f]*\d)[\da-f]{7,40}(?:[-_.][\w.-]*)?$/

function movesToOneBuild(baseImage: string, headImage: string): boolean {
  return !baseImage.startsWith(`${headImage}@`) && TAG_OF_ONE_BUILD.test(headImage)
}

export const digestDropped = warning({
  name: 'digest-dropped',
  about: 'An image loses its `@sha256:` digest.',
  except: 'a move to another tag that holds a date or a commit hash',
  *check({ change }) {
    for (const { before, after } of change?.keyChanges.keys.values() ?? []) {
      // All of a key's recipes have the same image, so it is enough to check the first.
      const [baseRecipe] = before
      const [headRecipe] = after
      if (!baseRecipe || !headRecipe || !hasDigest(baseRecipe) || hasDigest(headRecipe)) continue
      if (movesToOneBuild(baseRecipe.fields.image, headRecipe.fields.image)) continue
      const message = say`The image loses its ${'@sha256:'} digest, so what ${headRecipe.fields.image} means can change between runs.`
      yield report(headRecipe.config.at('image'), message, 'Pin the image to a digest.')
    }
  },
})
