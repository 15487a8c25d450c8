// The plan as Markdown: the comment, the job summary and `plan --format markdown`.
import type { Event } from '../event/event.js'
import { type Finding, isError, sentence } from '../findings/finding.js'
import { clip, count, listed, say } from '../findings/text.js'
import { jobTotals } from '../outputs/reason.js'
import type { KeyReview, Review } from '../review/review.js'
import type { Outcome } from '../sweep.js'
import { distinct, groupBy } from '../values.js'
import { keyLine, keySection, SYMBOL_LEGEND } from './key-section.js'
import { cellCode, paragraphs, sizeOf, table } from './markdown.js'
import { headline, RUNNER_COLUMNS, riskCause, runnerRows, sharedNote } from './wording.js'

export interface Frame {
  /** The most bytes that the text may have. */
  limit: number
  /** Our words for where the rest is, should it not fit. */
  restIn: string
  event?: Event
}

/** For the notes that say what was left out. */
const NOTES_SIZE = 1000
const MOST_OWNERS = 10

/** Whether there is anything to tell a reviewer. */
export const hasNews = ({ jobs, review, findings }: Outcome): boolean =>
  jobs.length > 0 || findings.length > 0 || (review?.keys.length ?? 0) > 0

function findingLine(one: Finding): string {
  const place = one.file ? say`${`${one.file}:${one.line}`}, ` : ''
  return `- ${isError(one) ? '❌' : '⚠️'} ${sentence(one)} <sub>${place}${one.rule}</sub>`
}

/** Each rule once, with its count and as many of its keys as fit. */
function shortenedFindings(findings: Finding[], room: number): string {
  const byRule = (most: number) => (): string[] =>
    Array.from(groupBy(findings, ({ rule }) => rule).values(), ([first, ...others]) => {
      const where = distinct(others.map(({ key, file }) => say`${clip(key ?? file ?? 'this run', 100)}`))
      const rest =
        others.length > 0
          ? `\n  - and ${count(others.length, 'more finding')} of this rule${most > 0 ? `: ${listed(where, most)}` : ''}`
          : ''
      return most > 0 ? findingLine(first) + rest : `- ${first.rule}: ${count(others.length + 1, 'finding')}`
    })
  let text = ''
  for (const form of [byRule(Infinity), byRule(100), byRule(5), byRule(0)]) {
    text = form().join('\n')
    if (sizeOf(text) <= room) break
  }
  return text
}

function findingTotals(findings: Finding[]): string {
  const errors = findings.filter(isError).length
  const totals = [
    errors > 0 && count(errors, 'error'),
    findings.length > errors && count(findings.length - errors, 'warning'),
  ]
  return `**${listed(totals.filter((total) => total !== false)) || 'No warnings'}**`
}

function ownersText({ owners }: Review): string | false {
  const lines = owners.slice(0, MOST_OWNERS).map((one) => say`- ${one.owners} for ${one.paths}`)
  if (owners.length > MOST_OWNERS)
    lines.push(say`- and ${distinct(owners.slice(MOST_OWNERS).flatMap((one) => one.owners))}`)
  return lines.length > 0 && `**Whom to ask**\n\n${lines.join('\n')}`
}

function comparedText({ refs }: Outcome, event: Event | undefined): string | false {
  const { pull_request: pull, repository } = event?.payload ?? {}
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
    sections.length > 0 && SYMBOL_LEGEND,
    total > 0 && `The details of ${count(total, 'key')} do not fit here. They are in ${restIn}.`,
    brief.join('\n'),
  )
}

export function planMarkdown(outcome: Outcome, { limit, restIn, event }: Frame): string {
  const { review, findings, jobs, gate } = outcome
  const wouldRun = gate.state === 'held' && jobs.length > 0 ? ` Otherwise ${jobTotals(jobs)} would run.` : ''
  const runners = runnerRows(outcome).map(([runner = '', ...figures]) => [cellCode(clip(runner, 100)), ...figures])
  const top = paragraphs(
    `### Sweep plan: ${headline(outcome)}`,
    outcome.reason + wouldRun,
    runners.length > 0 && table(RUNNER_COLUMNS, runners, '--:'),
    review?.risk && `**${review.risk.level} risk**: ${riskCause(review.risk)}`,
    review && review.sharedFiles.length > 0 && sharedNote(review.sharedFiles),
    findingTotals(findings),
  )
  const compared = comparedText(outcome, event)
  const roomAfter = (...texts: (string | false | undefined)[]): number =>
    limit - NOTES_SIZE - sizeOf(paragraphs(...texts))
  const room = roomAfter(top, compared)
  const inFull = findings.map(findingLine).join('\n')
  const isShortened = findings.length > 0 && sizeOf(inFull) > room
  const found = isShortened ? shortenedFindings(findings, room) : inFull
  const owners = review && ownersText(review)
  const fixed = paragraphs(
    top,
    found,
    isShortened && `Findings are shortened to fit. They are in full in ${restIn}.`,
    roomAfter(top, compared, found, owners) > 0 && owners,
  )
  return paragraphs(fixed, keysText(review?.keys ?? [], roomAfter(fixed, compared), restIn), compared)
}
