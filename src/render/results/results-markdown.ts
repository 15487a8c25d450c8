// A run's jobs and curves as Markdown. Each shrinks by steps, and keeps its totals.

import { code, count } from '../../findings/text.js'
import type { Comparing, Curve, Verdict } from '../../results/curves.js'
import {
  countBytes,
  foldedSection,
  joinParagraphs,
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
