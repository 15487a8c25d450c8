import type { Event } from '../event/event.js'
import { ignoredUnread, OPEN } from '../event/gate.js'
import { applyLevels, asFindings } from '../findings/finding.js'
import { MAX_COMMENT_SIZE, MAX_SUMMARY_SIZE } from '../limits.js'
import { planMarkdown } from '../report/plan-comment.js'
import { emptyOutcome, NO_REFS, type Outcome } from '../sweep.js'
import { readContext } from './context.js'
import { readInputs } from './inputs.js'
import { planEvent } from './plan.js'
import { postComments } from './plan-comments.js'
import { annotate, writeOutputs, writeSummary } from './runner.js'
import { visualize } from './visualizer.js'

// The summary keeps room for a comment that cannot be posted.
const summaryOf = (outcome: Outcome, event?: Event): string =>
  planMarkdown(outcome, { limit: MAX_SUMMARY_SIZE - MAX_COMMENT_SIZE, restIn: '`plan-file`', event })

async function report(outcome: Outcome, summary: string): Promise<void> {
  writeOutputs(outcome)
  annotate(outcome.findings)
  await writeSummary(summary)
}

async function run(): Promise<void> {
  const context = readContext(readInputs())
  const ignored = ignoredUnread(context.event)
  if (ignored) return report(emptyOutcome(ignored, NO_REFS, []), ignored.reason)
  if (context.inputs.command === 'visualizer') {
    const { outcome, summary } = await visualize(context)
    return report(outcome, summary)
  }
  const planned = await planEvent(context)
  const { outcome } = planned
  // Outputs come first, so that no comment can cost one.
  await report(outcome, outcome.gate.state === 'ignored' ? outcome.reason : summaryOf(outcome, context.event))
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
