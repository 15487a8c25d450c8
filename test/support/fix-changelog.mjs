// What `changelog fix` does, on text in memory.
import { readBase } from '../../src/changelog/edit/layout.ts'
import { resolve } from '../../src/changelog/edit/resolve.ts'
import { sourceOf } from '../../src/project/source.ts'
import { snapshotOf } from './in-memory.mjs'
import { CHANGELOG } from './sample.mjs'

/** The fixed changelog. `shown` is the file in the work tree, and `stages` are the versions that git holds in a conflict. */
export async function fixChangelog(base, shown, { stages = {}, ...options } = {}) {
  const sources = Object.entries(stages).map(([name, text]) => [name, sourceOf(CHANGELOG, text)])
  const situation = {
    base: await readBase(await snapshotOf({ [CHANGELOG]: base }), CHANGELOG),
    shown: sourceOf(CHANGELOG, shown),
    stages: Object.fromEntries(sources),
    upstream: 'theirs',
  }
  return resolve(situation, options).bytes
}

/** The first finding with which the fix is refused. */
export const refusalOf = (...args) => fixChangelog(...args).catch(({ findings }) => findings[0])
