// The planning call.

import { mergesHead } from '../event/commits.js'
import { isFork } from '../event/event.js'
import { ignoredUnread, OPEN } from '../event/gate.js'
import { asFindings, type Finding, isError } from '../findings/finding.js'
import { currentPull } from '../github/pull.js'
import { pack } from '../reuse/packed.js'
import { emptyOutcome, NO_REFS, type Outcome, type Request, sweep } from '../sweep/sweep.js'
import { digestOf, NO_TICKET, writeTicket } from '../sweep/ticket.js'
import { carried } from '../values.js'
import { idle, type Result, resultOf, summaryOf } from './command.js'
import type { Context } from './context.js'
import { requestOf, type Setup, setupFromEvent, withForkNotes } from './decide.js'
import { moveFindingsToHead } from './head-lines.js'
import { postComments } from './plan-comments.js'
import { decideReuse } from './reuse.js'

/** An outcome, and as much as was read on the way to it. The comments need both. */
export interface PlanStep {
  outcome: Outcome
  ticket: string
  /** Absent after a failure before the gate. */
  setup?: Setup
}

/** A later push has a run of its own. A second attempt is someone's wish, and a failure to ask holds nothing. */
async function isReplaced({ api, pull, runAttempt }: Context): Promise<boolean> {
  if (!api || !pull || runAttempt !== '1') return false
  const current = await currentPull(api, pull).catch(() => undefined)
  return current !== undefined && current.head.sha !== pull.head.sha
}

/** As the author sees them: on the lines of the head, and with a word on where a fork's settings come from. */
async function forAuthor(
  { pull, repository }: Context,
  { decided, subject, settings }: Setup,
  found: Finding[],
): Promise<Finding[]> {
  if (!pull || !('comparison' in subject)) return found
  const { head, changedPaths } = subject.comparison
  const findings = isFork(pull) && changedPaths.includes(settings.file) ? withForkNotes(found) : found
  if (!findings.some(({ file }) => file) || !mergesHead(await repository.commit(decided.refs.headSha), pull))
    return findings
  return repository
    .commit(pull.head.sha)
    .then(async (commit) => moveFindingsToHead(findings, head, await repository.revision(commit)))
    .catch(() => findings)
}

async function outcomeFor(context: Context, setup: Setup): Promise<Outcome> {
  const { gate, refs } = setup.decided
  if (gate.error) return emptyOutcome(gate, refs, [gate.error])
  const isIgnored = gate.state === 'ignored'
  const reuse: Request['reuse'] = context.inputs.reuse && ((jobs, change) => decideReuse(context, setup, jobs, change))
  const request = await requestOf(context, setup)
  const outcome = await sweep(isIgnored ? { ...request, checks: 'errors' } : { ...request, reuse })
  const findings = await forAuthor(context, setup, outcome.findings)
  // A required check goes by its latest run, so an event that starts nothing must still fail on the change's errors.
  if (isIgnored) return emptyOutcome(gate, refs, findings.filter(isError))
  const planned = { ...outcome, findings: [...findings, ...setup.warnings] }
  if (gate.state !== 'open' || outcome.jobs.length === 0 || !(await isReplaced(context))) return planned
  const reason = "Held: a later push has replaced the pull request's head."
  return { ...planned, reason, gate: { ...gate, state: 'held', reason } }
}

async function planEvent(context: Context): Promise<PlanStep> {
  let refs = NO_REFS
  let setup: Setup | undefined
  try {
    setup = await setupFromEvent(context, (found) => {
      refs = found
    })
    const outcome = await outcomeFor(context, setup)
    const decided = {
      ...setup.decided,
      gate: { ...carried(outcome.gate, 'error'), reason: outcome.reason },
      reuse: outcome.reuse && pack(outcome.jobs, outcome.reuse),
    }
    const ticket = outcome.findings.some(isError) ? NO_TICKET : writeTicket({ decided, digest: digestOf(outcome.jobs) })
    return { outcome, ticket, setup }
  } catch (thrown) {
    return { outcome: emptyOutcome(setup?.decided.gate ?? OPEN, refs, asFindings(thrown)), ticket: NO_TICKET, setup }
  }
}

export async function planCommand(context: Context): Promise<Result> {
  const ignored = ignoredUnread(context.event)
  if (ignored) return idle(ignored)
  const planned = await planEvent(context)
  const { outcome, ticket } = planned
  const isQuiet = outcome.gate.state === 'ignored' && outcome.findings.length === 0
  const summary = isQuiet ? outcome.reason : summaryOf(outcome, context.event)
  return { ...resultOf(outcome, summary), ticket, comment: () => postComments(context, planned) }
}
