// A comparison of results as sections of Markdown, for the visualizer comment and `compare --format markdown`.
// Where room is short, charts go first, then tables, then lines. The totals always stay.

import { code, count } from '../../findings/text.js'
import { describeCurve } from '../../keys/curve.js'
import { hasUsableRows, type ResultsComparison } from '../../results/comparison.js'
import { type CurveComparison, type CurveVerdict, hasLoss, isBadNews } from '../../results/curves.js'
import type { EvalVerdict } from '../../results/evals.js'
import {
  countBytes,
  foldedSection,
  joinParagraphs,
  markdownTable,
  quoteAsHtmlCode,
  quoteForTableCell,
  renderAsManyAsFit,
  type SizeLimit,
} from '../markdown.js'
import { renderFoldedList, type Section } from '../section.js'
import { renderChart } from './chart.js'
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
  type TaskScores,
} from './comparison-wording.js'

const MARKS: Record<CurveVerdict | EvalVerdict, string> = {
  slower: '🔻',
  lower: '🔻',
  mixed: '🔶',
  faster: '🟢',
  higher: '🟢',
  same: '⚪',
  new: '🆕',
}
const MAX_OPEN_CURVES = 5
const MAX_OPEN_TASKS = 5
/** With more curves than this, their folded details go into one more fold. */
const MAX_SEPARATE_FOLDS = 3
const MAX_TABLE_ROWS = 200
/** Room for markup, and for the notes on what did not fit. */
const RESERVED_BYTES = 400
/** The share of the room that the evals may take from the curves. */
const EVALS_SHARE = 1 / 4

const bold = (words: string): string => `**${words}**`

function renderTable(header: string[], rows: string[][], maxBytes = Infinity): string {
  const quotedRows = rows
    .slice(0, MAX_TABLE_ROWS)
    .map(([name = '', ...figures]) => [quoteForTableCell(name), ...figures])
  const shownCount = renderAsManyAsFit(quotedRows, (cells) => `| ${cells.join(' | ')} |`, maxBytes).length
  const table = markdownTable(header, quotedRows.slice(0, shownCount), '--:')
  return joinParagraphs(table, shownCount < rows.length && `And ${count(rows.length - shownCount, 'more row')}.`)
}

function renderCurveLine(curve: CurveComparison, comparison: ResultsComparison): string {
  let mark = comparison.baselineModels.size > 0 ? MARKS[curve.verdict] : MARKS.same
  if (isBadNews(curve) && !hasLoss(curve)) mark = '⚠️'
  return `- ${mark} ${code(describeCurve(curve.curve))}: ${describeCurveVerdict(curve, comparison, bold)}`
}

function renderCurveDetails(curve: CurveComparison, hasChart: boolean, isOnlyCurve: boolean): string {
  const table = renderTable(POINT_COLUMNS, listPointRows(curve))
  // The open part describes the baseline of all curves together.
  const body = joinParagraphs(table, !isOnlyCurve && describeBaseline([curve]), hasChart && renderChart(curve))
  return foldedSection(quoteAsHtmlCode(describeCurve(curve.curve)), body)
}

function renderAllCurveDetails(curves: CurveComparison[], { limit, restIn }: SizeLimit): string {
  const isOnlyCurve = curves.length === 1
  let details = renderAsManyAsFit(curves, (curve) => renderCurveDetails(curve, true, isOnlyCurve), limit)
  const isComplete = details.length === curves.length
  if (!isComplete) {
    const hasChanged = ({ verdict }: CurveComparison): boolean => verdict !== 'same' && verdict !== 'new'
    details = renderAsManyAsFit(curves, (curve) => renderCurveDetails(curve, hasChanged(curve), isOnlyCurve), limit)
  }
  const text = joinParagraphs(...details)
  return joinParagraphs(
    details.length > MAX_SEPARATE_FOLDS ? foldedSection('Points and charts', text) : text,
    !isComplete && `Not all of this fits here. More is in ${restIn}.`,
  )
}

function renderCurveSection(comparison: ResultsComparison, { limit, restIn }: SizeLimit): Section {
  const { curves } = comparison
  const totals = `${bold(describeCurveTotals(comparison))} ${describeBaseline(curves)}`.trim()
  const roomForLines = limit - RESERVED_BYTES - countBytes(totals)
  const list = renderFoldedList(curves, (curve) => renderCurveLine(curve, comparison), 'curve', {
    maxOpenLines: MAX_OPEN_CURVES,
    maxBytes: roomForLines,
  })
  const details = renderAllCurveDetails(curves, { limit: roomForLines - countBytes(list.open + list.folded), restIn })
  return {
    open: joinParagraphs(totals, list.open),
    folded: joinParagraphs(list.folded, details),
    isBadNews: curves.some(isBadNews),
  }
}

function renderEvalSection(comparison: ResultsComparison, maxBytes: number): Section {
  const { evals, hasEvalBaseline } = comparison
  const renderTaskLine = (scores: TaskScores): string =>
    `- ${hasEvalBaseline ? MARKS[scores[0].verdict] : MARKS.same} ${describeTask(scores, comparison, bold)}`
  const room = maxBytes - RESERVED_BYTES
  const list = renderFoldedList(groupByTask(evals), renderTaskLine, 'task', {
    maxOpenLines: MAX_OPEN_TASKS,
    maxBytes: room,
  })
  const table = renderTable(EVAL_COLUMNS, evals.map(listEvalCells), room - countBytes(list.open + list.folded))
  return {
    open: joinParagraphs(bold(describeEvalTotals(comparison)), list.open),
    folded: joinParagraphs(list.folded, foldedSection('Eval scores', table)),
    isBadNews: evals.some(({ verdict }) => verdict === 'lower'),
  }
}

/** What could not be used. */
function renderNoteSection(comparison: ResultsComparison): Section {
  const { results, baseline } = comparison
  const notes = listSkippedNotes(comparison)
  const unreadCount = results.errors.length + (baseline?.errors.length ?? 0)
  if (unreadCount > 0) notes.push(`${count(unreadCount, 'file')} could not be read; the step's warnings say why.`)
  if (!hasUsableRows(results)) notes.unshift(bold('The results hold no row that can be used.'))
  return { open: notes.join(' '), folded: '', isBadNews: !hasUsableRows(results) }
}

const countSectionBytes = ({ open, folded }: Section): number => countBytes(open + folded)

/** The curves, the evals and the notes. Wrong answers are worse than slow ones, so a lower score goes first. */
export function renderComparisonSections(comparison: ResultsComparison, { limit, restIn }: SizeLimit): Section[] {
  const notes = renderNoteSection(comparison)
  const room = limit - countSectionBytes(notes)
  if (comparison.curves.length === 0) {
    return comparison.evals.length > 0 ? [renderEvalSection(comparison, room), notes] : [notes]
  }
  if (comparison.evals.length === 0) return [renderCurveSection(comparison, { limit: room, restIn }), notes]
  const evals = renderEvalSection(comparison, room * EVALS_SHARE)
  const curves = renderCurveSection(comparison, { limit: room - countSectionBytes(evals), restIn })
  return evals.isBadNews ? [evals, curves, notes] : [curves, evals, notes]
}
