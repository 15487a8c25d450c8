// Asks git about a merge or rebase that has stopped halfway, usually at a conflict.

import { existsSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import type { ChangelogState } from '../changelog/edit/resolve.js'
import { createSource, decodeUtf8 } from '../project/source.js'
import type { Commit } from '../revisions/store.js'
import type { Workspace } from './workspace.js'

export interface PausedOperation {
  command: 'merge' | 'rebase'
  /** The commit that is being merged in, or rebased onto. */
  other: Commit
}

/** git numbers the three versions of a conflicted file 1, 2 and 3, in this order. */
const STAGE_NAMES = ['ancestor', 'ours', 'theirs'] as const

/** One record of `git ls-files -z`, with its mode, blob id and stage: `100644 5716ca59… 2<tab>path<NUL>`. */
const STAGE_RECORD = /(\d+) (\w+) ([123])\t[^\0]*\0/g

/** Undefined if no merge or rebase is under way. */
export async function findPausedOperation({ git, root, repository }: Workspace): Promise<PausedOperation | undefined> {
  const mergeHead = await repository().findCommit('MERGE_HEAD')
  if (mergeHead) return { command: 'merge', other: mergeHead }

  // git has two ways to rebase, and each keeps the target commit in a file of its own.
  const output = await git.run('rev-parse', '--git-path', 'rebase-merge/onto', '--git-path', 'rebase-apply/onto')
  const candidates = output?.trim().split('\n') ?? []
  const ontoFile = candidates.map((path) => resolve(root, path)).find(existsSync)
  if (!ontoFile) return undefined
  return { command: 'rebase', other: await repository().requireCommit(readFileSync(ontoFile, 'utf8').trim()) }
}

/** The versions that git keeps of a file that has a conflict. Empty if it has none. */
export async function readConflictStages(
  { git, repository }: Workspace,
  path: string,
  operation?: PausedOperation,
): Promise<ChangelogState['stages']> {
  const listFiles = async (flag: string): Promise<string> =>
    (await git.run('ls-files', flag, '-z', '--', `:(literal)${path}`)) ?? ''
  let records = await listFiles('--unmerged')
  // Until a merge is committed, git also remembers the versions of a file that was already staged as resolved.
  if (!records && operation?.command === 'merge') records = await listFiles('--resolve-undo')

  const stages: ChangelogState['stages'] = {}
  for (const [, mode = '', id = '', stageNumber] of records.matchAll(STAGE_RECORD)) {
    const name = STAGE_NAMES[Number(stageNumber) - 1]
    if (name) stages[name] = createSource(path, decodeUtf8(path, await repository().readBlob({ path, id, mode })))
  }
  return stages
}
