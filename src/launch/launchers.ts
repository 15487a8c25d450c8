// A launcher is the shell script that starts a job on a cluster's node, such as `runners/launch_h200-a.sh`.
// It serves every key that runs on that cluster. This file is the one place that knows how launchers are named.

import { basename, join } from 'node:path/posix'
import type { Catalogue } from '../keys/catalogue.js'
import { distinct, memoize } from '../values.js'
import { peekField } from './peek-field.js'

const FOLDER = 'runners'
const PREFIX = 'launch_'
const LAUNCHER_PATH = new RegExp(`(?:^|/)${FOLDER}/${PREFIX}[^/]*\\.sh$`)

/** The folder of the launchers and their helper scripts, under a project root such as `.`. */
export const launcherFolder = (root: string): string => join(root, FOLDER)

/** Where launchers are looked for: under the project's root, and at the top of the repository. */
export const launcherFolders = (root: string): string[] => distinct([launcherFolder(root), FOLDER])

export const isLauncher = (path: string): boolean => LAUNCHER_PATH.test(path)

/** The cluster that a launcher is named for: `h200-a` for `runners/launch_h200-a.sh`. Undefined for a helper script. */
export function clusterOfLauncher(path: string): string | undefined {
  const name = basename(path, '.sh')
  return name.startsWith(PREFIX) ? name.slice(PREFIX.length) : undefined
}

/**
 * The paths at which a runner's launchers may be, and the targets of those that are symbolic links. They need not exist.
 * The node `h200-a_0` is started by `runners/launch_h200-a.sh`. Undefined if the runner's nodes are unknown.
 */
export function listLauncherPaths(
  runner: string,
  { runners, locations, revision }: Pick<Catalogue, 'runners' | 'locations' | 'revision'>,
): string[] | undefined {
  const nodes = runners.listNodes(runner)
  if (!nodes) return undefined
  const folders = launcherFolders(locations.root)
  const clusters = distinct(nodes.map((node) => node.split('_')[0]))
  const paths = clusters.flatMap((cluster) => folders.map((folder) => `${folder}/${PREFIX}${cluster}.sh`))
  return distinct(paths.flatMap((path) => [path, revision.resolveLink(path)]))
}

/** The keys whose jobs are started by this launcher, directly or through a symbolic link to it. */
export function listKeysUsingLauncher(path: string, catalogue: Catalogue): string[] {
  const servesRunner = memoize((runner: string) => listLauncherPaths(runner, catalogue)?.includes(path) ?? false)
  // For speed, parse only the keys whose text does not rule them out.
  const candidates = catalogue.filterKeysByText((text) => {
    const runner = peekField(text, 'runner')
    return runner === undefined || servesRunner(runner)
  })
  return candidates.filter((key) => servesRunner(catalogue.expand(key).config?.fields.runner ?? ''))
}
