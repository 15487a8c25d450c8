// Reads no more of the earlier runs than a decision needs.
import { MOST_RUNS, newestFirst, type RunRecord, type Runs, succeededIn } from './runs.js'

export interface History {
  /** The newest first. Reading ends at a failure, since the unread run may be the one in which a job failed. */
  records: RunRecord[]
  failure?: unknown
}

export interface Window {
  branch: string
  since: number
  thisRun: number
}

export async function readHistory(
  runs: Runs,
  { branch, since, thisRun }: Window,
  ids: string[],
  isEnough: (records: RunRecord[]) => boolean,
): Promise<History> {
  const records: RunRecord[] = []
  const planned = new Set(ids)
  try {
    const earlier = (await runs.list(branch, since)).filter(
      (run) => run.isOurs && run.branch === branch && run.id !== thisRun && run.createdAt >= since,
    )
    for (const run of newestFirst(earlier).slice(0, MOST_RUNS)) {
      const jobs = await runs.jobs(run.id)
      const artifacts = succeededIn(jobs).some((id) => planned.has(id)) ? await runs.artifacts(run.id) : []
      records.push({ run, jobs, artifacts })
      if (isEnough(records)) break
    }
    return { records }
  } catch (failure) {
    return { records, failure }
  }
}
