import { basename, dirname } from 'node:path/posix'
import { isMasterName, meantName } from '../../files/locations.js'
import { say } from '../../findings/text.js'
import { report, warning } from '../rule.js'

/** A master file saved as `.yml` would else lose its jobs in silence. */
export const ignoredFile = warning({
  name: 'ignored-file',
  about: 'A file is named almost like one that is read.',
  *check({ paths, catalogue: { locations, settings } }) {
    const known = [locations.runners, locations.priority, locations.changelog, settings.file]
    for (const path of paths) {
      const meant = meantName(path)
      const isMaster = dirname(path) === locations.configDir && isMasterName(meant) && !isMasterName(path)
      if (!isMaster && (known.includes(path) || !known.includes(meant))) continue
      yield report({ file: path, line: 1 }, 'This file is not read.', say`Rename it to ${basename(meant)}.`)
    }
  },
})
