// InferenceX has proposed to keep each pull request's changelog entry in a file of its own, `perf-changelog/<PR>.yaml`.
// The format is not settled, so we do not read such files. Skipping one silently would give a green check with no jobs.

import { join } from 'node:path/posix'
import { type Finding, finding } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Locations } from '../project/locations.js'
import type { Comparison } from '../revisions/revision.js'

/** The YAML files that a change adds below a folder `perf-changelog/`, in the project's root or the repository's. */
export function listAddedEntryFiles({ base, head, changedPaths }: Comparison, locations: Locations): string[] {
  const folders = [join(locations.root, 'perf-changelog/'), 'perf-changelog/']
  const isEntryFile = (path: string): boolean =>
    folders.some((folder) => path.startsWith(folder)) && /\.ya?ml$/i.test(path) && path !== locations.changelog
  return changedPaths.filter((path) => isEntryFile(path) && head.has(path) && !base.has(path))
}

export function reportEntryFile(file: string, { changelog }: Locations): Finding {
  const message = 'An entry in a file of its own is not read, so its jobs would not run.'
  const fix = say`Move it to the end of ${changelog}, or pass your own generator's jobs with ${'jobs-from'}.`
  return finding('unsupported-layout', { file, line: 1 }, message, fix)
}
