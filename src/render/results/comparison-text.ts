// A comparison of results, as the `compare` command prints it in a terminal.

import { escapeInvisible } from '../../findings/text.js'
import { describeCurve } from '../../keys/curve.js'
import type { ResultsComparison } from '../../results/comparison.js'
import { type CurveComparison, isBadNews } from '../../results/curves.js'
import { alignTable, indent, type Paint, type Style } from '../terminal.js'
import {
  describeBaseline,
  describeCurveTotals,
  describeCurveVerdict,
  describeEvalTotals,
  describeTask,
  EVAL_COLUMNS,
  groupByTask,
  listEvalCells,
  listPointRows,
  listSkippedNotes,
  POINT_COLUMNS,
} from './comparison-wording.js'

const nameCurve = ({ curve }: CurveComparison): string => escapeInvisible(describeCurve(curve))

function chooseStyle(isBad: boolean, isGood: boolean): Style {
  if (isBad) return 'red'
  return isGood ? 'green' : 'dim'
}

function renderCurveLines(comparison: ResultsComparison, paint: Paint): string[] {
  if (comparison.curves.length === 0) return []
  const lines = comparison.curves.map((curve) => {
    const style = chooseStyle(isBadNews(curve), curve.verdict === 'faster')
    return `- ${nameCurve(curve)}: ${describeCurveVerdict(curve, comparison, (words) => paint(style, words))}`
  })
  return [paint('bold', describeCurveTotals(comparison)), ...lines, describeBaseline(comparison.curves)].filter(Boolean)
}

function renderEvalLines(comparison: ResultsComparison, paint: Paint): string[] {
  if (comparison.evals.length === 0) return []
  const lines = groupByTask(comparison.evals).map((scores) => {
    const style = chooseStyle(scores[0].verdict === 'lower', scores[0].verdict === 'higher')
    return `- ${describeTask(scores, comparison, (words) => paint(style, words))}`
  })
  return [paint('bold', describeEvalTotals(comparison)), ...lines]
}

function renderTable(title: string, header: string[], rows: string[][], paint: Paint): string[] {
  if (rows.length === 0) return []
  const cells = rows.map((row) => row.map((text) => ({ text: escapeInvisible(text) })))
  return ['', paint('bold', title), ...alignTable(header, cells, paint).map(indent)]
}

/** The verdicts and the rows that were left out, and then each curve's points and the eval scores. */
export function renderComparisonText(comparison: ResultsComparison, paint: Paint): string {
  return [
    ...renderCurveLines(comparison, paint),
    ...renderEvalLines(comparison, paint),
    ...listSkippedNotes(comparison),
    ...comparison.curves.flatMap((curve) => renderTable(nameCurve(curve), POINT_COLUMNS, listPointRows(curve), paint)),
    ...renderTable('Eval scores', EVAL_COLUMNS, comparison.evals.map(listEvalCells), paint),
  ].join('\n')
}
