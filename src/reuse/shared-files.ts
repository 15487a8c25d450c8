// The setting `shared-files`: code that takes part in every measurement, and that no script names.

import { join } from 'node:path/posix'
import type { Catalogue } from '../keys/catalogue.js'
import { compileWildcardPattern, matchesTokens } from '../keys/patterns.js'
import type { Snapshot } from '../revisions/revision.js'
import { distinct } from '../values.js'

/** `a.{py,sh}` gives `a.py` and `a.sh`. */
function expandBraces(glob: string): string[] {
  const [, before, choices, after] = /^(.*)\{([^{}]*)\}(.*)$/s.exec(glob) ?? []
  return choices?.split(',').flatMap((choice) => expandBraces(before + choice + after)) ?? [glob]
}

/** `*` and `?` match within one segment of a path, and `**` any number of segments. A folder matches all files in it. */
function createPathMatcher(glob: string): (path: string) => boolean {
  // As in a workflow's `paths`, `**.py` means such a file at any depth.
  const segments = glob.split('/').flatMap((step) => (/^\*\*./.test(step) ? ['**', step.slice(1)] : step))
  const steps = segments.map((step) => (step === '**' ? ('*' as const) : compileWildcardPattern(step)))
  const fixedStart = glob.replace(/[*?].*/s, '')
  return (path) => path.startsWith(fixedStart) && matchesTokens([...steps, '*'], path.split('/'))
}

/** The files that the globs match, from the repository's root or from the project's. */
export function listSharedFiles(revision: Snapshot, { settings, locations }: Catalogue): string[] {
  const globs = distinct(
    settings.sharedFiles.flatMap(expandBraces).flatMap((glob) => [glob, join(locations.root, glob)]),
  )
  const matchers = globs.map(createPathMatcher)
  return [...revision.files.keys()].filter((path) => matchers.some((matches) => matches(path)))
}
