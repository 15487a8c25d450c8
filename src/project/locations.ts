import { join } from 'node:path/posix'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Revision } from '../revisions/revision.js'
import type { Settings } from './settings.js'

/** Where one revision keeps its files. They have moved over time, so each revision is asked. */
export interface Locations {
  /** The folder of the changelog and `benchmarks/`. */
  root: string
  configDir: string
  masters: string[]
  /** Of a base: master files that it had and did not read. Their keys are not new. */
  unreadMasters?: string[]
  runners: string
  priority: string
  changelog: string
}

export const CONFIG_DIRS = ['configs', '.github/configs', 'inferencex-e2e/configs']

export const isMasterName = (name: string): boolean => name.endsWith('-master.yaml')

// Like a shell's `*`, leave out hidden files, such as an editor's lock files.
export const mastersIn = (revision: Revision, folder: string): string[] =>
  revision.list(folder).filter((name) => isMasterName(name) && !name.startsWith('.'))

const configDirs = (settings: Settings): string[] => (settings.configDir ? [settings.configDir] : CONFIG_DIRS)

export function locate(revision: Revision, settings: Settings): Locations {
  const folders = configDirs(settings)
  const configDir = folders.find((folder) => mastersIn(revision, folder).length > 0) ?? (folders[0] as string)
  const root = configDir === 'inferencex-e2e/configs' ? 'inferencex-e2e' : '.'
  return {
    root,
    configDir,
    masters: mastersIn(revision, configDir)
      .sort()
      .map((name) => join(configDir, name)),
    runners: settings.runnersFile ?? join(configDir, 'runners.yaml'),
    priority: settings.priorityFile ?? join(configDir, 'ci-priority.yaml'),
    changelog: settings.changelogFile ?? join(root, 'perf-changelog.yaml'),
  }
}

/** The name that a file saved as `.yml`, or in capitals, was meant to have. */
export const meantName = (path: string): string => path.toLowerCase().replace(/\.yml$/, '.yaml')

export const looksLikeMaster = (path: string): boolean => /m?aste?r[^/]*\.ya?ml[^/]*$/i.test(path)

export const isShelved = (path: string): boolean => /(?:^|\/)deprecated\//.test(path)

export function requireMasters({ masters }: Locations, settings: Settings): void {
  if (masters.length > 0) return
  const message = say`There is no ${'*-master.yaml'} file. Looked in ${configDirs(settings)}.`
  refuse('missing-file', {}, message, say`Add one, or set ${'config-dir'} in ${settings.file}.`)
}

export const isDoc = (path: string): boolean => /(?:^|\/)docs\/|\.(?:md|mdx|rst)$/i.test(path)
