// `command: check`: the one step for a required check. It passes only if every planned job has passed, in this run
// or by reuse. Whatever it cannot read makes it fail, because a green check must never be a guess.

import type { PullRequest } from '../event/event.js'
import type { Finding } from '../findings/finding.js'
import { asFindings, finding, refuse } from '../findings/finding.js'
import { count, say } from '../findings/text.js'
import { describeReadiness, renderJobStatuses } from '../render/job-statuses.js'
import { joinParagraphs } from '../render/markdown.js'
import type { JobState } from '../reuse/run-record.js'
import { hasPassed, type JobStatus, type RunStatus, runsElsewhere } from '../reuse/status.js'
import { NAME_THE_ARTIFACT, NAME_THE_JOB } from '../reuse/workflow-warnings.js'
import type { Ticket, TicketPayload } from '../sweep/ticket.js'
import { groupBy } from '../values.js'
import { type CommandResult, MAX_COMMAND_SUMMARY_SIZE } from './command.js'
import type { Context } from './context.js'
import { readInputsFromEvent, readInputsFromTicket } from './run-inputs.js'
import { readStatusOfHead, readStatusOfThisRun } from './run-status.js'

const RUN_AGAIN = 'Fix the cause and push, or choose "Re-run failed jobs".'

/** For each state of a job that has not passed: words that follow "2 jobs", and the way out. */
const PROBLEMS: Record<Exclude<JobState, 'passed'>, { what: string; fix: string }> = {
  failed: { what: 'failed', fix: RUN_AGAIN },
  cancelled: { what: 'ended as cancelled', fix: `A time-out ends so too. ${RUN_AGAIN}` },
  'no result': { what: 'succeeded without leaving a result', fix: NAME_THE_ARTIFACT },
  running: {
    what: 'had not ended',
    fix: say`Wait for the sweep, and list every benchmark job in this job's ${'needs'}.`,
  },
  'not started': {
    what: 'never started',
    fix: `Unless a job before them failed, see that the workflow runs every kind of job and every shard. ${NAME_THE_JOB}`,
  },
}

/** The way out for jobs that never started because this event starts none. */
function explainWaiting({ gate, queue }: TicketPayload, pull: PullRequest | undefined): string {
  const cause = gate.state === 'held' ? gate.reason : 'This event starts no jobs. A push or a sweep label does.'
  return runsElsewhere(queue.eventName, pull) ? `${cause} When the jobs have passed, run this check again.` : cause
}

function reportUnpassedJobs({ jobs, reuse }: RunStatus, payload: TicketPayload, { pull }: Context): Finding[] {
  const findings: Finding[] = []
  const quoteNames = (statuses: JobStatus[]): string => say`${statuses.map(({ job }) => job.name)}`
  if (reuse?.vouch) {
    const failed = jobs.filter((status) => !hasPassed(status))
    const total = failed.length + reuse.vouch.unmatchedFailures
    const names = failed.length > 0 ? `: ${quoteNames(failed)}` : ''
    const message = `${count(total, 'job')} did not pass in run ${reuse.sourceRunId}, which ${say`${reuse.vouch.author}`} vouches for${names}.`
    const fix = 'Delete the comment with the reuse command, and run the workflow again, so that they run.'
    return total > 0 ? [finding('unpassed-jobs', {}, message, fix)] : []
  }
  for (const [state, statuses] of groupBy(jobs, (status) => status.state)) {
    if (state === 'passed' || state === 'reused') continue
    const { what, fix } = PROBLEMS[state]
    const isWaiting = state === 'not started' && payload.gate.state !== 'open'
    const message = `${count(statuses.length, 'job')} ${what}: ${quoteNames(statuses)}.`
    findings.push(finding('unpassed-jobs', {}, message, isWaiting ? explainWaiting(payload, pull) : fix))
  }
  return findings
}

function reportStandingFailures({ standingFailures = [] }: RunStatus): Finding[] {
  return standingFailures.map(({ name }) => {
    const message = say`The job ${name} did not pass in the last sweep of this commit, and this event does not run it again.`
    return finding('unpassed-jobs', {}, message, 'Fix the cause and push, or run that sweep again and then this check.')
  })
}

async function readStatus(context: Context, ticket: Ticket): Promise<{ status: RunStatus; payload: TicketPayload }> {
  const { payload, digest, originalInputs } = ticket
  if (payload) {
    const runInputs = await readInputsFromTicket(context, payload)
    const isOpen = payload.gate.state === 'open'
    return {
      payload,
      status: await (isOpen ? readStatusOfThisRun(context, runInputs, digest) : readStatusOfHead(context, runInputs)),
    }
  }
  if (!originalInputs) {
    refuse(
      'unpassed-jobs',
      {},
      'The planning call ended with errors, so no job has run.',
      "Fix the errors in the planning job's summary.",
    )
  }
  // The planning call read nothing, but this result still replaces the head's last one. So plan the head as if it
  // had been reopened: that starts a sweep as a push does, but promises no new test merge.
  const event = { ...context.event, name: 'pull_request', payload: { ...context.event.payload, action: 'reopened' } }
  const asReopened = { ...context, event, inputs: { ...context.inputs, ...originalInputs } }
  const runInputs = await readInputsFromEvent(asReopened)
  const gate = { ...runInputs.payload.gate, state: 'ignored' as const }
  return { payload: { ...runInputs.payload, gate }, status: await readStatusOfHead(asReopened, runInputs) }
}

export async function checkCommand(context: Context): Promise<CommandResult> {
  const { inputs, pull } = context
  try {
    if (!inputs.ticket) {
      const fix = say`Pass the planning call's output ${'ticket'}. If this does, the planning job did not run to its end.`
      refuse('invalid-input', {}, say`${'command: check'} has no ${'ticket'}.`, fix)
    }
    if (inputs.ticket.originalInputs && !pull) {
      const reason = 'Nothing was planned for this event, so there is nothing to check.'
      return { reason, findings: [], summary: reason }
    }
    const { status, payload } = await readStatus(context, inputs.ticket)
    const reason = describeReadiness(status, payload)
    const summary = joinParagraphs(reason, renderJobStatuses(status, MAX_COMMAND_SUMMARY_SIZE / 2))
    const findings = [...reportUnpassedJobs(status, payload, context), ...reportStandingFailures(status)]
    return { reason, findings, summary }
  } catch (thrown) {
    const reason = `❌ ${pull ? 'Not ready to merge: it' : 'It'} is not known that every planned job has passed.`
    return { reason, findings: asFindings(thrown), summary: `${reason} The step's errors say why.` }
  }
}
