// What `changelog fix` does, on text in memory.

import { readRawChangelog } from '../../src/changelog/edit/raw-entries.ts'
import { resolveChangelog } from '../../src/changelog/edit/resolve.ts'
import { createSource } from '../../src/project/source.ts'
import { CHANGELOG } from './sample.mjs'

const read = (text) => readRawChangelog(createSource(CHANGELOG, text))

/**
 * The fixed changelog. `shown` is the file in the work tree. `versions` are those that git is combining, in which
 * `current` is the base and `forkPoint` the ancestor unless they are given.
 */
export async function fixChangelog(base, shown, { versions, gitsResult, ...options } = {}) {
  const texts = versions && { current: base, forkPoint: versions.ancestor, ...versions }
  const given = Object.entries(texts ?? {}).filter(([, text]) => text !== undefined)
  const state = {
    base: { file: CHANGELOG, rawText: base, ...read(base) },
    workingFile: createSource(CHANGELOG, shown),
    gitsResult: gitsResult && createSource(CHANGELOG, gitsResult),
    conflict: texts && Object.fromEntries(given.map(([name, text]) => [name, read(text)])),
  }
  return resolveChangelog(state, options).rawText
}

/** The first finding with which the fix is refused. */
export const refusalOf = (...args) => fixChangelog(...args).catch(({ findings }) => findings[0])
