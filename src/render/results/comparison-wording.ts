// The sentences and table cells about a run's results that the Markdown and the terminal text share.
// Sentences are safe as they are. The first cell of a table's row holds a result file's words, and must be quoted.

import { clip, count, formatNumber, joinWithAnd, say } from '../../findings/text.js'
import type { ResultsComparison } from '../../results/comparison.js'
import { CURVE_VERDICTS, type CurveComparison } from '../../results/curves.js'
import { EVAL_VERDICTS, type EvalComparison } from '../../results/evals.js'
import type { ResultSet } from '../../results/files.js'
import type { Measurement } from '../../results/rows.js'
import {
  describeEvalSetup,
  describeEvidence,
  describeLostPoints,
  formatChange,
  formatFigure,
  formatScore,
} from '../../results/wording.js'
import { distinct, groupBy, highest, lowest, sum } from '../../values.js'

const MAX_REASONS = 3
const MAX_IMAGES = 2
const MAX_TASK_LENGTH = 40

/** Such as "1 slower and 2 same". */
function countVerdicts<Verdict>(items: { verdict: Verdict }[], order: readonly Verdict[]): string {
  const byVerdict = groupBy(items, ({ verdict }) => verdict)
  const present = order.filter((verdict) => byVerdict.has(verdict))
  return joinWithAnd(present.map((verdict) => `${formatNumber(byVerdict.get(verdict)?.length ?? 0)} ${verdict}`))
}

export function describeCurveTotals({ curves, baselineModels }: ResultsComparison): string {
  const total = count(curves.length, 'curve')
  if (baselineModels.size === 0) return `${total}, with no baseline to compare with.`
  const narrowed = curves.filter(({ lostPoints }) => lostPoints.length > 0).length
  const lacking = narrowed > 0 ? `; ${count(narrowed, 'lacks', 'lack')} published points` : ''
  return `${total}: ${countVerdicts(curves, CURVE_VERDICTS)}${lacking}.`
}

/** What follows a curve's name. `emphasize` marks the verdict, and the loss of points. */
export function describeCurveVerdict(
  curve: CurveComparison,
  { baselineModels }: ResultsComparison,
  emphasize: (words: string) => string,
): string {
  const evidence = describeEvidence(curve)
  if (baselineModels.size === 0) return evidence
  const clauses = [`${emphasize(curve.verdict)}, ${evidence}`]
  if (curve.lostPoints.length > 0) clauses.push(emphasize(describeLostPoints(curve)))
  // The model may be new, but just as well its baseline could not be fetched.
  if (!baselineModels.has(curve.curve.model)) clauses.push('the baseline lacks this model')
  return clauses.join('; ')
}

const formatDate = (milliseconds: number): string => new Date(milliseconds).toISOString().replace(/T.*/, '')

/** When the curves' baseline was published, and with which images. Empty if its rows say neither. */
export function describeBaseline(curves: CurveComparison[]): string {
  const rows = curves.flatMap(({ baselinePoints }) => baselinePoints)
  const dates = rows.map(({ date }) => date).filter(Boolean)
  const images = distinct(rows.flatMap(({ image }) => image ?? []))
  const facts: string[] = []
  if (dates.length > 0) facts.push(`is from ${distinct([lowest(dates), highest(dates)].map(formatDate)).join(' to ')}`)
  if (images.length > 0) {
    const quoted = images.map((image) => say`${image}`)
    facts.push(`ran on ${joinWithAnd(quoted, MAX_IMAGES)}`)
  }
  return facts.length > 0 ? `The baseline ${facts.join(', and ')}.` : ''
}

export function describeEvalTotals({ evals, hasEvalBaseline }: ResultsComparison): string {
  const total = count(evals.length, 'eval score')
  return hasEvalBaseline
    ? `${total}: ${countVerdicts(evals, EVAL_VERDICTS)}.`
    : `${total}, with no baseline to compare with.`
}

/** The scores of one task, the worst first. */
export type TaskScores = [EvalComparison, ...EvalComparison[]]

/** The task with the worst news comes first. */
export const groupByTask = (evals: EvalComparison[]): TaskScores[] => [
  ...groupBy(evals, ({ run }) => run.task).values(),
]

/** A task's name and verdicts, with its first score beside the published one. */
export function describeTask(
  scores: TaskScores,
  { hasEvalBaseline }: ResultsComparison,
  emphasize: (words: string) => string,
): string {
  const [{ run, baseline, verdict }] = scores
  const task = say`${clip(run.task, MAX_TASK_LENGTH)}`
  const published = baseline ? ` against ${formatScore(baseline.score)}` : ''
  const score = `${formatScore(run.score)}${published} for ${say`${describeEvalSetup(run)}`}`
  if (scores.length === 1) return hasEvalBaseline ? `${task}: ${emphasize(verdict)}, ${score}` : `${task}: ${score}`
  const summary = hasEvalBaseline ? emphasize(countVerdicts(scores, EVAL_VERDICTS)) : count(scores.length, 'score')
  return `${task}: ${summary}, such as ${score}`
}

function describeSkippedRows({ skipped }: ResultSet, side: string): string[] {
  if (skipped.size === 0) return []
  const commonestFirst = [...skipped].sort(([, a], [, b]) => b - a)
  const reasons = commonestFirst.slice(0, MAX_REASONS).map(([reason, rowCount]) => {
    // With one reason, the total has already given the number.
    if (skipped.size === 1) return `${rowCount === 1 ? 'a row' : 'rows'} ${reason}`
    return `${formatNumber(rowCount)} ${reason}`
  })
  if (skipped.size > MAX_REASONS) reasons.push('and others')
  return [`Left out ${count(sum([...skipped.values()]), 'row')} of the ${side}: ${reasons.join('; ')}.`]
}

/** A sentence for each side that has rows which could not be used. */
export function listSkippedNotes({ results, baseline }: ResultsComparison): string[] {
  return [...describeSkippedRows(results, 'results'), ...(baseline ? describeSkippedRows(baseline, 'baseline') : [])]
}

export const POINT_COLUMNS = [
  'Point',
  'Tokens/s per GPU',
  'Baseline',
  'Change',
  'Tokens/s per user',
  'Baseline',
  'Change',
]

function listFigureCells(run: number | undefined, baseline: number | undefined): string[] {
  if (run === undefined) return ['missing', formatFigure(baseline ?? 0), '']
  if (baseline === undefined) return [formatFigure(run), '', '']
  return [formatFigure(run), formatFigure(baseline), formatChange(run / baseline)]
}

function listPointCells(point: Measurement, run?: Measurement, baseline?: Measurement): string[] {
  return [
    `${point.topology} c${point.conc}`,
    ...listFigureCells(run?.throughput, baseline?.throughput),
    ...listFigureCells(run?.interactivity, baseline?.interactivity),
  ]
}

/** The run's points, and then the published ones that it lacks. */
export function listPointRows({ points, lostPoints }: CurveComparison): string[][] {
  return [
    ...points.map(({ run, baseline }) => listPointCells(run, run, baseline)),
    ...lostPoints.map((lost) => listPointCells(lost, undefined, lost)),
  ]
}

export const EVAL_COLUMNS = ['Eval', 'Score', 'Baseline', 'Published', 'Verdict']

export function listEvalCells({ run, baseline, verdict }: EvalComparison): string[] {
  const name = `${clip(run.task, MAX_TASK_LENGTH)} ${describeEvalSetup(run)}`
  const score = `${formatScore(run.score)} ± ${formatScore(run.standardError)}`
  if (!baseline) return [name, score, '', '', '']
  const baselineScore = `${formatScore(baseline.score)} ± ${formatScore(baseline.standardError)}`
  return [name, score, baselineScore, baseline.date ? formatDate(baseline.date) : '', verdict]
}
