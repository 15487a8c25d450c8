// `command: gather`: copies the results of the reused jobs into this run, under their own names.
// It runs after the benchmarks and before any collector. Calling it again copies only what is still missing.

import { asFindings, isError, Refusal, refuse } from '../findings/finding.js'
import { count, say } from '../findings/text.js'
import { copyArtifacts, uploadText } from '../github/artifacts.js'
import { pickJobsToGather, planCopies } from '../reuse/gather.js'
import { gatheredListName, writeGatheredList } from '../reuse/gathered-list.js'
import type { CommandResult } from './command.js'
import type { Context } from './context.js'
import { replan } from './replan.js'
import { readInputsFromTicket } from './run-inputs.js'
import { readSourceRuns, requireRunRecord } from './run-status.js'

const NOTHING_TO_COPY = 'Nothing was copied: no job is reused, or one earlier run already holds the whole plan.'

/** Returns one sentence on what was done. */
async function gather(context: Context): Promise<string> {
  const { ticket, part } = context.inputs
  if (!ticket) {
    refuse(
      'invalid-input',
      {},
      say`${'command: gather'} has no ${'ticket'}.`,
      say`Pass the planning call's output ${'ticket'}.`,
    )
  }
  const { payload, digest } = ticket
  if (payload?.gate.state !== 'open' || !payload.reuse?.runs.length) return NOTHING_TO_COPY

  const runInputs = await readInputsFromTicket(context, payload)
  const outcome = await replan(context, runInputs, digest)
  if (outcome.findings.some(isError)) throw new Refusal(outcome.findings)
  const jobs = pickJobsToGather(outcome.jobs, part)
  if (jobs.length === 0) return NOTHING_TO_COPY

  const thisRun = await requireRunRecord(context, Number(context.runId), runInputs.settings)
  const sources = await readSourceRuns(context, jobs, thisRun, runInputs.settings)
  const listName = gatheredListName(part)
  const { list, copies } = planCopies(jobs, sources, thisRun, listName)

  // The list goes first. If the step is then cut short, the run holds no copy that it does not account for.
  const hasList = thisRun.contents.artifacts.some(({ name }) => name === listName)
  if (!hasList) await uploadText(listName, 'gathered.json', writeGatheredList(list))
  if (context.api) await copyArtifacts(context.api.connection, copies)
  return `Copied ${count(copies.length, 'artifact')}. This run now holds the results of ${count(jobs.length, 'reused job')}.`
}

export async function gatherCommand(context: Context): Promise<CommandResult> {
  try {
    const reason = await gather(context)
    return { reason, findings: [], summary: reason }
  } catch (thrown) {
    const reason = 'Not every reused result was copied, so this run must not be published.'
    return { reason, findings: asFindings(thrown), summary: `${reason} The step's errors say why.` }
  }
}
