// The plan as Markdown: the comment, the job summary and `plan --format markdown`.

import { type Event, pullRequestOf } from '../event/event.js'
import { clip, count, say } from '../findings/text.js'
import { isReused, toRun } from '../matrix/listing.js'
import type { KeyReview } from '../review/review.js'
import { jobTotals } from '../sweep/reason.js'
import type { Outcome } from '../sweep/sweep.js'
import { findingList } from './finding-list.js'
import { keyLine, keySection, symbolLegend } from './key-section.js'
import { bullets, cellCode, firstThatFits, folded, paragraphs, sizeOf, table } from './markdown.js'
import {
  changeLines,
  costText,
  headline,
  ownersText,
  pathLines,
  RUNNER_COLUMNS,
  riskCause,
  runnerRows,
} from './overview.js'
import { reuseNotes } from './reuse-notes.js'

export interface Frame {
  /** The most bytes that the text may have. */
  limit: number
  /** Our words for where the rest is, should it not fit. */
  restIn: string
  event?: Event
}

/** For the notes that say what was left out. */
const NOTES_SIZE = 1000
const MOST_FOLDS = 3

/** Whether there is anything to tell a reviewer. */
export const hasNews = ({ jobs, review, findings }: Outcome): boolean =>
  jobs.length > 0 || findings.length > 0 || (review?.keys.length ?? 0) > 0

function comparedText({ refs }: Outcome, event: Event | undefined): string | false {
  const [pull, repository] = [event && pullRequestOf(event), event?.payload.repository]
  if (!pull)
    return (
      refs.baseSha !== '' &&
      say`<sub>Compares ${refs.headSha.slice(0, 7) || 'the work tree'} with ${refs.baseSha.slice(0, 7)}.</sub>`
    )
  const isStacked = repository?.default_branch && pull.base.ref !== repository.default_branch
  return isStacked
    ? say`Stacked on ${pull.base.ref}: this plan for ${pull.head.sha.slice(0, 7)} leaves out what that branch changes.`
    : say`<sub>Planned for ${pull.head.sha.slice(0, 7)}, against ${pull.base.ref}.</sub>`
}

/** Sections while they fit, then one line a key, then a count. */
function keysText(keys: KeyReview[], room: number, restIn: string): string {
  const hasReused = keys.some(({ jobs }) => jobs.some(isReused))
  const lines = keys.map(keyLine)
  let left = room - sizeOf(lines.join('\n'))
  const sections: string[] = []
  const brief: string[] = []
  for (const [index, key] of keys.entries()) {
    const line = lines[index] as string
    const section = left > 0 ? keySection(key) : undefined
    const cost = section === undefined ? Infinity : sizeOf(section) + 2 - sizeOf(line)
    if (section && cost <= left) {
      sections.push(section)
      left -= cost
    } else brief.push(line)
  }
  const total = brief.length
  while (left < 0 && brief.length > 0) left += sizeOf(brief.pop() as string) + 1
  return paragraphs(
    sections.join('\n\n'),
    sections.length > 0 && symbolLegend(hasReused),
    total > 0 && `The details of ${count(total, 'key')} do not fit here. They are in ${restIn}.`,
    brief.join('\n'),
  )
}

export function planMarkdown(outcome: Outcome, { limit, restIn, event }: Frame): string {
  const { review, findings, jobs, gate } = outcome
  const wouldRun =
    gate.state === 'held' && toRun(jobs).length > 0 ? ` Otherwise ${jobTotals(toRun(jobs))} would run.` : ''
  const [cost, owners] = [costText(outcome), review && ownersText(review.owners)]
  const top = paragraphs(
    `### Sweep plan: ${headline(outcome)}`,
    outcome.reason + wouldRun,
    bullets(changeLines(outcome)),
    cost && `**Cost**: ${cost}`,
    reuseNotes(outcome).join(' '),
  )
  const runners = runnerRows(outcome).map(([runner = '', ...figures]) => [cellCode(clip(runner, 100)), ...figures])
  const paths = review ? pathLines(review) : []
  const below = paragraphs(
    review?.risk && `**${review.risk.level} risk**: ${riskCause(review.risk)}`,
    owners && `**Ask** ${owners}`,
    paths.length > 0 &&
      folded('Paths', firstThatFits(limit / 8, [() => bullets(paths), () => `They are in ${restIn}.`])),
    runners.length > 0 && folded('Runners', table(RUNNER_COLUMNS, runners, '--:')),
  )
  const compared = comparedText(outcome, event)
  const roomAfter = (...texts: (string | false)[]): number =>
    limit - NOTES_SIZE - sizeOf(paragraphs(...texts, compared))
  const fixed = paragraphs(top, findingList(findings, roomAfter(top, below), restIn), below)
  const keys = review?.keys ?? []
  const details = keysText(keys, roomAfter(fixed), restIn)
  // Even folded, each key takes a line of the screen.
  return paragraphs(
    fixed,
    keys.length > MOST_FOLDS ? folded(`All ${count(keys.length, 'key')}`, details) : details,
    compared,
  )
}
