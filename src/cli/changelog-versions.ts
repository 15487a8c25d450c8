// Reads the versions of the changelog that git is combining, for `changelog fix`.

import { type BaseChangelog, readBaseChangelog } from '../changelog/edit/layout.js'
import { hasMarkers } from '../changelog/edit/markers.js'
import { pairEntries, type RawChangelog, readRawChangelog } from '../changelog/edit/raw-entries.js'
import type { Conflict } from '../changelog/edit/resolve.js'
import { findingsOrRethrow, Refusal } from '../findings/finding.js'
import { say, shortenSha } from '../findings/text.js'
import { getSettingsForBase } from '../plan/base-files.js'
import { findLocations } from '../project/locations.js'
import type { Settings } from '../project/settings.js'
import { createSource, decodeUtf8, readSource } from '../project/source.js'
import type { Revision } from '../revisions/revision.js'
import type { Commit, TreeFile } from '../revisions/store.js'
import type { Source } from '../yaml/syntax.js'
import { contains, listStages, type PausedOperation, type Stages } from './git-state.js'
import type { Workspace } from './workspace.js'

const NO_ENTRIES: RawChangelog = { entries: [], below: [] }

/** The changelog may have been at another path in an older commit. */
async function locateChangelog(
  workspace: Workspace,
  commit: Commit,
  settings: Settings,
): Promise<[revision: Revision, file: string]> {
  const revision = await workspace.repository().openRevision(commit)
  return [revision, findLocations(revision, await getSettingsForBase(revision, settings)).changelog]
}

export async function readBaseAt(workspace: Workspace, commit: Commit, settings: Settings): Promise<BaseChangelog> {
  return readBaseChangelog(...(await locateChangelog(workspace, commit, settings)))
}

export class VersionReader {
  constructor(
    private readonly workspace: Workspace,
    private readonly settings: Settings,
    private readonly base: Commit,
    private readonly head: Commit,
  ) {}

  /** Undefined if git knows of no conflict, so that the working file is all that there is. */
  async readConflict(operation: PausedOperation | undefined, workingFile: Source): Promise<Conflict | undefined> {
    if (!operation) {
      const isUnmerged = (await listStages(this.workspace.git, workingFile.file, 'unmerged')).length > 0
      const finishedMerge = isUnmerged ? undefined : await this.readFinishedMerge(workingFile)
      return finishedMerge ?? this.readIndexConflict(workingFile.file)
    }
    switch (operation.kind) {
      case 'merge':
      case 'squash':
        return this.readMerge(this.head, operation.other)
      case 'cherry-pick':
        return this.readPatch(await this.findParent(operation.commit), operation.commit)
      case 'revert':
        return this.readPatch(operation.commit, await this.findParent(operation.commit))
      case 'rebase': {
        const { commit, other, pickCount } = operation
        if (!commit) return this.readConflict(undefined, workingFile)
        const commitCount = await this.workspace.git.run(
          'rev-list',
          '--count',
          '--no-merges',
          commit.sha,
          `^${other.sha}`,
        )
        const patch = await this.readPatch(await this.findParent(commit), commit)
        return { ...patch, expectsEarlierEntries: Number(commitCount) === pickCount }
      }
    }
  }

  private async findParent({ parents: [parent] }: Commit): Promise<Commit | undefined> {
    return parent ? this.workspace.repository().findCommit(parent) : undefined
  }

  private async findCommonAncestor(first: Commit, second: Commit): Promise<Commit | undefined> {
    const sha = (await this.workspace.git.run('merge-base', first.sha, second.sha))?.trim()
    return sha ? this.workspace.repository().findCommit(sha) : undefined
  }

  private async readSourceAt(commit: Commit): Promise<Source | undefined> {
    return readSource(...(await locateChangelog(this.workspace, commit, this.settings)))
  }

  /** A commit with no changelog, or no commit, has no entries. */
  private async readAt(commit: Commit | undefined): Promise<RawChangelog> {
    const source = commit && (await this.readSourceAt(commit))
    if (!source) return NO_ENTRIES
    try {
      return readRawChangelog(source)
    } catch (thrown) {
      const where = say`In commit ${shortenSha(commit.sha)}:`
      const fix = say`Resolve the conflict by hand, commit it, and run ${'changelog fix'} then.`
      throw new Refusal(
        findingsOrRethrow(thrown).map((error) => ({ ...error, message: `${where} ${error.message}`, fix })),
      )
    }
  }

  /** What changed from `ancestor` to `incoming` is being applied to `current`. */
  private async readPatch(
    ancestor: Commit | undefined,
    incoming: Commit | undefined,
    current = this.head,
  ): Promise<Conflict> {
    const forkPoint = ancestor && (await this.findCommonAncestor(this.base, ancestor))
    return {
      current: await this.readAt(current),
      incoming: await this.readAt(incoming),
      ancestor: await this.readAt(ancestor),
      forkPoint: await this.readAt(forkPoint),
    }
  }

  private async readMerge(ours: Commit, theirs: Commit): Promise<Conflict> {
    const oursHasBase = await contains(this.workspace.git, ours, this.base)
    const [current, incoming] = oursHasBase ? [ours, theirs] : [theirs, ours]
    const ancestor = await this.findCommonAncestor(ours, theirs)
    if (ancestor) return this.readPatch(ancestor, incoming, current)
    return { current: await this.readAt(current), incoming: await this.readAt(incoming) }
  }

  /** The branch's last merge still counts if it kept the markers, or took one side's changelog whole. */
  private async readFinishedMerge({ text }: Source): Promise<Conflict | undefined> {
    const { git, repository } = this.workspace
    const sha = await git.run('rev-list', '--first-parent', '--merges', '-1', this.head.sha, `^${this.base.sha}`)
    if (!sha) return undefined
    const merge = await repository().requireCommit(sha.trim())
    const [ours, theirs] = await Promise.all(merge.parents.map(repository().findCommit))
    if (!ours || !theirs) return undefined
    const [committed, ...sides] = await Promise.all([merge, ours, theirs].map((commit) => this.readSourceAt(commit)))
    const isAsMerged = committed?.text === text
    const tookOneSide = isAsMerged && sides.some((side) => side?.text === text)
    const keptMarkers = (isAsMerged || merge.sha === this.head.sha) && hasMarkers(text)
    return tookOneSide || keptMarkers ? this.readMerge(ours, theirs) : undefined
  }

  /** The index remembers a resolved conflict even after the commit, so it counts only while `HEAD` is still its "ours". */
  private async listResolvedStages(path: string): Promise<Stages> {
    const stages = await listStages(this.workspace.git, path, 'resolve-undo')
    const atHead = await this.workspace.repository().openRevision(this.head)
    return stages[1]?.id === atHead.fileAt(path)?.id ? stages : []
  }

  /** `git stash pop`, `git cherry-pick --no-commit` and `git am` note no commits. Their conflict is only in the index. */
  private async readIndexConflict(path: string): Promise<Conflict | undefined> {
    const unmerged = await listStages(this.workspace.git, path, 'unmerged')
    const [ancestor, ours, theirs] = unmerged.length > 0 ? unmerged : await this.listResolvedStages(path)
    if (!ours || !theirs) return undefined
    const read = async (file: TreeFile): Promise<RawChangelog> =>
      readRawChangelog(createSource(path, decodeUtf8(path, await this.workspace.repository().readBlob(file))))
    const ancestorVersion = ancestor ? await read(ancestor) : NO_ENTRIES
    const { kept } = pairEntries((await this.readAt(this.base)).entries, ancestorVersion.entries)
    return {
      current: await read(ours),
      incoming: await read(theirs),
      ancestor: ancestorVersion,
      // No commit says where the ancestor left the base branch. It was where the two had these entries in common.
      forkPoint: { entries: [...kept.values()], below: [] },
    }
  }
}
