// Job ids on the command line: `plan --ids` prints them, and `explain` lists the files that they cover.

import { buildJob } from '../jobs/build.js'
import { listBenchmarkDrafts } from '../jobs/draft.js'
import type { Change } from '../plan/change.js'
import { Environments } from '../reuse/environment.js'
import { distinct } from '../values.js'
import type { Workspace } from './workspace.js'

/** An id holds the base branch's name as GitHub has it: `main` for `origin/main`, and for an `origin/HEAD` that leads there. */
export async function nameBaseBranch({ git }: Workspace, baseRef: string): Promise<string> {
  const fullName = (await git.run('rev-parse', '--verify', '--symbolic-full-name', '--end-of-options', baseRef))?.trim()
  return fullName?.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, '') || baseRef
}

/**
 * A line for each file whose edit would give one of the key's jobs another id, whether or not the change selects the key.
 * The line says so if only a part of the file counts.
 */
export async function describeFilesBehindIds(key: string, change: Change): Promise<string[]> {
  const drafts = change.catalogue.expand(key).recipes.flatMap(listBenchmarkDrafts)
  const jobs = drafts.map((draft) => buildJob(draft, {}))
  const environments = new Environments(change, jobs)
  const covered = await Promise.all(jobs.map((job) => environments.of(job)))
  const paths = distinct(distinct(covered).flatMap((environment) => [...environment.keys()]))
  const { changelog, runners } = change.catalogue.locations
  const notes = new Map([
    [changelog, " (only the base's entries for this key)"],
    [runners, ' (only the records of its clusters)'],
  ])
  return paths
    .filter(change.comparison.head.has)
    .sort()
    .map((path) => path + (notes.get(path) ?? ''))
}
