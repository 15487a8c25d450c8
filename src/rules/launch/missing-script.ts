import { say } from '../../findings/text.js'
import { launchFolders } from '../../launch/launch-files.js'
import { report, warning } from '../rule.js'

export const missingScript = warning({
  name: 'missing-script',
  about: 'A key has no launch script, or has lost its recipe file.',
  except: 'a repository with no `benchmarks/` folder',
  waits: true,
  *check({ launchFiles, catalogue }) {
    const hasScripts = launchFolders(catalogue).some((folder) => catalogue.revision.has(folder))
    for (const { path, basePath, isScript, tried, recipes } of launchFiles) {
      const [{ config, row }] = recipes
      if (path) continue
      if (isScript && config.layout.launchesFromRecipeFiles) {
        yield report(
          row.at(),
          say`The row has no ${'srt-recipe'}, and no launch script exists for it.`,
          'Name its recipe file.',
        )
      } else if (isScript && (hasScripts || basePath)) {
        const fix = say`Add one, or set ${'launch-files'} in the settings.`
        yield report(config.at(), say`No launch script exists. Tried ${tried}.`, fix)
      } else if (basePath)
        yield report(row.at(), say`The recipe file ${tried} is gone.`, 'Restore it, or name another.')
    }
  },
})
