import { say } from '../../findings/text.js'
import { report, warning } from '../rule.js'

export const cutDescription = warning({
  name: 'cut-description',
  about: 'An unquoted description is cut at `#`.',
  except: 'a comment that starts with a space and a word, as in `text # why`',
  *check({ entries }) {
    for (const { fields, content } of entries) {
      for (const index of fields.description.keys()) {
        const rest = content.commentAfter('description', index)
        if (rest === undefined || /^(?:$| +[^\d ])/.test(rest)) continue
        const message = say`YAML takes ${`#${rest}`} for a comment, and cuts the description there.`
        yield report(content.at('description', index), message, 'Put the whole text in quotes.')
      }
    }
  },
})
