import { say } from '../../findings/text.js'
import { distinctBy } from '../../values.js'
import { report, warning } from '../rule.js'

export const describedImage = warning({
  name: 'described-image',
  about: "A new entry's description names an image of the key's repository, and never the key's tag.",
  except: 'a key whose image stays, if the description has the tag of another of its keys',
  *check({ change, catalogue }) {
    for (const { entry, keys } of change?.named ?? []) {
      if (!entry) continue
      const lines = entry.fields.description.map((line) => line.replaceAll('#', '/'))
      if (!lines.some((line) => /\w:\w/.test(line))) continue
      const images = distinctBy(
        keys.flatMap((key) => catalogue.expand(key).config ?? []),
        ({ fields }) => fields.image,
      ).map(({ key, fields }) => {
        const [, repository = '', tag = ''] = /^([^:@]+):([^@]+)/.exec(fields.image.replace('#', '/')) ?? []
        return { key, repository, tag, isNamed: lines.some((line) => line.includes(tag)) }
      })
      for (const { key, repository, tag, isNamed } of images) {
        const index = lines.findIndex((line) => line.includes(`${repository}:`))
        const described = /^[\w.+-]*\w/.exec(lines[index]?.split(`${repository}:`).at(-1) ?? '')?.[0]
        // A tag that is cut short still names it.
        if (isNamed || !described || tag.startsWith(described)) continue
        const { before: [old] = [], after: [fresh] = [] } = change?.changes.keys.get(key) ?? {}
        if (
          old?.fields.image === fresh?.fields.image &&
          images.some((other) => other.isNamed && other.repository === repository)
        )
          continue
        const message = say`The description names ${`${repository}:${described}`}, and the key will run the tag ${tag}.`
        yield report(
          { ...entry.content.at('description', index), key },
          message,
          say`Correct the description, or the key's ${'image'}.`,
        )
      }
    }
  },
})
