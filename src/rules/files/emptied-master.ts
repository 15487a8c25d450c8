// Catches a master file (a file of config keys, such as `nvidia-master.yaml`) that a change empties or deletes.
// Removed keys plan no jobs, so the check would be green while all of the file's benchmarks stop running.

import { say } from '../../findings/text.js'
import { report, warning } from '../rule.js'

export const emptiedMaster = warning({
  name: 'emptied-master',
  about: 'A master file loses all its keys, or is deleted with them.',
  except: 'keys that move to another master file, or that an entry retires',
  *check({ change, catalogue }) {
    // A master file that cannot be read looks empty, and already has an error.
    if (!change || catalogue.fileErrors.length > 0) return
    const filesWithKeys = new Set(
      catalogue.masters.files.filter(({ parts }) => parts.length > 0).map(({ file }) => file),
    )
    const retiredKeys = new Set(
      change.entrySelections.filter(({ entry }) => entry?.fields.retired).flatMap(({ keys }) => keys),
    )

    for (const { file, parts } of change.baseCatalogue.masters.files) {
      if (filesWithKeys.has(file)) continue
      const baseKeys = parts.map(({ name }) => name)
      const keysHaveMoved = baseKeys.some((key) => catalogue.masters.keys.has(key))
      const keysAreRetired = baseKeys.every((key) => retiredKeys.has(key))
      if (keysHaveMoved || keysAreRetired) continue

      const message = say`The file loses all its keys, so nothing will run for ${baseKeys} any more.`
      const fix = say`Restore it, or say that this is meant with a ${'retired: true'} entry.`
      yield report({ file, line: 1 }, message, fix)
    }
  },
})
