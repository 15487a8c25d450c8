// With no checkout, a step's time is its round trips to GitHub. The code that plans asks for each thing when it comes
// to need it. Here we ask early, and together, for what it is all but sure to need, and it then finds that in a cache.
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
/** A larger change is often a move, whose files a plan does not read. */
const MAX_PREFETCHED_LAUNCH_FILES = 20

/** The gate reads the head's message. The event's base is the test merge's too, unless its branch has moved on. */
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
 * Starts to read the files that a plan begins with, and returns once the commits' files are listed.
 * The settings are among them, so the others are looked for in their default places.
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

  // Only the planning call reviews a change. The later calls of a run read no scripts.
  const isPlanningCall = inputs.command === 'plan' && inputs.shard === undefined
  const launchFiles = isPlanningCall ? listChangedLaunchFiles(base, head) : []
  for (const revision of [base, head]) {
    const { masters, runners, changelog } = findLocations(revision, defaultSettings())
    startReading(revision, [...masters, runners, changelog, ...launchFiles])
  }
}
