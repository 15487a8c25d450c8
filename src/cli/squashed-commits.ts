// `git merge --squash main` copies main's changes into a branch, and leaves no trace in the history. Compared with the
// merge base, those changes would look like the branch's own. This file finds the commit that was copied, by content.

import type { Git } from '../revisions/git-process.js'
import { sum } from '../values.js'

/** So that the user's settings for git do not change what is listed. */
const DIFF_OPTIONS = ['-z', '--no-renames', '--no-ext-diff', '--no-textconv', '--ignore-submodules']
/** A record of `git diff --numstat -z`: added lines, deleted lines and the path. A binary file has `-` for both. */
const NUMSTAT_RECORD = /([\d-]+)\t([\d-]+)\t([^\0]*)\0/g
/** In `git log --raw -z`, a commit's id, or a changed file: `:<modes> <old id> <new id> <status>`, then its path. */
const LOG_RECORD = /:\d+ \d+ (\w+) (\w+) \w+\0([^\0]*)\0|(\w+)\0/g

interface Difference {
  paths: Set<string>
  /** How many lines are added or deleted. A binary file counts as two. */
  size: number
}

async function measureDifference(git: Git, from: string, to: string): Promise<Difference> {
  const output = await git.run('diff', '--numstat', '--minimal', ...DIFF_OPTIONS, from, to, '--')
  const records = [...(output ?? '').matchAll(NUMSTAT_RECORD)]
  const counts = records.flatMap(([, added, deleted]) => [added, deleted])
  return {
    paths: new Set(records.map(([, , , path = '']) => path)),
    size: sum(counts.map((count) => (count === '-' ? 1 : Number(count)))),
  }
}

/** The commits after `base`, up to `tip`, at which only these paths differ from `base`. The oldest comes first. */
async function listCommitsWithin(git: Git, base: string, tip: string, paths: Set<string>): Promise<string[]> {
  const logOptions = ['--first-parent', '-m', '--reverse', '--format=%H', '--raw', '--no-abbrev', '--no-show-signature']
  const log = await git.run('log', ...logOptions, ...DIFF_OPTIONS, `${base}..${tip}`, '--')
  const commits = new Set<string>()
  // Each other path that differs so far, with its blob at the base. A later commit may undo the change.
  const otherPaths = new Map<string, string | undefined>()
  let commit = ''
  for (const [, oldBlob, newBlob, path = '', sha] of (log ?? '').matchAll(LOG_RECORD)) {
    if (sha) commit = sha
    else if (otherPaths.get(path) === newBlob) otherPaths.delete(path)
    else if (!paths.has(path) && !otherPaths.has(path)) otherPaths.set(path, oldBlob)

    if (otherPaths.size === 0) commits.add(commit)
    else commits.delete(commit)
  }
  return [...commits]
}

/** The newest commit after `mergeBase`, up to `tip`, whose changes `head` holds whole. All three are commit ids. */
export async function findSquashedCommit(
  git: Git,
  mergeBase: string,
  tip: string,
  head: string,
): Promise<string | undefined> {
  if (mergeBase === tip || mergeBase === head) return undefined
  const whole = await measureDifference(git, mergeBase, head)
  for (const commit of (await listCommitsWithin(git, mergeBase, tip, whole.paths)).reverse()) {
    const [copied, own] = await Promise.all([
      measureDifference(git, mergeBase, commit),
      measureDifference(git, commit, head),
    ])
    // Going by way of the commit is no detour only if each line that it changes is changed alike at the head.
    if (copied.size > 0 && copied.size + own.size === whole.size) return commit
  }
  return undefined
}
