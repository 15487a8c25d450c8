// Catches an unquoted changelog description such as `Apply the fix from #123`, where YAML takes `#123` for a comment.
// The rest of the sentence would be lost wherever the description is shown.

import { say } from '../../findings/text.js'
import { report, warning } from '../rule.js'

/** What follows the `#` of a comment that was meant as one: nothing, or a space and a word. `#123` and `# 123` are not. */
const DELIBERATE_COMMENT = /^(?:$| +[^\d ])/

export const cutDescription = warning({
  name: 'cut-description',
  about: 'An unquoted description is cut at `#`.',
  except: 'a comment that starts with a space and a word, as in `text # why`',
  *check({ entries }) {
    for (const { fields, content } of entries) {
      for (const index of fields.description.keys()) {
        const comment = content.commentAfter('description', index)
        if (comment === undefined || DELIBERATE_COMMENT.test(comment)) continue
        const message = say`YAML takes ${`#${comment}`} for a comment, and cuts the description there.`
        yield report(content.at('description', index), message, 'Put the whole text in quotes.')
      }
    }
  },
})
