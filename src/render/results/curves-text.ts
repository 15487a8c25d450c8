// A comparison of benchmark results, as the `compare` command prints it in a terminal.

import { escapeInvisible } from '../../findings/text.js'
import type { Comparing, Curve, Verdict } from '../../results/curves.js'
import { alignTable, indent, type Paint, type Style } from '../terminal.js'
import { curveLabel, curveTotals, POINT_COLUMNS, pointCells, skippedLines, verdictText } from './curve-wording.js'

const VERDICT_STYLES: Record<Verdict, Style> = { slower: 'red', faster: 'green', same: 'dim', new: 'dim' }

function renderVerdictLine(curve: Curve, paint: Paint): string {
  return `- ${escapeInvisible(curveLabel(curve))}: ${paint(VERDICT_STYLES[curve.verdict], verdictText(curve))}`
}

function renderPointTable(curve: Curve, paint: Paint): string[] {
  const rows = curve.points.map((point) => pointCells(point).map((text) => ({ text })))
  return ['', paint('bold', escapeInvisible(curveLabel(curve))), ...alignTable(POINT_COLUMNS, rows, paint).map(indent)]
}

/** The totals, a verdict for each curve, the rows that were left out, and then each curve's points. */
export function renderCurvesText(comparison: Comparing, paint: Paint): string {
  return [
    paint('bold', curveTotals(comparison)),
    ...comparison.curves.map((curve) => renderVerdictLine(curve, paint)),
    ...skippedLines(comparison),
    ...comparison.curves.flatMap((curve) => renderPointTable(curve, paint)),
  ].join('\n')
}
