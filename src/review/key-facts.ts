// What there is to know of a key, whatever a change does to it.

import { type Finding, faultsOrRethrow } from '../findings/finding.js'
import type { Catalogue } from '../keys/catalogue.js'
import { launchFilesOf } from '../launch/launch-files.js'
import { launchersOf } from '../launch/launchers.js'
import { type Chosen, chooseJobs, selectKey } from '../plan/selection.js'
import { distinct } from '../values.js'

/** The fields are those of `keys --format json`. */
export interface KeyFacts {
  key: string
  file: string
  line: number
  runner: string
  image: string
  model: string
  /** Benchmarks and evals of a whole sweep. */
  jobs: number
  evals: number
  'launch-files': string[]
  launchers: string[]
}

const PLAIN = { trimConc: false, allEvals: false, evalsOnly: false }

export const wholeSweepOf = (key: string, catalogue: Catalogue): Chosen =>
  chooseJobs([selectKey('config', key)], catalogue, PLAIN, ({ recipes }) => recipes)

/** The facts of a key, or what is wrong with it. */
export function factsOf(key: string, catalogue: Catalogue): KeyFacts | Finding[] {
  const { config, recipes, findings } = catalogue.expand(key)
  if (!config) return findings
  try {
    const { benchmarks, evals } = wholeSweepOf(key, catalogue)
    const { runner, image, model } = config.fields
    const { file = '', line = 1 } = config.at()
    return {
      ...{ key, file, line, runner, image, model },
      jobs: benchmarks.length + evals.length,
      evals: evals.length,
      'launch-files': distinct(launchFilesOf(recipes, catalogue).flatMap(({ path }) => path ?? [])),
      launchers: launchersOf(runner, catalogue)?.filter((path) => catalogue.revision.has(path)) ?? [],
    }
  } catch (thrown) {
    return faultsOrRethrow(thrown)
  }
}
