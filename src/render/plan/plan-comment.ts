// The plan as Markdown, for the pull request comment, the job summary and `plan --format markdown`.
// To stay within a size limit it drops the keys' details first, and never the totals.

import { type Event, getEventPullRequest } from '../../event/event.js'
import { clip, count, say, shortenSha } from '../../findings/text.js'
import { isReused, listJobsToRun } from '../../matrix/listing.js'
import { normalizeLineEnds } from '../../project/source.js'
import { describeJobTotals } from '../../review/job-wording.js'
import type { KeyReview, Review } from '../../review/review.js'
import type { Outcome } from '../../sweep/outcome.js'
import { renderFindingList } from '../finding-list.js'
import {
  bulletList,
  countBytes,
  foldedSection,
  joinParagraphs,
  markdownTable,
  quoteForTableCell,
  renderFirstThatFits,
  type SizeLimit,
} from '../markdown.js'
import { describeCost, listRunnerRows, RUNNER_COLUMNS } from './cost-wording.js'
import {
  renderKeyLine,
  renderKeySection,
  renderSharedDescriptions,
  renderSharedFiles,
  renderSymbolLegend,
} from './key-section.js'
import { findLastPushText, renderLastPush } from './last-push-wording.js'
import { describePlanHeadline, listChangeLines } from './overview.js'
import { renderReuseNotes } from './reuse-notes.js'
import { describeOwners, describeRiskCause } from './risk-wording.js'

export interface PlanMarkdownOptions extends SizeLimit {
  /** The workflow event, from which the last line names the pull request's commit and base branch. */
  event?: Event
  /** The comment that this text replaces. */
  postedBody?: string
}

/** Kept free for the legend and for the notes that say what was left out. */
const RESERVED_BYTES = 1000
/** Each part that is not about one key may take this share of the size limit. */
const SHARED_SECTION_SHARE = 1 / 8
const MAX_RUNNER_NAME_LENGTH = 100
/** Even a folded section takes a line of the screen, so more sections than this go inside one outer fold. */
const MAX_TOP_LEVEL_SECTIONS = 3

/** Whether there is anything to tell a reviewer. */
export function hasAnythingToReport({ jobs, review, findings }: Outcome): boolean {
  return (
    jobs.length > 0 || findings.length > 0 || (review?.keys.length ?? 0) > 0 || (review?.sharedFiles.length ?? 0) > 0
  )
}

/** Only a push's event names the earlier head. So a label keeps the posted lines, if they are for this head and base. */
function renderOrKeepLastPush(outcome: Outcome, { limit, event, postedBody = '' }: PlanMarkdownOptions): string {
  const lastPush = outcome.review?.lastPush
  if (lastPush) return renderLastPush(lastPush, limit * SHARED_SECTION_SHARE)
  const body = normalizeLineEnds(postedBody).trim()
  const isForSameHead = body.endsWith(renderFooter(outcome, event))
  return (isForSameHead && findLastPushText(body)) || ''
}

/** The headline, the reason, a line for each key, the latest push, the cost, and what is reused. */
function renderSummary(outcome: Outcome, options: PlanMarkdownOptions): string {
  const running = listJobsToRun(outcome.jobs)
  const holdsJobs = outcome.gate.state === 'held' && running.length > 0
  const cost = describeCost(outcome)
  return joinParagraphs(
    `### Sweep plan: ${describePlanHeadline(outcome)}`,
    holdsJobs ? `${outcome.reason} Otherwise ${describeJobTotals(running)} would run.` : outcome.reason,
    bulletList(listChangeLines(outcome)),
    renderOrKeepLastPush(outcome, options),
    cost ? `**Cost**: ${cost}` : '',
    renderReuseNotes(outcome),
  )
}

function renderRiskAndOwners({ risk, owners: ownerships }: Review): string {
  const owners = describeOwners(ownerships)
  return joinParagraphs(risk && `**${risk.level} risk**: ${describeRiskCause(risk)}`, owners && `**Ask** ${owners}`)
}

/** The folded sections on what is about several keys: the changelog's texts, and the shared scripts. */
function renderSharedSections({ sharedDescriptions, sharedFiles }: Review, { limit, restIn }: SizeLimit): string {
  const fold = (title: string, render: () => string): string =>
    foldedSection(title, renderFirstThatFits(limit * SHARED_SECTION_SHARE, [render, () => `This is in ${restIn}.`]))
  return joinParagraphs(
    sharedDescriptions.length > 0 && fold('Changelog', () => renderSharedDescriptions(sharedDescriptions)),
    sharedFiles.length > 0 && fold('Shared scripts', () => renderSharedFiles(sharedFiles)),
  )
}

function renderRunnerTable(outcome: Outcome): string {
  const rows = listRunnerRows(outcome).map(([runner = '', ...figures]) => [
    quoteForTableCell(clip(runner, MAX_RUNNER_NAME_LENGTH)),
    ...figures,
  ])
  return rows.length > 0 ? foldedSection('Runners', markdownTable(RUNNER_COLUMNS, rows, '--:')) : ''
}

/** Gives each key a full section if that fits, or else one line. If not even the lines fit, the last are left out. */
function renderKeys(keys: KeyReview[], maxBytes: number, restIn: string): string {
  // Reserve a line for every key first, so that the sections of the first keys cannot crowd out the last.
  const keysWithLines = keys.map((key) => ({ key, line: renderKeyLine(key) }))
  let bytesLeft = maxBytes - countBytes(keysWithLines.map(({ line }) => line).join('\n'))

  const sections: string[] = []
  const lines: string[] = []
  for (const { key, line } of keysWithLines) {
    // A section is slow to build, so none is built once the room has run out.
    const section = bytesLeft > 0 ? renderKeySection(key) : undefined
    const extraBytes = section ? countBytes(`${section}\n\n`) - countBytes(line) : Infinity
    if (section && extraBytes <= bytesLeft) {
      sections.push(section)
      bytesLeft -= extraBytes
    } else {
      lines.push(line)
    }
  }
  while (bytesLeft < 0 && lines.length > 0) {
    const droppedLine = lines.pop()
    bytesLeft += countBytes(`${droppedLine}\n`)
  }

  const hasReusedJobs = keys.some(({ jobs }) => jobs.some(isReused))
  const shortenedCount = keys.length - sections.length
  return joinParagraphs(
    sections.join('\n\n'),
    sections.length > 0 ? renderSymbolLegend(hasReusedJobs) : '',
    shortenedCount > 0 ? `The details of ${count(shortenedCount, 'key')} do not fit here. They are in ${restIn}.` : '',
    lines.join('\n'),
  )
}

/** The last line, which says what was compared with what. */
function renderFooter({ refs }: Outcome, event: Event | undefined): string {
  const pull = event && getEventPullRequest(event)
  if (!pull) {
    if (refs.baseSha === '') return ''
    return say`<sub>Compares ${shortenSha(refs.headSha) || 'the work tree'} with ${shortenSha(refs.baseSha)}.</sub>`
  }
  const head = shortenSha(pull.head.sha)
  const defaultBranch = event.payload.repository?.default_branch
  if (defaultBranch && pull.base.ref !== defaultBranch) {
    return say`Stacked on ${pull.base.ref}: this plan for ${head} leaves out what that branch changes.`
  }
  return say`<sub>Planned for ${head}, against ${pull.base.ref}.</sub>`
}

/** Renders the whole plan. The findings, and after them the keys, get the room that the other parts leave. */
export function renderPlanMarkdown(outcome: Outcome, options: PlanMarkdownOptions): string {
  const { review } = outcome
  const summary = renderSummary(outcome, options)
  const riskAndOwners = review ? renderRiskAndOwners(review) : ''
  const sections = joinParagraphs(renderRunnerTable(outcome), review && renderSharedSections(review, options))
  const footer = renderFooter(outcome, options.event)
  const countBytesLeft = (...parts: string[]): number =>
    options.limit - RESERVED_BYTES - countBytes(joinParagraphs(...parts))

  const bytesForFindings = countBytesLeft(summary, riskAndOwners, sections, footer)
  const findings = renderFindingList(outcome.findings, bytesForFindings, options.restIn)
  const aboveKeys = joinParagraphs(summary, findings, riskAndOwners, sections)

  const keys = review?.keys ?? []
  const details = renderKeys(keys, countBytesLeft(aboveKeys, footer), options.restIn)
  const keysPart =
    keys.length > MAX_TOP_LEVEL_SECTIONS ? foldedSection(`All ${count(keys.length, 'key')}`, details) : details
  return joinParagraphs(aboveKeys, keysPart, footer)
}
