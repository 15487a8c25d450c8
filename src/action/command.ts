import type { Event } from '../event/event.js'
import type { Decision } from '../event/gate.js'
import type { Finding } from '../findings/finding.js'
import { MAX_COMMENT_SIZE, MAX_SUMMARY_SIZE } from '../limits.js'
import { planMarkdown } from '../render/plan-comment.js'
import { emptyOutcome, NO_REFS, type Outcome } from '../sweep/sweep.js'
import type { Context } from './context.js'

/** The warnings, and the text that could not be posted and is not in the summary yet. */
export interface Posted {
  warnings: Finding[]
  unposted?: string
}

/** What a command hands to the runner. */
export interface Result {
  reason: string
  findings: Finding[]
  summary: string
  /** Without one, the job outputs are empty. */
  outcome?: Outcome
  ticket?: string
  /** Runs once the outputs are written, so that no comment can cost one. */
  comment?(): Promise<Posted>
}

export type Command = (context: Context) => Promise<Result>

export const idle = (gate: Decision): Result => resultOf(emptyOutcome(gate, NO_REFS, []), gate.reason)

// The summary keeps room for a comment that cannot be posted.
export const summaryOf = (outcome: Outcome, event?: Event): string =>
  planMarkdown(outcome, { limit: MAX_SUMMARY_SIZE - MAX_COMMENT_SIZE, restIn: '`plan-file`', event })

export function resultOf(outcome: Outcome, summary = summaryOf(outcome)): Result {
  return { reason: outcome.reason, findings: outcome.findings, summary, outcome }
}
