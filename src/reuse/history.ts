// Reads earlier runs from GitHub, the newest first, and no more of them than a decision needs.

import { compileWildcardPattern } from '../keys/patterns.js'
import type { Settings } from '../project/settings.js'
import { distinctBy } from '../values.js'
import { type GatheredJob, isGatheredList, parseGatheredList } from './gathered-list.js'
import type { Artifact, GitHubReader, Run } from './github.js'
import { RunRecord } from './run-record.js'

/**
 * A run costs two requests, and one more for each list of copies. This allows 20 runs at most, and leaves enough of
 * the stage's requests for the rest of its work.
 */
const MAX_READS = 40

async function readGatheredLists(github: GitHubReader, artifacts: Artifact[]): Promise<GatheredJob[] | undefined> {
  const lists = artifacts.filter(({ name }) => isGatheredList(name))
  if (lists.some(({ isExpired }) => isExpired)) return undefined
  const parsed = await Promise.all(lists.map(async (list) => parseGatheredList(await github.readArtifactText(list))))
  return parsed.every((jobs) => jobs !== undefined) ? parsed.flat() : undefined
}

export async function readRunRecord(github: GitHubReader, run: Run, settings: Settings): Promise<RunRecord> {
  // The jobs come first: whatever has passed by then has also uploaded its results.
  const jobs = await github.listJobs(run.id)
  const artifacts = await github.listArtifacts(run.id)
  const gathered = await readGatheredLists(github, artifacts)
  const nonResults = settings.nonResultArtifacts.map((pattern) => compileWildcardPattern(pattern, 'entry'))
  return new RunRecord({ run, jobs, artifacts, gathered }, (name) => !nonResults.some((matches) => matches(name)))
}

/** GitHub promises no order. */
export function sortNewestFirst(runs: Run[]): Run[] {
  return distinctBy(runs, ({ id }) => id).sort((a, b) => b.createdAt - a.createdAt || b.id - a.id)
}

/** A pull request's own runs since a time, without this one. A fork's branch can have the same name, so its runs are left out. */
export async function listPullRuns(
  github: GitHubReader,
  branch: string,
  since: number,
  thisRunId: number,
): Promise<Run[]> {
  const runs = await github.listRuns({ branch, since, event: 'pull_request' })
  const isOfPull = (run: Run): boolean => run.event === 'pull_request' && !run.isFromFork && run.branch === branch
  return sortNewestFirst(runs.filter((run) => isOfPull(run) && run.id !== thisRunId && run.createdAt >= since))
}

/** Reads runs one by one, until the caller stops or MAX_READS is spent. */
export async function* readRunRecords(
  github: GitHubReader,
  runs: Run[],
  settings: Settings,
): AsyncGenerator<RunRecord> {
  let reads = 0
  for (const run of runs) {
    if (reads >= MAX_READS) return
    const record = await readRunRecord(github, run, settings)
    reads += 2 + record.contents.artifacts.filter(({ name }) => isGatheredList(name)).length
    yield record
  }
}

export interface History {
  /** The newest first, with no run left out between them. */
  records: RunRecord[]
  /** What was thrown when a run could not be read. Reading ends there, since a job may have failed in that run. */
  failure?: unknown
}

export async function readHistory(
  github: GitHubReader,
  runs: Run[],
  settings: Settings,
  isEnough: (records: RunRecord[]) => boolean,
): Promise<History> {
  const records: RunRecord[] = []
  try {
    for await (const record of readRunRecords(github, runs, settings)) {
      records.push(record)
      if (isEnough(records)) break
    }
    return { records }
  } catch (failure) {
    return { records, failure }
  }
}
