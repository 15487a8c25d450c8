// Warms the cache of commits and files. Without a checkout, most of a step's time goes to API requests that wait for
// one another. These functions request in parallel what the plan will almost certainly read.
// A failure is ignored here, and reported by the code that needs the answer.

import { join } from 'node:path/posix'
import { findLocations } from '../project/locations.js'
import { defaultSettings } from '../project/settings.js'
import type { Repository } from '../revisions/repository.js'
import type { Snapshot } from '../revisions/revision.js'
import { compareSnapshots, createSnapshot } from '../revisions/snapshot.js'
import { type Commit, FILE_MODES } from '../revisions/store.js'
import type { Context } from './context.js'

const SCRIPT_OR_RECIPE = /\.(?:sh|ya?ml)$/
/** A change to more files than this usually just moves them, and a plan does not read moved files. */
const MAX_PREFETCHED_LAUNCH_FILES = 20

/**
 * Requests the pull request's head, whose commit message can skip the sweep, and its base, which is usually the commit
 * that the plan compares with.
 */
export function prefetchPullCommits({ pull, repository }: Context): void {
  if (!pull || repository.stores.local) return
  void Promise.allSettled([pull.head.sha, pull.base.sha].map(repository.findCommit))
}

/** A commit's files without its symbolic links, since to follow those would take a round trip. */
async function openWithoutLinks(repository: Repository, commit: Commit): Promise<Snapshot> {
  const listed = (await repository.stores.remote?.listFiles(commit)) ?? []
  const files = listed.filter(({ mode }) => mode !== FILE_MODES.symbolicLink)
  return createSnapshot(new Map(files.map((file) => [file.path, file])), (file) => repository.readBlob(file))
}

function listChangedLaunchFiles(base: Snapshot, head: Snapshot): string[] {
  const folder = join(findLocations(head, defaultSettings()).root, 'benchmarks/')
  const paths = compareSnapshots(base, head).changedPaths.filter(
    (path) => path.startsWith(folder) && SCRIPT_OR_RECIPE.test(path),
  )
  return paths.length <= MAX_PREFETCHED_LAUNCH_FILES ? paths : []
}

/**
 * Requests the files that a plan reads first, and does not wait for their contents. The settings have not been read
 * yet, so this assumes the default paths. `trusted` is the commit that the settings come from.
 */
export async function prefetchPlanFiles(
  { repository, inputs }: Context,
  commits: { base?: Commit; head: Commit; trusted: Commit },
  settingsFile: string,
): Promise<void> {
  if (repository.stores.local) return
  const [base, head, trusted] = await Promise.all([
    commits.base && openWithoutLinks(repository, commits.base),
    openWithoutLinks(repository, commits.head),
    openWithoutLinks(repository, commits.trusted),
  ])
  const startReading = (revision: Snapshot, paths: string[]): void => {
    void Promise.allSettled(paths.map(revision.read))
  }
  startReading(trusted, [settingsFile, findLocations(trusted, defaultSettings()).priority])
  if (!base) return

  // Scripts and recipe files are read for the rules and the review, which a shard, `gather` or `check` skips.
  const isPlanningCall = inputs.command === 'plan' && inputs.shard === undefined
  const launchFiles = isPlanningCall ? listChangedLaunchFiles(base, head) : []
  for (const revision of [base, head]) {
    const { masters, runners, changelog } = findLocations(revision, defaultSettings())
    startReading(revision, [...masters, runners, changelog, ...launchFiles])
  }
}
