// A ticket is too small to hold the jobs, so a later call of the run plans again from the ticket's commits and inputs.

import { isError, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Outcome } from '../sweep/outcome.js'
import { sweep } from '../sweep/sweep.js'
import { hashJobs } from '../sweep/ticket.js'
import type { Context } from './context.js'
import { buildSweepRequest, type RunInputs } from './run-inputs.js'

/** Plans without rules or review. Refuses if the jobs are not those of the ticket's `digest`. */
export async function replan(
  context: Context,
  runInputs: RunInputs,
  digest: string | undefined,
  shard?: number,
): Promise<Outcome> {
  const outcome = await sweep({ ...(await buildSweepRequest(context, runInputs)), shard, checks: 'none' })
  if (digest === undefined || outcome.findings.some(isError) || hashJobs(outcome.jobs) === digest) return outcome
  const fix = say`With ${'jobs-from'}, give every call the same file. Else run the whole workflow again.`
  refuse('lost-shard', {}, 'This call arrives at another plan than the one that wrote its ticket.', fix)
}
