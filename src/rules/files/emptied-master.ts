import { say } from '../../findings/text.js'
import { report, warning } from '../rule.js'

export const emptiedMaster = warning({
  name: 'emptied-master',
  about: 'A master file loses all its keys, or is deleted with them.',
  except: 'keys that move to another master file, or that an entry retires',
  *check({ change, catalogue }) {
    if (!change || catalogue.fileFaults.length > 0) return
    const filled = new Set(catalogue.masters.files.flatMap(({ file, parts }) => (parts.length > 0 ? file : [])))
    const retired = new Set(change.named.flatMap(({ entry, keys }) => (entry?.fields.retired ? keys : [])))
    for (const { file, parts } of change.baseMasters.files) {
      const keys = parts.map(({ name }) => name)
      if (
        filled.has(file) ||
        keys.some((key) => catalogue.masters.keys.has(key)) ||
        keys.every((key) => retired.has(key))
      )
        continue
      const message = `The file loses all its keys, so nothing will run for ${say`${keys}`} any more.`
      yield report(
        { file, line: 1 },
        message,
        say`Restore it, or say that this is meant with a ${'retired: true'} entry.`,
      )
    }
  },
})
