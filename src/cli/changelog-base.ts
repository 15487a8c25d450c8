// Chooses the base for `changelog fix`: the commit whose entries are not the branch's, and so come first and stay as
// they are. Git's own "ours" and "theirs" do not say, since a merge can go either way round.

import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Commit } from '../revisions/store.js'
import { contains, findCurrentBranch, type PausedOperation } from './git-state.js'
import type { BranchTip, Workspace } from './workspace.js'

export interface ChangelogBase {
  commit: Commit
  /** The branch that the commit was found on. Missing if a merge or rebase gave the commit. */
  branch?: BranchTip
}

type MergeOrRebase = Extract<PausedOperation, { other: Commit }>

/** Whether the other commit is the branch's own, as in `git pull` or `git rebase -i HEAD~2`. */
async function isBranchItself({ git }: Workspace, operation: MergeOrRebase): Promise<boolean> {
  const { other } = operation
  const branch = operation.kind === 'rebase' ? operation.branch : { name: await findCurrentBranch(git), tip: undefined }
  if (branch.tip && (await contains(git, branch.tip, other))) return true
  // Every repository has a branch of that name, so another remote's is not this one's copy.
  if (branch.name === 'main' || branch.name === 'master') return false
  const remoteBranches = await git.run(
    'for-each-ref',
    '--format=%(refname:lstrip=3)',
    '--contains',
    other.sha,
    'refs/remotes',
  )
  return branch.name !== undefined && (remoteBranches ?? '').split('\n').includes(branch.name)
}

/** `main`, for `origin/main`. */
export async function findLocalCopy(workspace: Workspace, remote: BranchTip): Promise<BranchTip | undefined> {
  const name = remote.name.slice(remote.name.indexOf('/') + 1)
  const tip = await workspace.repository().findCommit(`refs/heads/${name}`)
  return tip && { name, tip }
}

/** Whether `HEAD` is on the default branch, whose local copy may be ahead of the remote's. */
async function isOnDefaultBranch(workspace: Workspace, head: Commit, branch: BranchTip): Promise<boolean> {
  const local = await findLocalCopy(workspace, branch)
  return local?.tip.sha === head.sha || contains(workspace.git, branch.tip, head)
}

/** A contributor who works on a fork's `main` pulls upstream's just as a maintainer pulls the contributor's. */
function refuseTwoDefaultBranches(): never {
  const message = "Both sides of this merge may be default branches, so it is not clear which entries are the base's."
  const fix = say`Add ${'--base-ref MERGE_HEAD'} if the base is what you are merging in, or else ${'--base-ref HEAD'}.`
  refuse('unknown-ref', {}, message, fix)
}

export async function findChangelogBase(
  workspace: Workspace,
  head: Commit,
  operation: PausedOperation | undefined,
  baseRef: string | undefined,
): Promise<ChangelogBase> {
  const { git } = workspace
  const useForkPointOf = async (branch: BranchTip): Promise<ChangelogBase> => ({
    commit: await workspace.findWorkTreeBase(branch.tip, head),
    branch,
  })
  if (baseRef || !operation || !('other' in operation)) return useForkPointOf(await workspace.findBaseBranch(baseRef))

  const { other } = operation
  const defaultBranch = await workspace.findDefaultBranch()
  if (!defaultBranch || (await contains(git, defaultBranch.tip, other))) return { commit: other }
  if (operation.kind === 'rebase') {
    // The local default branch may be ahead of the remote's, and the branch may have started from there.
    if (await isOnDefaultBranch(workspace, other, defaultBranch)) return { commit: other }
  } else if (await isOnDefaultBranch(workspace, head, defaultBranch)) {
    if (operation.mayBeDefaultBranch) refuseTwoDefaultBranches()
    // A maintainer merges the other way round: a pull request into the default branch.
    return { commit: head }
  }
  if (await isBranchItself(workspace, operation)) return useForkPointOf(defaultBranch)

  // The other branch is one that this branch builds on, unless that would make entries of the default branch ours.
  const forkPoint = await workspace.repository().requireMergeBase(defaultBranch.tip, head)
  if (await contains(git, other, forkPoint)) return { commit: other }
  const message = say`The branch that is being merged in is behind this one's ${defaultBranch.name}, so it is not clear which entries are the base's.`
  const fix = say`Name the base with ${`--base-ref ${defaultBranch.name}`}. The entries of both branches then count as yours.`
  refuse('unknown-ref', {}, message, fix)
}
