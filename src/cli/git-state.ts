// A merge or rebase that git has stopped in the middle of.

import { existsSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Situation } from '../changelog/edit/resolve.js'
import { sourceOf, textOf } from '../project/source.js'
import type { Commit } from '../revisions/store.js'
import type { Workspace } from './workspace.js'

export interface Stop {
  command: 'merge' | 'rebase'
  /** What is being merged in, or rebased onto. */
  other: Commit
}

const STAGES = ['ancestor', 'ours', 'theirs'] as const

export async function stopOf({ git, root, repository }: Workspace): Promise<Stop | undefined> {
  const merging = await repository().find('MERGE_HEAD')
  if (merging) return { command: 'merge', other: merging }
  const paths = await git.run('rev-parse', '--git-path', 'rebase-merge/onto', '--git-path', 'rebase-apply/onto')
  const onto = paths
    ?.trim()
    .split('\n')
    .map((path) => resolve(root, path))
    .find(existsSync)
  return onto ? { command: 'rebase', other: await repository().commit(readFileSync(onto, 'utf8').trim()) } : undefined
}

/** Until a merge is committed, git also remembers the versions of a file that was staged as resolved. */
export async function stagesOf(
  { git, repository }: Workspace,
  path: string,
  stop?: Stop,
): Promise<Situation['stages']> {
  const list = async (flag: string): Promise<string> =>
    (await git.run('ls-files', flag, '-z', '--', `:(literal)${path}`)) ?? ''
  const listed = (await list('--unmerged')) || (stop?.command === 'merge' ? await list('--resolve-undo') : '')
  const stages = Array.from(
    listed.matchAll(/(\d+) (\w+) ([123])\t[^\0]*\0/g),
    async ([, mode = '', id = '', stage]) => [
      STAGES[Number(stage) - 1],
      sourceOf(path, textOf(path, await repository().blob({ path, id, mode }))),
    ],
  )
  return Object.fromEntries(await Promise.all(stages))
}
