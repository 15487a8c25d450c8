// `command: plan`, the planning call: works out the jobs for an event, and writes the ticket for later calls.

import { isTestMergeOfHead } from '../event/commits.js'
import { isFork } from '../event/event.js'
import { ignoreByEventAlone, OPEN_GATE } from '../event/gate.js'
import { hasNewerHead } from '../event/newer-events.js'
import { asFindings, type Finding, isError } from '../findings/finding.js'
import { fetchCurrentPull } from '../github/pull.js'
import { packReuse } from '../reuse/packed.js'
import { listAllowedModes } from '../reuse/target.js'
import { emptyOutcome, NO_REFS, type Outcome } from '../sweep/outcome.js'
import type { ReviewReads } from '../sweep/review-stage.js'
import { sweep } from '../sweep/sweep.js'
import { hashJobs, NO_TICKET, writeTicket } from '../sweep/ticket.js'
import { type CommandResult, renderPlanSummary, resultForIgnoredEvent, resultFromOutcome } from './command.js'
import type { Context } from './context.js'
import { moveFindingsToHead } from './head-lines.js'
import { postPlanComments } from './plan-comments.js'
import { prefetchComments } from './posting.js'
import { createReuseRequest } from './reuse-request.js'
import { startReviewReads } from './review-reads.js'
import { addForkNote, buildSweepRequest, type RunInputs, readInputsFromEvent } from './run-inputs.js'

/**
 * Whether a later push has replaced the head. That push has a run of its own, so this one should start no jobs.
 * Never hold a manual re-run. If the API call fails, do not hold.
 */
async function isHeadReplaced({ api, event, pull, runAttempt }: Context): Promise<boolean> {
  if (!api || !pull || runAttempt !== '1') return false
  const current = await fetchCurrentPull(api, pull).catch(() => undefined)
  return current !== undefined && hasNewerHead(event, pull, current)
}

/** Puts findings on the lines of the pull request's head, and tells a fork where its settings are read from. */
async function adaptForAuthor(context: Context, runInputs: RunInputs, found: Finding[]): Promise<Finding[]> {
  const { pull, repository } = context
  const { payload, subject, settings } = runInputs
  if (!pull || !('comparison' in subject)) return found
  const { head: merge, changedPaths } = subject.comparison
  const findings = isFork(pull) && changedPaths.includes(settings.file) ? addForkNote(found) : found
  if (!findings.some(({ file }) => file)) return findings
  if (!isTestMergeOfHead(await repository.requireCommit(payload.refs.headSha), pull)) return findings
  try {
    return await moveFindingsToHead(
      findings,
      merge,
      await repository.openRevision(await repository.requireCommit(pull.head.sha)),
    )
  } catch {
    // A line number that is a little off is better than no finding.
    return findings
  }
}

async function planRun(context: Context, runInputs: RunInputs, reviewReads: ReviewReads): Promise<Outcome> {
  const { gate, refs } = runInputs.payload
  if (gate.error) return emptyOutcome(gate, refs, [gate.error])
  const request = await buildSweepRequest(context, runInputs)

  if (gate.state === 'ignored') {
    // Only the latest run of a required check counts. So fail on errors here too, or an unrelated label would hide them.
    const { findings } = await sweep({ ...request, checks: 'errors' })
    return emptyOutcome(gate, refs, await adaptForAuthor(context, runInputs, findings.filter(isError)))
  }

  const reuseModes =
    gate.state === 'open' ? listAllowedModes(context.event, context.runAttempt, runInputs.settings.labels) : []
  const sweepOutcome = await sweep({
    ...request,
    reviewReads,
    reuse: createReuseRequest(context, runInputs.payload, reuseModes),
  })
  const findings = await adaptForAuthor(context, runInputs, sweepOutcome.findings)
  const outcome = { ...sweepOutcome, findings: [...findings, ...runInputs.warnings] }
  if (context.inputs.comments.includes('plan') && !context.api?.stopped) prefetchComments(context)
  if (gate.state === 'open' && outcome.jobs.length > 0 && (await isHeadReplaced(context))) {
    const reason = "Held: a later push has replaced the pull request's head."
    return { ...outcome, reason, gate: { ...gate, state: 'held', reason } }
  }
  return outcome
}

function issueTicket({ payload }: RunInputs, outcome: Outcome): string {
  if (outcome.findings.some(isError)) return NO_TICKET
  const gate = { ...outcome.gate, reason: outcome.reason }
  const reuse = outcome.reuse && packReuse(outcome.jobs, outcome.reuse)
  const isAppendOnly = outcome.metadata.entries.some((entry) => entry['append-only'])
  return writeTicket({ payload: { ...payload, gate, reuse, isAppendOnly }, digest: hashJobs(outcome.jobs) })
}

/** The ticket for an event that is ignored before any file is read. */
function issueTicketForIgnoredEvent({ inputs }: Context): string {
  const { select, baseRef, headRef, generate, settings, reuse, trimConc, allEvals, evalsOnly } = inputs
  const originalInputs = { select, baseRef, headRef, generate, settings, reuse, trimConc, allEvals, evalsOnly }
  return writeTicket({ originalInputs, digest: hashJobs([]) })
}

export async function planCommand(context: Context): Promise<CommandResult> {
  const ignored = ignoreByEventAlone(context.event)
  if (ignored) return { ...resultForIgnoredEvent(ignored), ticket: issueTicketForIgnoredEvent(context) }

  const reviewReads = startReviewReads(context)
  // Whatever is known when a failure happens is kept, since the outputs and the plan comment still use it.
  let refs = NO_REFS
  let runInputs: RunInputs | undefined
  let outcome: Outcome
  let ticket = NO_TICKET
  try {
    runInputs = await readInputsFromEvent(context, (found) => {
      refs = found
    })
    outcome = await planRun(context, runInputs, reviewReads)
    ticket = issueTicket(runInputs, outcome)
  } catch (thrown) {
    outcome = emptyOutcome(runInputs?.payload.gate ?? OPEN_GATE, refs, asFindings(thrown))
  }

  const hasNothingToSay = outcome.gate.state === 'ignored' && outcome.findings.length === 0
  const summary = hasNothingToSay ? outcome.reason : renderPlanSummary(outcome, context.event)
  return {
    ...resultFromOutcome(outcome, summary),
    ticket,
    postComments: () => postPlanComments(context, outcome, runInputs),
  }
}
