// A run's jobs and curves as Markdown. Each shrinks by steps, and keeps its totals.

import { code, count, formatNumber, joinWithAnd, say } from '../../findings/text.js'
import type { Comparing, Curve, Verdict } from '../../results/curves.js'
import type { End, Ended } from '../../results/ends.js'
import { ENDS } from '../../results/ends.js'
import { groupBy, sum } from '../../values.js'
import { formatGpuHours } from '../gpu-hours.js'
import {
  countBytes,
  foldedSection,
  joinParagraphs,
  markdownLink,
  markdownTable,
  quoteAsHtmlCode,
  renderAsManyAsFit,
} from '../markdown.js'
import { chartOf } from './chart.js'
import { curveLabel, curveTotals, POINT_COLUMNS, pointCells, skippedLines, verdictText } from './curve-wording.js'

const MARKS: Record<Verdict, string> = { slower: '🔻', faster: '🟢', same: '⚪', new: '🆕' }
const MOST_OPEN = 10
const MOST_POINTS = 200
const NOTES_SIZE = 300

const curveLine = (curve: Curve): string =>
  `- ${MARKS[curve.verdict]} ${code(curveLabel(curve))}: ${verdictText(curve)}`

function curveSection(curve: Curve, hasChart: boolean): string {
  const rest = curve.points.length - MOST_POINTS
  const points = markdownTable(POINT_COLUMNS, curve.points.slice(0, MOST_POINTS).map(pointCells), '--:')
  return foldedSection(
    quoteAsHtmlCode(curveLabel(curve)),
    joinParagraphs(points, rest > 0 && `And ${count(rest, 'more point')}.`, hasChart && chartOf(curve)),
  )
}

/** Charts go first, then the points of the last curves, then their lines. */
export function curvesMarkdown(comparing: Comparing, room: number, restIn: string): string {
  const { curves } = comparing
  const unread =
    comparing.unreadFiles > 0
      ? [`${count(comparing.unreadFiles, 'file')} could not be read; the step's warnings say why.`]
      : []
  const [totals, skipped] = [`**${curveTotals(comparing)}**`, [...skippedLines(comparing), ...unread].join(' ')]
  const lines = renderAsManyAsFit(curves, curveLine, room - NOTES_SIZE - countBytes(totals + skipped))
  const [open, more] = [lines.slice(0, MOST_OPEN), lines.slice(MOST_OPEN)]
  const top = joinParagraphs(
    totals,
    open.join('\n'),
    more.length > 0 && foldedSection(count(more.length, 'more curve'), more.join('\n')),
    skipped,
  )
  const left = room - NOTES_SIZE - countBytes(top)
  const charted = renderAsManyAsFit(curves, (curve) => curveSection(curve, true), left)
  const isWhole = charted.length === curves.length
  // Where not all fit, the curves that changed keep their charts.
  const sections = isWhole
    ? charted
    : renderAsManyAsFit(curves, (curve) => curveSection(curve, ['slower', 'faster'].includes(curve.verdict)), left)
  const details =
    sections.length > 3 ? foldedSection('Points and charts', sections.join('\n\n')) : sections.join('\n\n')
  return joinParagraphs(top, details, !isWhole && `Not all of this fits here. More is in ${restIn}.`)
}

const endCounts = (ends: Ended[]): [End, number][] =>
  ENDS.map((end): [End, number] => [end, ends.filter((one) => one.end === end).length]).filter(([, jobs]) => jobs > 0)

const endsText = (ends: Ended[]): string =>
  joinWithAnd(endCounts(ends).map(([end, jobs]) => `${formatNumber(jobs)} ${end}`))

const troubleIn = (ends: Ended[]): number =>
  ends.some(({ end }) => end === 'failed') ? 2 : Number(ends.some(({ end }) => end !== 'passed' && end !== 'reused'))

function keyOutcome([key, own]: [string, Ended[]]): string {
  const failed = own
    .filter(({ end }) => end === 'failed')
    .map(({ job, url = '' }) => markdownLink(code(job.name.replace(`${key} `, '')), url))
  const links = failed.length > 0 ? `. Failed: ${joinWithAnd(failed, MOST_OPEN)}` : ''
  return `- ${['✅', '⚠️', '❌'][troubleIn(own)]} ${key ? say`${key}` : 'No key'}: ${endsText(own)}${links}`
}

export function endsMarkdown(ends: Ended[], savedGpuHours: number, room: number): string {
  const spent = sum(ends.map((one) => one.gpuHours))
  const saved = savedGpuHours > 0 ? `, and reuse saved ${formatGpuHours(savedGpuHours)}` : ''
  const totals = `**${count(ends.length, 'job')}: ${endsText(ends)}.** This run took ${formatGpuHours(spent)}${saved}.`
  const keys = [...groupBy(ends, ({ job }) => job.key)].sort(([, a], [, b]) => troubleIn(b) - troubleIn(a))
  const lines = renderAsManyAsFit(keys, keyOutcome, room - NOTES_SIZE)
  const more = joinParagraphs(
    lines.slice(MOST_OPEN).join('\n'),
    lines.length < keys.length && `${count(keys.length - lines.length, 'key')} did not fit.`,
  )
  return joinParagraphs(
    totals,
    lines.slice(0, MOST_OPEN).join('\n'),
    more && foldedSection(count(keys.length - Math.min(MOST_OPEN, lines.length), 'more key'), more),
  )
}
