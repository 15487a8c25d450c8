// `command: plan` with `shard`: gives the jobs of one shard of a plan that is too big for one matrix.
// It reviews and posts nothing. It must never end green without the jobs that the planning call promised.

import { ignoreByEventAlone, OPEN_GATE } from '../event/gate.js'
import { canReaderSend } from '../event/sender.js'
import { finding, isError } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { pickKeyCanaries } from '../matrix/canaries.js'
import { listJobsToRun } from '../matrix/listing.js'
import { emptyOutcome, NO_REFS, type Outcome } from '../sweep/outcome.js'
import { writeTicket } from '../sweep/ticket.js'
import { asList } from '../values.js'
import { type CommandResult, renderPlanSummary, resultFromOutcome } from './command.js'
import type { Context } from './context.js'
import { replan } from './replan.js'
import { readInputsFromEvent, readInputsFromTicket } from './run-inputs.js'

async function planShard(context: Context, shard: number): Promise<Outcome> {
  const { ticket } = context.inputs
  if (ticket && !ticket.payload) {
    return emptyOutcome({ ...OPEN_GATE, reason: 'The planning call gave no jobs.' }, NO_REFS, [])
  }
  const ignored = ticket ? undefined : ignoreByEventAlone(context.event)
  if (ignored) return emptyOutcome(ignored, NO_REFS, [])

  const runInputs = ticket?.payload
    ? await readInputsFromTicket(context, ticket.payload)
    : await readInputsFromEvent(context)
  const { gate, refs } = runInputs.payload
  if (gate.state !== 'open') return emptyOutcome(gate, refs, [...asList(gate.error), ...runInputs.warnings])
  return replan(context, runInputs, ticket?.digest, shard)
}

/**
 * Whether this shard must have jobs, because its number came from a planning call. That is assumed except for shard 1
 * without a ticket or `head-ref`, which a workflow may ask for even if the plan is empty.
 */
function mustHaveJobs({ inputs, event }: Context, shard: number, outcome: Outcome): boolean {
  if (shard > 1 || inputs.ticket !== undefined || inputs.headRef !== undefined) return true
  // If an approval or the sender's access could not be checked here, the planning call may well have let the jobs run.
  const needsApproval =
    event.name === 'pull_request_target' || event.requestedPull !== undefined || canReaderSend(event)
  return needsApproval && outcome.gate.state === 'held' && outcome.findings.length > 0
}

function failIfJobsAreLost(context: Context, shard: number, outcome: Outcome): Outcome {
  const hasJobs = outcome.gate.state === 'open' && outcome.shard.length > 0
  if (hasJobs || outcome.findings.some(isError) || !mustHaveJobs(context, shard, outcome)) return outcome
  const fix = say`Call it only for a number from ${'shards'}, and pass the planning call's ${'ticket'}.`
  const lost = finding('lost-shard', {}, `${say`Shard ${shard} has no jobs.`} ${outcome.reason}`, fix)
  return emptyOutcome(outcome.gate, outcome.refs, [lost, ...outcome.findings])
}

/** For the input `only`. Either half of a shard may be empty. */
function keepOnly(half: Context['inputs']['only'], outcome: Outcome): Outcome {
  if (!half) return outcome
  const canaries = pickKeyCanaries(outcome.gate.canary ? listJobsToRun(outcome.jobs) : [])
  return { ...outcome, shard: outcome.shard.filter((job) => canaries.has(job) === (half === 'canaries')) }
}

export async function shardCommand(context: Context): Promise<CommandResult> {
  const { shard = 1, ticket, only } = context.inputs
  const outcome = keepOnly(only, failIfJobsAreLost(context, shard, await planShard(context, shard)))
  const summary = outcome.findings.some(isError) ? renderPlanSummary(outcome) : outcome.reason
  return { ...resultFromOutcome(outcome, summary), ticket: ticket && writeTicket(ticket) }
}
