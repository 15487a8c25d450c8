// Reuse by a maintainer's command: no job runs, and all results are taken from the run that the command names.

import type { IdentifiedJob } from '../matrix/listing.js'
import type { ReuseCommand } from './command/find.js'
import type { RunFit } from './command/fit.js'
import { type CommandContext, followCommand, warnOfStaleRun } from './command/follow.js'
import type { Lookup } from './from-history.js'
import type { Artifact } from './github.js'
import { describeReusedRun } from './reuse.js'

/** The artifacts in which InferenceX's collectors put a run's results. */
const COLLECTED_RESULTS = /^(?:results_bmk|eval_results_all)$|^bmk_agentic_/

/** The results of a run whose job names hold no ids. */
function listResultsWithoutIds({ record, failed, unmatchedFailures }: RunFit): Artifact[] {
  const collected = record.results().filter(({ name, isExpired }) => COLLECTED_RESULTS.test(name) && !isExpired)
  if (collected.length > 0 && failed.length + unmatchedFailures.length === 0) return collected
  // The collected results may include those of jobs that failed, so take each successful job's own.
  const jobRecords = record.contents.jobs.map((job) => record.describeJobs([job]))
  return jobRecords.filter(({ state }) => state === 'passed').flatMap(({ results }) => results)
}

export async function lookUpVouchedRun(command: ReuseCommand, context: CommandContext): Promise<Lookup> {
  const fit = await followCommand(command, context)
  const { run } = fit.record
  const findings = warnOfStaleRun(fit)
  const hasIds = fit.record.jobsById().size > 0
  const failed = new Set(fit.failed)
  // Without ids, a copy could not be tied to its job. A run with no warning is whole, and is published as it is.
  const mayGather = hasIds && findings.length > 0
  const jobs = context.jobs.map((job): IdentifiedJob => {
    const match = fit.matches.get(job.id)
    if (failed.has(job)) return { ...job, failedIn: run.id }
    const resultsToGather = mayGather ? match?.results.length : undefined
    return { ...job, reusedFrom: run.id, seconds: match?.measurement.seconds || undefined, resultsToGather }
  })

  const reused = jobs.filter(({ reusedFrom }) => reusedFrom !== undefined)
  const results = hasIds ? reused.flatMap(({ id }) => fit.matches.get(id)?.results ?? []) : listResultsWithoutIds(fit)
  const unmatchedFailures = Math.min(reused.length, fit.unmatchedFailures.length)
  return {
    jobs,
    runs: [{ ...describeReusedRun(run, reused, results), 'job-count': reused.length - unmatchedFailures }],
    sourceRunId: run.id,
    vouch: { author: command.author, isStale: findings.length > 0, unmatchedFailures },
    findings,
  }
}
