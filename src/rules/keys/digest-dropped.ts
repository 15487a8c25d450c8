import { say } from '../../findings/text.js'
import type { Recipe } from '../../keys/recipe.js'
import { report, warning } from '../rule.js'

const isPinned = ({ fields }: Recipe): boolean => fields.image.includes('@sha256:')

export const digestDropped = warning({
  name: 'digest-dropped',
  about: 'An image loses its `@sha256:` digest.',
  *check({ change }) {
    for (const { before, after } of change?.changes.keys.values() ?? []) {
      const [[old], [fresh]] = [before, after]
      if (!old || !fresh || !isPinned(old) || isPinned(fresh)) continue
      const message = say`The image loses its ${'@sha256:'} digest, so what ${fresh.fields.image} means can change between runs.`
      yield report(fresh.config.at('image'), message, 'Pin the image to a digest.')
    }
  },
})
