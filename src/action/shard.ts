// A call for one shard. It reviews nothing, and must not end green without the jobs that it was promised.

import { ignoredUnread, OPEN } from '../event/gate.js'
import { finding, isError, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { emptyOutcome, NO_REFS, type Outcome, sweep } from '../sweep/sweep.js'
import { digestOf, writeTicket } from '../sweep/ticket.js'
import { asList } from '../values.js'
import { type Result, resultOf, summaryOf } from './command.js'
import type { Context } from './context.js'
import { requestOf, setupFromEvent, setupFromTicket } from './decide.js'

async function planShard(context: Context, shard: number): Promise<Outcome> {
  const { ticket } = context.inputs
  const ignored = ticket ? undefined : ignoredUnread(context.event)
  if (ignored) return emptyOutcome(ignored, NO_REFS, [])
  if (ticket && !ticket.decided)
    return emptyOutcome({ ...OPEN, reason: 'The planning call gave no jobs.' }, NO_REFS, [])
  const setup = await (ticket?.decided ? setupFromTicket(context, ticket.decided) : setupFromEvent(context, () => {}))
  const { gate, refs } = setup.decided
  if (gate.state !== 'open') return emptyOutcome(gate, refs, [...asList(gate.error), ...setup.warnings])
  const outcome = await sweep({ ...(await requestOf(context, setup)), shard, checks: 'none' })
  if (!ticket || outcome.findings.some(isError) || digestOf(outcome.jobs) === ticket.digest) return outcome
  const fix = say`With ${'jobs-from'}, give every call the same file. Else run the whole workflow again.`
  refuse('lost-shard', {}, 'This call arrives at another plan than the one that wrote its ticket.', fix)
}

async function runShard(context: Context, shard: number): Promise<Outcome> {
  const outcome = await planShard(context, shard)
  const { ticket, headRef } = context.inputs
  const hasFailedApproval =
    outcome.gate.state === 'held' &&
    (context.event.name === 'pull_request_target' || context.event.asked !== undefined) &&
    outcome.findings.length > 0
  // A workflow may ask for the first shard of whatever there is. Any other call follows a plan that had this shard.
  const wasPromised = shard > 1 || ticket !== undefined || headRef !== undefined || hasFailedApproval
  if (!wasPromised || outcome.findings.some(isError) || (outcome.gate.state === 'open' && outcome.shard.length > 0))
    return outcome
  const fix = say`Call it only for a number from ${'shards'}, and pass the planning call's ${'ticket'}.`
  const lost = finding('lost-shard', {}, `${say`Shard ${shard} has no jobs.`} ${outcome.reason}`, fix)
  return emptyOutcome(outcome.gate, outcome.refs, [lost, ...outcome.findings])
}

export async function shardCommand(context: Context): Promise<Result> {
  const { shard = 1, ticket } = context.inputs
  const outcome = await runShard(context, shard)
  const summary = outcome.findings.some(isError) ? summaryOf(outcome) : outcome.reason
  return { ...resultOf(outcome, summary), ticket: ticket && writeTicket(ticket) }
}
