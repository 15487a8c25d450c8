// Finds where a revision keeps its master files, changelog and other inputs, and tells kinds of files by their paths.
// A master file, such as `nvidia-master.yaml`, holds config keys: the named benchmark configurations.

import { join } from 'node:path/posix'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Revision } from '../revisions/revision.js'
import type { Settings } from './settings.js'

/** The paths in one revision. InferenceX has moved its files over time, so the base and the head may differ. */
export interface Locations {
  /** The folder that holds the changelog and `benchmarks/`. */
  root: string
  /** The folder that holds the master files. */
  configDir: string
  /** The paths of the master files, sorted. */
  masters: string[]
  /**
   * Only for the base of a change: master files that it had but did not read, such as one with a mistyped name.
   * When the change corrects that, their keys do not count as new.
   */
  unreadMasters?: string[]
  runners: string
  priority: string
  changelog: string
}

/** The folders to search for master files, in order, unless the settings name one. */
export const CONFIG_DIRS = ['configs', '.github/configs', 'inferencex-e2e/configs']

export const isMasterName = (name: string): boolean => name.endsWith('-master.yaml')

/** The names of the master files in a folder. Like a shell's `*`, it skips hidden files, such as editors' locks. */
export const listMasterNames = (revision: Revision, folder: string): string[] =>
  revision.list(folder).filter((name) => isMasterName(name) && !name.startsWith('.'))

const listCandidateDirs = (settings: Settings): string[] => (settings.configDir ? [settings.configDir] : CONFIG_DIRS)

/** Works out every path from the first folder that has a master file. The other files need not exist. */
export function findLocations(revision: Revision, settings: Settings): Locations {
  const candidates = listCandidateDirs(settings)
  const configDir =
    candidates.find((folder) => listMasterNames(revision, folder).length > 0) ?? (candidates[0] as string)
  const masterNames = listMasterNames(revision, configDir).sort()
  const root = configDir === 'inferencex-e2e/configs' ? 'inferencex-e2e' : '.'
  return {
    root,
    configDir,
    masters: masterNames.map((name) => join(configDir, name)),
    runners: settings.runnersFile ?? join(configDir, 'runners.yaml'),
    priority: settings.priorityFile ?? join(configDir, 'ci-priority.yaml'),
    changelog: settings.changelogFile ?? join(root, 'perf-changelog.yaml'),
  }
}

/** Refuses a revision that has no master file. */
export function requireMasters({ masters }: Locations, settings: Settings): void {
  if (masters.length > 0) return
  const message = say`There is no ${'*-master.yaml'} file. Looked in ${listCandidateDirs(settings)}.`
  refuse('missing-file', {}, message, say`Add one, or set ${'config-dir'} in ${settings.file}.`)
}

/** The name that a file was probably meant to have: `AMD-master.yml` becomes `amd-master.yaml`. */
export const normalizeYamlName = (path: string): string => path.toLowerCase().replace(/\.yml$/, '.yaml')

/** Also true of near misses that are not read, such as `amd-mastr.yaml`, `master.yml` or `amd-master.yaml.txt`. */
export const looksLikeMaster = (path: string): boolean => /m?aste?r[^/]*\.ya?ml[^/]*$/i.test(path)

/** Whether a file is under a `deprecated/` folder, where InferenceX keeps what no longer runs. */
export const isDeprecatedPath = (path: string): boolean => /(?:^|\/)deprecated\//.test(path)

/** Whether a file is under a `docs/` folder, or is Markdown or reStructuredText. */
export const isDoc = (path: string): boolean => /(?:^|\/)docs\/|\.(?:md|mdx|rst)$/i.test(path)
