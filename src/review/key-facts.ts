// What the `keys` and `explain` commands tell about a config key as it is now, whatever a change does to it.

import { type Finding, findingsOrRethrow } from '../findings/finding.js'
import type { Catalogue } from '../keys/catalogue.js'
import { findLaunchFiles } from '../launch/launch-files.js'
import { listLauncherPaths } from '../launch/launchers.js'
import { type ChosenJobs, chooseJobs, selectKey } from '../plan/selection.js'
import { NO_MODIFIERS } from '../project/modifiers.js'
import { distinct } from '../values.js'

/** `keys --format json` prints these fields, so their names are public. */
export interface KeyFacts {
  key: string
  /** The master file that defines the key, and the line where it starts. */
  file: string
  line: number
  runner: string
  image: string
  model: string
  /** How many jobs a full sweep of the key has, benchmarks and evals together. */
  jobs: number
  /** How many of those are evals. */
  evals: number
  /** The scripts or recipe files that the key's jobs run. */
  'launch-files': string[]
  /** The scripts under `runners/` that start the key's jobs on its hardware. */
  launchers: string[]
}

/** The jobs that run when all of a key's points are selected, with no flag that adds or removes any. */
function chooseFullSweepJobs(key: string, catalogue: Catalogue): ChosenJobs {
  return chooseJobs([selectKey('config', key)], catalogue, NO_MODIFIERS, ({ recipes }) => recipes)
}

/** Returns the facts about a key or, if the key is invalid, the errors that say why. */
export function collectKeyFacts(key: string, catalogue: Catalogue): KeyFacts | Finding[] {
  const { config, recipes, findings } = catalogue.expand(key)
  if (!config) return findings
  try {
    const { benchmarks, evals } = chooseFullSweepJobs(key, catalogue)
    const { runner, image, model } = config.fields
    const { file = '', line = 1 } = config.at()
    const launchPaths = findLaunchFiles(recipes, catalogue)
      .map(({ path }) => path)
      .filter((path) => path !== undefined)
    const launcherPaths = listLauncherPaths(runner, catalogue) ?? []
    return {
      key,
      file,
      line,
      runner,
      image,
      model,
      jobs: benchmarks.length + evals.length,
      evals: evals.length,
      'launch-files': distinct(launchPaths),
      launchers: launcherPaths.filter((path) => catalogue.revision.has(path)),
    }
  } catch (thrown) {
    return findingsOrRethrow(thrown)
  }
}
