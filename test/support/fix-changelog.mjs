// What `changelog fix` does, on text in memory.
import { readBaseChangelog } from '../../src/changelog/edit/layout.ts'
import { resolveChangelog } from '../../src/changelog/edit/resolve.ts'
import { createSource } from '../../src/project/source.ts'
import { snapshotOf } from './in-memory.mjs'
import { CHANGELOG } from './sample.mjs'

/** The fixed changelog. `shown` is the file in the work tree, and `stages` are the versions that git holds in a conflict. */
export async function fixChangelog(base, shown, { stages = {}, ...options } = {}) {
  const sources = Object.entries(stages).map(([name, text]) => [name, createSource(CHANGELOG, text)])
  const situation = {
    base: await readBaseChangelog(await snapshotOf({ [CHANGELOG]: base }), CHANGELOG),
    shown: createSource(CHANGELOG, shown),
    stages: Object.fromEntries(sources),
    upstream: 'theirs',
  }
  return resolveChangelog(situation, options).bytes
}

/** The first finding with which the fix is refused. */
export const refusalOf = (...args) => fixChangelog(...args).catch(({ findings }) => findings[0])
