// Catches a key that has nothing to start its server: no launch script with the expected name, or a recipe file that
// this change deletes. Each of its jobs would wait for a node, and then fail at once.

import { say } from '../../findings/text.js'
import { listLaunchFolders } from '../../launch/launch-files.js'
import { report, warning } from '../rule.js'

export const missingScript = warning({
  name: 'missing-script',
  about: 'A key has no launch script, or has lost its recipe file.',
  except: 'a repository with no `benchmarks/` folder',
  needsValidPlan: true,
  stopsJob: true,
  *check({ launchFiles, catalogue }) {
    // A repository with no folder for scripts starts its jobs in some other way.
    const hasScriptFolder = listLaunchFolders(catalogue).some((folder) => catalogue.revision.has(folder))
    for (const { path, basePath, isScript, isSharedBlock, candidatePaths, recipes } of launchFiles) {
      if (path) continue
      const { config, row } = recipes[0]
      const existedInBase = basePath !== undefined
      if (isScript && config.layout.launchesFromRecipeFiles) {
        const message = say`The row has no ${'srt-recipe'}, and no launch script exists for it.`
        yield report(row.at(), message, 'Name its recipe file.', { group: 'no-recipe-file' })
      } else if (isScript && (hasScriptFolder || existedInBase)) {
        const fix = say`Add one, or set ${'launch-files'} in the settings.`
        yield report(config.at(), say`No launch script exists. Tried ${candidatePaths}.`, fix, { group: 'no-script' })
      } else if (isSharedBlock) {
        const message = say`The shared block ${candidatePaths} is gone, and this row's recipe file is laid over it.`
        yield report(row.at(), message, 'Restore it.', { group: 'deleted-shared-block' })
      } else if (existedInBase) {
        const message = say`The recipe file ${candidatePaths} is gone.`
        yield report(row.at(), message, 'Restore it, or name another.', { group: 'deleted-recipe-file' })
      }
    }
  },
})
