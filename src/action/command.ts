// The shape of a command of the action: a function from a context to a result. `main.ts` lists the commands.

import type { Event } from '../event/event.js'
import type { GateDecision } from '../event/gate.js'
import type { Finding } from '../findings/finding.js'
import { MAX_COMMENT_SIZE, MAX_SUMMARY_SIZE } from '../limits.js'
import { renderPlanMarkdown } from '../render/plan/plan-comment.js'
import { emptyOutcome, NO_REFS, type Outcome } from '../sweep/outcome.js'
import type { Context } from './context.js'

export interface PostingResult {
  /** Why a comment could not be posted. */
  warnings: Finding[]
  /** The text of such a comment, if the job summary does not have it already. */
  unposted?: string
}

/** What a command hands to the runner. */
export interface CommandResult {
  /** The output `reason`, and the step's line in the log. */
  reason: string
  /** These become annotations. An error among them fails the step. */
  findings: Finding[]
  /** Markdown for the job summary. */
  summary: string
  /** The plan behind the job outputs. Without one, they are empty. */
  outcome?: Outcome
  ticket?: string
  /** Called after the outputs are written, so that a failure to post cannot cost the workflow its jobs. */
  postComments?(): Promise<PostingResult>
}

export type Command = (context: Context) => Promise<CommandResult>

/** A job summary keeps room for a comment that cannot be posted. */
export const MAX_COMMAND_SUMMARY_SIZE = MAX_SUMMARY_SIZE - MAX_COMMENT_SIZE

export function renderPlanSummary(outcome: Outcome, event?: Event): string {
  return renderPlanMarkdown(outcome, { limit: MAX_COMMAND_SUMMARY_SIZE, restIn: '`plan-file`', event })
}

export function resultFromOutcome(outcome: Outcome, summary = renderPlanSummary(outcome)): CommandResult {
  return { reason: outcome.reason, findings: outcome.findings, summary, outcome }
}

export function resultForIgnoredEvent(gate: GateDecision): CommandResult {
  return resultFromOutcome(emptyOutcome(gate, NO_REFS, []), gate.reason)
}
