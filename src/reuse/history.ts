// Reads earlier runs from GitHub, the newest first, and no more of them than a decision needs.

import { compileWildcardPattern } from '../keys/patterns.js'
import type { Settings } from '../project/settings.js'
import { distinctBy } from '../values.js'
import { type GatheredJob, isGatheredList, parseGatheredList } from './gathered-list.js'
import type { Artifact, GitHubReader, Run } from './github.js'
import { RunRecord } from './run-record.js'

/**
 * Reading a run costs two requests, and one more for each list that `command: gather` has uploaded to it. So this
 * allows 20 runs at most, and leaves part of the reuse stage's request budget for its other work.
 */
const MAX_REQUESTS = 40

/** The jobs whose results `command: gather` copied into a run. Undefined if a list of them has expired or is invalid. */
async function readGatheredLists(github: GitHubReader, artifacts: Artifact[]): Promise<GatheredJob[] | undefined> {
  const lists = artifacts.filter(({ name }) => isGatheredList(name))
  if (lists.some(({ isExpired }) => isExpired)) return undefined
  const parsed = await Promise.all(lists.map(async (list) => parseGatheredList(await github.readArtifactText(list))))
  return parsed.every((jobs) => jobs !== undefined) ? parsed.flat() : undefined
}

export async function readRunRecord(github: GitHubReader, run: Run, settings: Settings): Promise<RunRecord> {
  // The run may still be going. List its jobs first, so that each job seen as passed has its artifacts listed too.
  const jobs = await github.listJobs(run.id)
  const artifacts = await github.listArtifacts(run.id)
  const gathered = await readGatheredLists(github, artifacts)
  const nonResults = settings.nonResultArtifacts.map((pattern) => compileWildcardPattern(pattern))
  return new RunRecord({ run, jobs, artifacts, gathered }, (name) => !nonResults.some((matches) => matches(name)))
}

/** Also drops duplicates. The API does not guarantee an order. */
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
  const belongsToPull = (run: Run): boolean => run.event === 'pull_request' && !run.isFromFork && run.branch === branch
  return sortNewestFirst(runs.filter((run) => belongsToPull(run) && run.id !== thisRunId && run.createdAt >= since))
}

/** Reads runs one by one, until the caller stops or MAX_REQUESTS is spent. */
export async function* readRunRecords(
  github: GitHubReader,
  runs: Run[],
  settings: Settings,
): AsyncGenerator<RunRecord> {
  let requests = 0
  for (const run of runs) {
    if (requests >= MAX_REQUESTS) return
    const record = await readRunRecord(github, run, settings)
    requests += 2 + record.contents.artifacts.filter(({ name }) => isGatheredList(name)).length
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
