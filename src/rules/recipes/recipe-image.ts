import { say } from '../../findings/text.js'
import { type Fact, factsOf } from '../../launch/recipe-facts.js'
import { groupBy } from '../../values.js'
import { report, warning } from '../rule.js'
import { againstRows, placeIn, sameIn, variantsInScope } from './in-scope.js'

/** A name without `:` is an alias that the launcher resolves. */
const isImage = (fact: Fact<string> | undefined): fact is Fact<string> =>
  fact !== undefined && /^[^$]*:[^$]*$/.test(fact.value)

/** Enroot writes `#` after the registry. A digest counts only where both have one. */
function isSameImage(a: string, b: string): boolean {
  const split = (image: string): string[] =>
    image
      .replace('#', '/')
      .replace(/^docker\.io\//, '')
      .split('@')
  const [[nameA, digestA], [nameB, digestB]] = [split(a), split(b)]
  return digestA && digestB ? digestA === digestB : nameA === nameB
}

export const recipeImage = warning({
  name: 'recipe-image',
  about: "A recipe file's `model.container` is not the key's `image`, or not its own `identity.container.image`.",
  except: 'an alias with no `:`, and a value with `$`',
  async *check(scope) {
    const found = await againstRows(scope, ({ container }, { recipe }) =>
      isImage(container) && !isSameImage(container.value, recipe.fields.image) ? [{ container }] : [],
    )
    for (const same of groupBy(found, ({ container, use }) => `${use.recipe.config.key} ${container.value}`).values()) {
      const [{ container, use }] = same
      const message = say`The file names ${container.value}, and the key ${use.recipe.fields.image}. The job will not find its container, or its results will name the wrong one.`
      yield report(
        placeIn(container, use.recipe),
        message + sameIn(same.map((one) => one.use.ref.path)),
        'Make the two the same.',
      )
    }
    const stale = (await variantsInScope(scope)).flatMap(({ variant, recipe }) => {
      const { container, identityImage } = factsOf(variant)
      if (!isImage(container) || !isImage(identityImage) || isSameImage(container.value, identityImage.value)) return []
      return { place: placeIn(identityImage, recipe), images: [identityImage.value, container.value] }
    })
    for (const same of groupBy(stale, ({ place, images }) => `${place.key} ${images}`).values()) {
      const [
        {
          place,
          images: [identity = '', container = ''],
        },
      ] = same
      const message = say`${'identity.container.image'} is ${identity}, and the job runs ${container}, so its record will name the wrong image.`
      yield report(place, message + sameIn(same.map((one) => one.place.file ?? '')), 'Make the two the same.')
    }
  },
})
