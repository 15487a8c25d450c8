// InferenceX has proposed to keep each pull request's changelog entry in a file of its own, `perf-changelog/<PR>.yaml`.
// The format is not settled, so we do not read such files. Skipping one silently would give a green check with no jobs.

import { dirname, join } from 'node:path/posix'
import { type Finding, finding } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Locations } from '../project/locations.js'
import type { Comparison } from '../revisions/revision.js'

/** The YAML files that a change adds to the folder `perf-changelog/` of the project. */
export function listAddedEntryFiles({ base, head, changedPaths }: Comparison, locations: Locations): string[] {
  const folder = join(locations.root, 'perf-changelog')
  const isEntryFile = (path: string): boolean =>
    dirname(path) === folder && /\.ya?ml$/i.test(path) && path !== locations.changelog
  return changedPaths.filter((path) => isEntryFile(path) && head.has(path) && !base.has(path))
}

export function reportEntryFile(file: string, { changelog }: Locations): Finding {
  const message = 'An entry in a file of its own is not read, so its jobs would not run.'
  const fix = say`Move it to the end of ${changelog}, or pass your own generator's jobs with ${'jobs-from'}.`
  return finding('unsupported-layout', { file, line: 1 }, message, fix)
}
