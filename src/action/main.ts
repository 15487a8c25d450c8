import type { Event } from '../event/event.js'
import { ignoredUnread, OPEN } from '../event/gate.js'
import { applyLevels, asFindings, isError } from '../findings/finding.js'
import { MAX_COMMENT_SIZE, MAX_SUMMARY_SIZE } from '../limits.js'
import { writeTicket } from '../outputs/ticket.js'
import { planMarkdown } from '../report/plan-comment.js'
import { emptyOutcome, NO_REFS, type Outcome } from '../sweep.js'
import { readContext } from './context.js'
import { readInputs } from './inputs.js'
import { NO_TICKET, planEvent } from './plan.js'
import { postComments } from './plan-comments.js'
import { annotate, writeOutputs, writeSummary } from './runner.js'
import { runShard } from './shard.js'
import { visualize } from './visualizer.js'

// The summary keeps room for a comment that cannot be posted.
const summaryOf = (outcome: Outcome, event?: Event): string =>
  planMarkdown(outcome, { limit: MAX_SUMMARY_SIZE - MAX_COMMENT_SIZE, restIn: '`plan-file`', event })

async function report(outcome: Outcome, summary: string, ticket = NO_TICKET): Promise<void> {
  writeOutputs(outcome, ticket)
  annotate(outcome.findings)
  await writeSummary(summary)
}

async function run(): Promise<void> {
  const context = readContext(readInputs())
  const { command, shard, ticket } = context.inputs
  if (command === 'plan' && shard !== undefined) {
    const outcome = await runShard(context, shard)
    return report(
      outcome,
      outcome.findings.some(isError) ? summaryOf(outcome) : outcome.reason,
      ticket && writeTicket(ticket),
    )
  }
  const ignored = ticket ? undefined : ignoredUnread(context.event)
  if (ignored) return report(emptyOutcome(ignored, NO_REFS, []), ignored.reason)
  if (command === 'visualizer') {
    const { outcome, summary } = await visualize(context)
    return report(outcome, summary)
  }
  const planned = await planEvent(context)
  const { outcome } = planned
  // Outputs come first, so that no comment can cost one.
  const isQuiet = outcome.gate.state === 'ignored' && outcome.findings.length === 0
  await report(outcome, isQuiet ? outcome.reason : summaryOf(outcome, context.event), planned.ticket)
  const { warnings, unposted } = await postComments(context, planned)
  annotate(applyLevels(warnings, {}))
  if (unposted) await writeSummary(unposted.slice(0, MAX_COMMENT_SIZE / 4))
}

run()
  .catch((thrown) => {
    const outcome = emptyOutcome(OPEN, NO_REFS, asFindings(thrown))
    return report(outcome, summaryOf(outcome))
  })
  .catch((thrown) => annotate(asFindings(thrown)))
