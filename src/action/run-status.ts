// Finds out what has become of the planned jobs, for `check` and the visualizer.

import { isError, Refusal, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { NamedJob } from '../matrix/listing.js'
import type { Settings } from '../project/settings.js'
import { hasResultsGate } from '../results/findings.js'
import { findCopy, requireResults } from '../reuse/gather.js'
import type { GitHubReader } from '../reuse/github.js'
import { readRunRecord } from '../reuse/history.js'
import type { RunRecord } from '../reuse/run-record.js'
import {
  countUnpassedJobs,
  describeRunsOfHead,
  describeThisRun,
  listStandingFailures,
  type RunStatus,
} from '../reuse/status.js'
import { sweep } from '../sweep/sweep.js'
import { distinct } from '../values.js'
import type { Context } from './context.js'
import { replan } from './replan.js'
import { createReuseRequest } from './reuse-request.js'
import { buildSweepRequest, type RunInputs } from './run-inputs.js'

function requireGitHub({ github }: Context): GitHubReader {
  const fix = say`Pass a ${'token'} with ${'actions: read'}.`
  return github ?? refuse('unreadable', {}, "Could not read this run's jobs: there is no token.", fix)
}

/** Refuses if the run cannot be read. */
export async function requireRunRecord(context: Context, runId: number, settings: Settings): Promise<RunRecord> {
  const github = requireGitHub(context)
  const fix = say`Unless it was deleted, give the job the permission ${'actions: read'}.`
  const run = (await github.findRun(runId)) ?? refuse('unreadable', {}, `GitHub has no run ${runId}.`, fix)
  return readRunRecord(github, run, settings)
}

/** The runs that `jobs` are reused from, by their ids, as far as this run holds no copy of the results. */
export async function readSourceRuns(
  context: Context,
  jobs: NamedJob[],
  thisRun: RunRecord,
  settings: Settings,
): Promise<Map<number, RunRecord>> {
  const ids = distinct(jobs.filter((job) => !findCopy(job, thisRun)).map(({ reusedFrom = 0 }) => reusedFrom))
  const records = await Promise.all(ids.map((id) => requireRunRecord(context, id, settings)))
  return new Map(records.map((record) => [record.run.id, record]))
}

/** For an event that started its jobs. `digest` is the ticket's. */
export async function readStatusOfThisRun(context: Context, runInputs: RunInputs, digest: string): Promise<RunStatus> {
  const { jobs, reuse, findings } = await replan(context, runInputs, digest)
  if (findings.some(isError)) throw new Refusal(findings)
  if (jobs.length === 0) return { jobs: [], runsWithResults: [] }
  const thisRun = await requireRunRecord(context, Number(context.runId), runInputs.settings)
  if (context.inputs.command === 'check') {
    // The other jobs may have taken hours, in which a reused result can be lost.
    const reused = jobs.filter(({ resultsToGather }) => resultsToGather)
    const sources = await readSourceRuns(context, reused, thisRun, runInputs.settings)
    for (const job of reused) requireResults(job, sources, thisRun)
  }
  return describeThisRun(jobs, reuse, thisRun)
}

/**
 * For an event that was held or ignored. A job counts if a push of this head would reuse it, or if it passed in the
 * newest run of this head that has it. So an unrelated label leaves a required check as it was.
 */
export async function readStatusOfHead(context: Context, runInputs: RunInputs): Promise<RunStatus> {
  const { payload, settings } = runInputs
  const reuse = createReuseRequest(context, payload, ['pull-request', 'command'])
  const outcome = await sweep({ ...(await buildSweepRequest(context, runInputs)), reuse, checks: 'errors' })
  if (outcome.findings.some(isError)) throw new Refusal(outcome.findings.filter(isError))
  const { pull } = context
  if (!pull || outcome.jobs.length === 0) {
    return { jobs: outcome.jobs.map((job) => ({ job, state: 'not started', gpuHours: 0 })), runsWithResults: [] }
  }
  const head = {
    github: requireGitHub(context),
    eventName: payload.queue.eventName,
    pull,
    labels: payload.queue.labels,
    settings,
    thisRunId: Number(context.runId),
  }
  const status = await describeRunsOfHead(outcome.jobs, outcome.reuse, head)
  // The results' gate is in the visualizer's job, which an event that starts no jobs does not run again.
  const dependsOnResults = hasResultsGate(settings.rules) && countUnpassedJobs(status) === 0
  return dependsOnResults ? { ...status, standingFailures: await listStandingFailures(head) } : status
}
