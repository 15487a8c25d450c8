// Explains why a job that has passed has another id now: which of its files changed, and whether the pull request or
// the base branch changed them. An id holds only a hash of those files, so this reads the earlier run's commit.

import type { Job } from '../jobs/job.js'
import { isLauncher } from '../launch/launchers.js'
import { type Change, readChange } from '../plan/change.js'
import type { Repository } from '../revisions/repository.js'
import type { Snapshot } from '../revisions/revision.js'
import { compareSnapshots } from '../revisions/snapshot.js'
import { distinct } from '../values.js'
import { type Environment, Environments } from './environment.js'

export interface ChangedFiles {
  /** What the pull request itself has changed since. */
  byPull: string[]
  /** What only the base branch has changed. */
  byBase: string[]
}

/** The change as it is now. */
export interface CurrentChange {
  change: Change
  environments: Environments
  baseSha: string
  /** The pull request's own head, without the base merged into it. */
  pullHeadSha: string
}

/** The pull request as an earlier run saw it. */
export interface EarlierChange {
  change: Change
  findChangedFiles(job: Job): Promise<ChangedFiles>
}

/**
 * GitHub does not keep the test merge that a run used, so its head is compared with the commit that it branched from.
 * An edit that the base had made by then is therefore listed too. Refuses if the commit cannot be read.
 */
export async function readEarlierChange(
  repository: Repository,
  headSha: string,
  current: CurrentChange,
  jobs: Job[],
): Promise<EarlierChange> {
  const [earlierCommit, base] = await Promise.all([
    repository.requireCommit(headSha),
    repository.requireCommit(current.baseSha),
  ])
  const openPullHead = async (): Promise<Snapshot | undefined> => {
    const commit = await repository.findCommit(current.pullHeadSha)
    return commit && repository.openRevision(commit)
  }
  const [branchPoint, earlierHead, pullHead] = await Promise.all([
    repository.requireMergeBase(base, earlierCommit).then((commit) => repository.openRevision(commit)),
    repository.openRevision(earlierCommit),
    openPullHead(),
  ])
  const { settings } = current.change.catalogue
  const change = await readChange(compareSnapshots(branchPoint, earlierHead), settings, { isLenient: true })
  const earlierEnvironments = new Environments(change, jobs)
  const touchedByPull = new Set([...change.comparison.affectedPaths, ...current.change.comparison.affectedPaths])

  function isChangedByPull(path: string): boolean {
    // An id covers only the base's entries of the changelog.
    if (path === current.change.catalogue.locations.changelog || !touchedByPull.has(path)) return false
    // Where both sides have edited a file, blame the base only if the pull request's own version is unchanged.
    return !pullHead || describeFile(pullHead, path) !== describeFile(earlierHead, path)
  }

  function listDifferences(before: Environment, now: Environment): string[] {
    const paths = distinct([...now.keys(), ...before.keys()])
    const isInBoth = (path: string): boolean => before.has(path) && now.has(path)
    // `runners.yaml` also chooses the launchers, so its edit can count although the cluster's record is the same.
    const hasOtherLaunchers = !paths.filter(isLauncher).every(isInBoth)
    const differs = (path: string): boolean => {
      const mayHaveMovedRunner = hasOtherLaunchers && path === current.change.catalogue.locations.runners
      if (isInBoth(path) && !mayHaveMovedRunner) return before.get(path) !== now.get(path)
      // A file can enter or leave an environment unchanged, when the script that names it is edited.
      return describeFile(earlierHead, path) !== describeFile(current.change.comparison.head, path)
    }
    return paths.filter(differs)
  }

  return {
    change,
    async findChangedFiles(job) {
      const paths = listDifferences(await earlierEnvironments.of(job), await current.environments.of(job))
      return { byPull: paths.filter(isChangedByPull), byBase: paths.filter((path) => !isChangedByPull(path)) }
    },
  }
}

function describeFile(revision: Snapshot, path: string): string {
  const file = revision.fileAt(path)
  return `${file?.mode} ${file?.id}`
}
