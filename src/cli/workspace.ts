// The folder that the command line runs in: its repository, and what to compare there.

import { existsSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { locate } from '../project/locations.js'
import { DEFAULT_SETTINGS_FILE, defaultSettings, repositoryPath, type Settings } from '../project/settings.js'
import { Git } from '../revisions/git-process.js'
import { gitStore } from '../revisions/git-store.js'
import { Repository } from '../revisions/repository.js'
import type { Comparison, Revision } from '../revisions/revision.js'
import { compare } from '../revisions/snapshot.js'
import type { Commit } from '../revisions/store.js'
import { compareWorkTree, folderRevision } from '../revisions/work-tree.js'
import { loadSettings } from '../sweep/load-settings.js'
import type { Refs } from '../sweep/sweep.js'
import { once } from '../values.js'

export interface FileFlags {
  settings?: string
  changelogFile?: string
}

const DEFAULT_BRANCHES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master']

function gitRoot(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder
  return dirname(folder) === folder ? undefined : gitRoot(dirname(folder))
}

const holdsProject = (files: Revision): boolean =>
  files.has(DEFAULT_SETTINGS_FILE) || locate(files, defaultSettings()).masters.length > 0

export class Workspace {
  readonly root: string
  readonly files: Revision
  readonly git: Git

  /** The root is the repository's. A command that needs no git also runs in a loose folder inside another repository. */
  constructor(
    private readonly cwd: string,
    needsGit: boolean,
  ) {
    const top = gitRoot(cwd)
    this.root = top && (needsGit || holdsProject(folderRevision(top))) ? top : cwd
    this.files = folderRevision(this.root)
    this.git = new Git(this.root)
  }

  /** A path as typed here, from the root. */
  readonly path = (typed: string): string => repositoryPath(relative(this.root, resolve(this.cwd, typed)))

  async settings(revision: Revision, { settings: file, changelogFile }: FileFlags): Promise<Settings> {
    const path = file ? this.path(file) : undefined
    // A file named by a flag need not be in git.
    const settings = await loadSettings(path && !revision.has(path) ? this.files : revision, path)
    return changelogFile ? { ...settings, changelogFile: this.path(changelogFile) } : settings
  }

  readonly repository = once((): Repository => {
    if (!existsSync(join(this.root, '.git'))) {
      refuse(
        'unreadable',
        {},
        say`${this.cwd} is not in a git repository.`,
        say`Run this in a clone, or pass ${'-C DIR'}.`,
      )
    }
    return new Repository(
      { local: gitStore(this.git) },
      say`Run ${'git fetch'} if the clone lacks it, with ${'--unshallow'} if it is shallow.`,
    )
  })

  async findDefaultBranch(): Promise<[string, Commit] | undefined> {
    for (const name of DEFAULT_BRANCHES) {
      const commit = await this.repository().find(name)
      if (commit) return [name, commit]
    }
    return undefined
  }

  /** The named ref, or else the default branch. */
  async baseBranch(ref: string | undefined): Promise<[string, Commit]> {
    if (ref) return [ref, await this.repository().commit(ref)]
    const found = await this.findDefaultBranch()
    if (found) return found
    if (this.git.trouble) refuse('unreadable', {}, 'The repository could not be read.', this.git.trouble)
    refuse(
      'unknown-ref',
      {},
      say`No default branch was found. Tried ${DEFAULT_BRANCHES}.`,
      say`Name the base with ${'--base-ref'}.`,
    )
  }

  /** During a merge the work tree already holds the other side, whose changes are not the author's. */
  async baseOfWorkTree(tip: Commit, head: Commit): Promise<Commit> {
    const repository = this.repository()
    const [base, merging] = await Promise.all([repository.mergeBase(tip, head), repository.find('MERGE_HEAD')])
    if (!merging) return base
    const other = await repository.mergeBase(tip, merging)
    return (await repository.mergeBase(base, other)).sha === base.sha ? other : base
  }

  /** The head, or else the work tree, against its merge base with the base. */
  async compare(
    baseRef: string | undefined,
    headRef: string | undefined,
  ): Promise<{ comparison: Comparison; refs: Refs }> {
    const repository = this.repository()
    const [baseName, tip] = await this.baseBranch(baseRef)
    const head = await repository.commit(headRef || 'HEAD')
    const base = headRef ? await repository.mergeBase(tip, head) : await this.baseOfWorkTree(tip, head)
    const comparison = headRef
      ? compare(...(await Promise.all([repository.revision(base), repository.revision(head)])))
      : await compareWorkTree(this.git, repository, base)
    return {
      comparison,
      refs: { baseSha: base.sha, headSha: headRef ? head.sha : '', baseRef: baseName, headRef: headRef || 'HEAD' },
    }
  }
}
