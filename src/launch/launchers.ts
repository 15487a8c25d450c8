// The scripts that start a job on a node. Each serves every key of its runners.

import { join } from 'node:path/posix'
import type { Catalogue } from '../keys/catalogue.js'
import { distinct, memoize } from '../values.js'
import { peek } from './launch-files.js'

export const isLauncher = (path: string): boolean => /(?:^|\/)runners\/launch_[^/]*\.sh$/.test(path)

/** The launcher of a node `h200-a_0` is `runners/launch_h200-a.sh`. Nothing if the runner's nodes are unknown. */
export function launchersOf(
  runner: string,
  { runners, locations, revision }: Pick<Catalogue, 'runners' | 'locations' | 'revision'>,
): string[] | undefined {
  const names = runners.nodesOf(runner)?.map((node) => `runners/launch_${node.split('_')[0]}.sh`)
  const paths = names && distinct(names).flatMap((name) => [join(locations.root, name), name])
  return paths && distinct(paths.flatMap((path) => [path, revision.target(path)]))
}

/** The keys that a launcher, or a link to it, starts. */
export function keysOfLauncher(path: string, catalogue: Catalogue): string[] {
  const serves = memoize((runner: string) => launchersOf(runner, catalogue)?.includes(path) ?? false)
  const mayServe = (text: string): boolean => {
    const runner = peek(text, 'runner')
    return runner === undefined || serves(runner)
  }
  return catalogue.keysWithText(mayServe).filter((key) => serves(catalogue.expand(key).config?.fields.runner ?? ''))
}
