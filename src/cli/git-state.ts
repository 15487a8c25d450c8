// Asks git what it is in the middle of: a merge, a rebase or the like that has stopped, usually at a conflict.
// The commits that git has noted for it stay true whatever the user has checked out, typed or staged since.

import { existsSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Git } from '../revisions/git-process.js'
import type { Repository } from '../revisions/repository.js'
import type { Commit, TreeFile } from '../revisions/store.js'

export interface Clone {
  git: Git
  repository: () => Repository
}

/** `other` is the commit that is being merged into `HEAD`. */
interface PausedMerge {
  kind: 'merge' | 'squash'
  other: Commit
  /** Whether that commit may be the default branch of some repository, as in `git pull URL main`. */
  mayBeDefaultBranch?: boolean
}

interface PausedRebase {
  kind: 'rebase'
  /** The commit that the branch is being rebased onto. */
  other: Commit
  /** The commit that is being applied. Missing if the rebase has stopped between two, as it does for `edit`. */
  commit?: Commit
  /** How many commits have been applied, that one included. */
  pickCount: number
  /** The branch as it was before the rebase. */
  branch: { name?: string; tip?: Commit }
}

interface PausedPick {
  kind: 'cherry-pick' | 'revert'
  commit: Commit
}

export type PausedOperation = PausedMerge | PausedRebase | PausedPick

/** The versions of a conflicted file, which git numbers 1, 2 and 3. */
export type Stages = [ancestor?: TreeFile, ours?: TreeFile, theirs?: TreeFile]

/** One record of `git ls-files -z`, with its mode, blob id and stage: `100644 5716ca59… 2<tab>path<NUL>`. */
const STAGE_RECORD = /(\d+) (\w+) ([123])\t[^\0]*\0/g
/** The commit message that `git merge --squash` prepares is its only record of what it merged. */
const SQUASHED_COMMIT = /^Squashed commit of the following:\s+commit (\w+)/
/** How the message that git prepares starts for `main`, `lab/master`, a URL with no branch, or a commit id. */
const MERGE_OF_DEFAULT_BRANCH = /^Merge (?:(?:remote-tracking )?branch '(?:\S+\/)?(?:main|master)'|\S+[:/]|commit ')/
/** A line of a rebase's list that applies a commit. */
const PICK_LINE = /^(?:p|pick|r|reword|e|edit|s|squash|f|fixup) /gm
const LAST_LINE_IS_EDIT = /(?:^|\n)(?:e|edit) .*\s*$/

/** One of git's own files, such as `SQUASH_MSG`. Undefined if there is none. */
async function readGitFile(git: Git, name: string): Promise<string | undefined> {
  const path = (await git.run('rev-parse', '--git-path', name))?.trim()
  const absolutePath = path && resolve(git.cwd, path)
  return absolutePath && existsSync(absolutePath) ? readFileSync(absolutePath, 'utf8').trim() : undefined
}

/** Whether `ancestor` is `commit`, or in its history. */
export async function contains(git: Git, commit: Commit, ancestor: Commit): Promise<boolean> {
  return (await git.run('merge-base', '--is-ancestor', ancestor.sha, commit.sha)) !== undefined
}

/** The name of the branch that is checked out. */
export async function findCurrentBranch(git: Git): Promise<string | undefined> {
  return (await git.run('symbolic-ref', '--quiet', 'HEAD'))?.trim().replace('refs/heads/', '')
}

export async function findPausedMerge({ git, repository }: Clone): Promise<PausedMerge | undefined> {
  const [mergeHead, squashMessage = ''] = await Promise.all([
    repository().findCommit('MERGE_HEAD'),
    readGitFile(git, 'SQUASH_MSG'),
  ])
  if (mergeHead) {
    const message = (await readGitFile(git, 'MERGE_MSG')) ?? ''
    return { kind: 'merge', other: mergeHead, mayBeDefaultBranch: MERGE_OF_DEFAULT_BRANCH.test(message) }
  }
  const squashedSha = SQUASHED_COMMIT.exec(squashMessage)?.[1]
  const squashed = squashedSha ? await repository().findCommit(squashedSha) : undefined
  return squashed && { kind: 'squash', other: squashed }
}

/** Git has two ways to rebase, and each keeps its files in a folder of its own. */
async function findPausedRebase({ git, repository }: Clone, folder: string): Promise<PausedRebase | undefined> {
  const read = (name: string): Promise<string | undefined> => readGitFile(git, `${folder}/${name}`)
  const onto = await read('onto')
  if (!onto) return undefined
  const [done = '', next, amend, headName, originalHead] = await Promise.all(
    ['done', 'next', 'amend', 'head-name', 'orig-head'].map(read),
  )
  const isCommitApplied = amend !== undefined && LAST_LINE_IS_EDIT.test(done)
  return {
    kind: 'rebase',
    other: await repository().requireCommit(onto),
    commit: isCommitApplied ? undefined : await repository().findCommit('REBASE_HEAD'),
    pickCount: next ? Number(next) : (done.match(PICK_LINE)?.length ?? 0),
    branch: {
      name: headName?.replace('refs/heads/', ''),
      tip: originalHead ? await repository().findCommit(originalHead) : undefined,
    },
  }
}

async function findPausedPick({ repository }: Clone): Promise<PausedPick | undefined> {
  const picked = await repository().findCommit('CHERRY_PICK_HEAD')
  if (picked) return { kind: 'cherry-pick', commit: picked }
  const reverted = await repository().findCommit('REVERT_HEAD')
  return reverted && { kind: 'revert', commit: reverted }
}

export async function findPausedOperation(clone: Clone): Promise<PausedOperation | undefined> {
  return (
    (await findPausedMerge(clone)) ??
    (await findPausedRebase(clone, 'rebase-merge')) ??
    (await findPausedRebase(clone, 'rebase-apply')) ??
    (await findPausedPick(clone))
  )
}

/** The versions that the index holds of a file with a conflict, or remembers of one that was staged as resolved. */
export async function listStages(git: Git, path: string, state: 'unmerged' | 'resolve-undo'): Promise<Stages> {
  const records = (await git.run('ls-files', `--${state}`, '-z', '--', `:(literal)${path}`)) ?? ''
  const stages: Stages = []
  for (const [, mode = '', id = '', stageNumber] of records.matchAll(STAGE_RECORD)) {
    stages[Number(stageNumber) - 1] = { path, id, mode }
  }
  return stages
}
