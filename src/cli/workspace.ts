// The project that a command runs in: where its root is, its files and settings, and which two commits to compare.

import { existsSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { findLocations } from '../project/locations.js'
import { DEFAULT_SETTINGS_FILE, defaultSettings, normalizeRepositoryPath, type Settings } from '../project/settings.js'
import { openFolderRevision } from '../revisions/folder.js'
import { Git } from '../revisions/git-process.js'
import { createGitStore } from '../revisions/git-store.js'
import { Repository } from '../revisions/repository.js'
import type { Comparison, Revision } from '../revisions/revision.js'
import { compareSnapshots } from '../revisions/snapshot.js'
import type { Commit } from '../revisions/store.js'
import { compareWorkTree } from '../revisions/work-tree.js'
import { loadSettings } from '../sweep/load-settings.js'
import type { Refs } from '../sweep/outcome.js'
import { once } from '../values.js'
import { findPausedMerge } from './git-state.js'
import { findSquashedCommit } from './squashed-commits.js'

/** The flags that say where the project's files are. The paths are as the user typed them. */
export interface FileFlags {
  settings?: string
  changelogFile?: string
}

/** A branch, or any other ref, with the commit that it points to. */
export interface BranchTip {
  name: string
  tip: Commit
}

/**
 * Tried in this order when no `--base-ref` is given. In a fork's clone, `origin` is the fork, which is often stale.
 * Do not pick the branch with the newest merge base: one that already holds the user's commits would hide them.
 */
const DEFAULT_BRANCHES = [
  ...['upstream', 'origin'].flatMap((remote) => [`${remote}/HEAD`, `${remote}/main`, `${remote}/master`]),
  'main',
  'master',
]

function findGitRoot(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder
  const parent = dirname(folder)
  return parent === folder ? undefined : findGitRoot(parent)
}

function holdsProject(folder: string): boolean {
  const files = openFolderRevision(folder)
  return files.has(DEFAULT_SETTINGS_FILE) || findLocations(files, defaultSettings()).masters.length > 0
}

export class Workspace {
  /** The folder that all of the project's paths start from. */
  readonly root: string
  /** The files as they are on disk. */
  readonly files: Revision
  readonly git: Git

  /**
   * The root is that of the git repository around `cwd`. If that repository is unrelated (it has no master files
   * and no settings), a command that needs no git takes `cwd` as the root.
   */
  constructor(
    private readonly cwd: string,
    needsGit: boolean,
  ) {
    const gitRoot = findGitRoot(cwd)
    this.root = gitRoot && (needsGit || holdsProject(gitRoot)) ? gitRoot : cwd
    this.files = openFolderRevision(this.root)
    this.git = new Git(this.root)
  }

  /** Turns a path that the user typed in the working directory into a path from the root. */
  readonly toRootPath = (typed: string): string =>
    normalizeRepositoryPath(relative(this.root, resolve(this.cwd, typed)))

  /** Reads the settings of a revision, and applies the flags that override them. */
  async readSettingsWithFlags(revision: Revision, flags: FileFlags): Promise<Settings> {
    const path = flags.settings ? this.toRootPath(flags.settings) : undefined
    // A file that `--settings` names need not be in git.
    const isOnlyOnDisk = path && !revision.has(path)
    const settings = await loadSettings(isOnlyOnDisk ? this.files : revision, path)
    return flags.changelogFile ? { ...settings, changelogFile: this.toRootPath(flags.changelogFile) } : settings
  }

  /** Opened on first use, so that a command that needs no git works without a repository. */
  readonly repository = once((): Repository => {
    if (!existsSync(join(this.root, '.git'))) {
      const fix = say`Run this in a clone, or pass ${'-C DIR'}.`
      refuse('unreadable', {}, say`${this.cwd} is not in a git repository.`, fix)
    }
    const missingCommitFix = say`Run ${'git fetch'} if the clone lacks it, with ${'--unshallow'} if it is shallow.`
    return new Repository({ local: createGitStore(this.git) }, missingCommitFix)
  })

  async findDefaultBranch(): Promise<BranchTip | undefined> {
    for (const name of DEFAULT_BRANCHES) {
      // The full name, since a tag `main` or a local branch `origin/main` would win over the short one.
      const tip = await this.repository().findCommit(`refs/${name.includes('/') ? 'remotes' : 'heads'}/${name}`)
      if (!tip) continue
      // `origin/HEAD` points to a branch. Show that branch's name, which the user knows.
      const target = name.endsWith('/HEAD')
        ? await this.git.run('symbolic-ref', '-q', `refs/remotes/${name}`)
        : undefined
      return { name: target?.trim().replace('refs/remotes/', '') ?? name, tip }
    }
    return undefined
  }

  /** The named ref, or else the default branch. Refuses if there is neither. */
  async findBaseBranch(ref: string | undefined): Promise<BranchTip> {
    if (ref) return { name: ref, tip: await this.repository().requireCommit(ref) }
    const defaultBranch = await this.findDefaultBranch()
    if (defaultBranch) return defaultBranch
    if (this.git.lastFailure) refuse('unreadable', {}, 'The repository could not be read.', this.git.lastFailure)
    const fix = say`Name the base with ${'--base-ref'}.`
    refuse('unknown-ref', {}, say`No default branch was found. Tried ${DEFAULT_BRANCHES}.`, fix)
  }

  /** The newest commit of the base branch that `head` contains: their merge base, or one that was squashed in since. */
  private async findBase(baseTip: Commit, head: Commit): Promise<Commit> {
    const mergeBase = await this.repository().requireMergeBase(baseTip, head)
    const squashed = await findSquashedCommit(this.git, mergeBase.sha, baseTip.sha, head.sha)
    return squashed ? this.repository().requireCommit(squashed) : mergeBase
  }

  /**
   * The newest commit of the base branch that the work tree contains.
   * During a merge the work tree also holds the commits being merged in, whose changes are not the author's.
   */
  async findWorkTreeBase(baseTip: Commit, head: Commit): Promise<Commit> {
    const repository = this.repository()
    const [baseOfHead, merge] = await Promise.all([this.findBase(baseTip, head), findPausedMerge(this)])
    if (!merge) return baseOfHead
    const baseOfMergeHead = await repository.requireMergeBase(baseTip, merge.other)
    const olderBase = await repository.requireMergeBase(baseOfHead, baseOfMergeHead)
    return olderBase.sha === baseOfHead.sha ? baseOfMergeHead : baseOfHead
  }

  /** Compares `headRef`, or the work tree if there is none, with the commit where it left the base branch. */
  async compareWithBase(
    baseRef: string | undefined,
    headRef: string | undefined,
  ): Promise<{ comparison: Comparison; refs: Refs }> {
    const repository = this.repository()
    const baseBranch = await this.findBaseBranch(baseRef)
    const head = await repository.requireCommit(headRef || 'HEAD')
    if (!headRef) {
      const base = await this.findWorkTreeBase(baseBranch.tip, head)
      return {
        comparison: await compareWorkTree(this.git, repository, base),
        refs: { baseSha: base.sha, headSha: '', baseRef: baseBranch.name, headRef: 'HEAD' },
      }
    }
    const base = await this.findBase(baseBranch.tip, head)
    const [baseRevision, headRevision] = await Promise.all([
      repository.openRevision(base),
      repository.openRevision(head),
    ])
    return {
      comparison: compareSnapshots(baseRevision, headRevision),
      refs: { baseSha: base.sha, headSha: head.sha, baseRef: baseBranch.name, headRef },
    }
  }
}
