// The warnings about a run's results. A team that wants a gate raises them to errors in its settings.

import { type Finding, finding } from '../findings/finding.js'
import type { RuleLevels } from '../findings/raised.js'
import { count, say } from '../findings/text.js'
import { describeCurve } from '../keys/curve.js'
import { hasUsableRows, type ResultsComparison } from './comparison.js'
import { type CurveComparison, hasLoss } from './curves.js'
import type { EvalComparison } from './evals.js'
import type { ResultSet } from './files.js'
import { describeEvalSetup, describeEvidence, describeLostPoints, formatFigure, formatScore } from './wording.js'

const RESULT_RULES = ['slower-curve', 'lost-points', 'lower-score', 'unusable-results']

/** Whether the settings let bad results fail the visualizer's step. */
export const hasResultsGate = (levels: RuleLevels): boolean => RESULT_RULES.some((rule) => levels[rule] === 'error')

function reportSlowerCurve(curve: CurveComparison): Finding {
  const verdict = curve.verdict === 'mixed' ? 'partly slower' : 'slower'
  const message = `${say`The curve ${describeCurve(curve.curve)}`} is ${verdict} than the baseline: ${describeEvidence(curve)}.`
  return finding('slower-curve', {}, message, 'Run it again to rule out noise, or say why the loss is worth it.')
}

function reportLostPoints(curve: CurveComparison): Finding {
  const shortfalls = curve.shortfalls.map(
    ({ figure, runBest, baselineBest }) =>
      `its best ${figure} falls from ${formatFigure(baselineBest)} to ${formatFigure(runBest)}`,
  )
  const message = `${say`The curve ${describeCurve(curve.curve)}`} ${describeLostPoints(curve)}, so ${shortfalls.join(', and ')}.`
  const fix = say`Publishing replaces the whole curve. Run those points too, or use ${'append-only'} if you only add points.`
  return finding('lost-points', {}, message, fix)
}

function reportLowerScore({ run, baseline = run }: EvalComparison): Finding {
  const subject = say`The ${run.task} score of ${describeEvalSetup(run)}`
  const message = `${subject} is ${formatScore(run.score)}, which is below the published ${formatScore(baseline.score)} by more than noise.`
  return finding('lower-score', {}, message, "Check the server's answers before its speed is published.")
}

/** Reports each file that could not be read, or else `lack`, which says what the files that were read do not hold. */
function reportUnusableSet({ errors }: ResultSet, input: string, lack: string | undefined, fix: string): Finding[] {
  if (errors.length === 0) return lack ? [finding('unusable-results', {}, lack, fix)] : []
  return errors.map(({ file, line, message, fix: errorFix }) =>
    finding('unusable-results', { file, line }, message, `${errorFix} It is left out of the ${input}.`),
  )
}

function checkResults({ results }: ResultsComparison): Finding[] {
  const lack = hasUsableRows(results) ? undefined : 'The results hold no row that can be used.'
  const fix = say`Give the files that the jobs or their collectors wrote, such as ${'agg_bmk.json'}.`
  return reportUnusableSet(results, 'results', lack, fix)
}

/** The job of such a row may have passed, and no verdict covers the row, so nothing else would stop it. */
function reportFailedRows({ results }: ResultsComparison): Finding[] {
  return Array.from(results.failureReasons, (reason) => {
    const message = `The results have ${count(results.skipped.get(reason) ?? 0, 'row')} ${reason}, which no verdict covers.`
    return finding(
      'unusable-results',
      {},
      message,
      'Fix the cause, and run those points again before they are published.',
    )
  })
}

function checkBaseline({ baseline, curves, evals, baselineModels, hasEvalBaseline }: ResultsComparison): Finding[] {
  if (!baseline) return []
  let lack: string | undefined
  if (curves.length > 0 && baselineModels.size === 0) {
    lack = 'The baseline holds no benchmark row that can be used, so no curve was compared.'
  } else if (evals.length > 0 && !hasEvalBaseline) {
    lack = 'The baseline holds no eval row that can be used, so no score was compared.'
  }
  return reportUnusableSet(baseline, 'baseline', lack, 'Check how it is fetched, and the names of the models.')
}

/** At their default levels. */
export function listResultFindings(comparison: ResultsComparison): Finding[] {
  const { curves, evals } = comparison
  return [
    ...evals.filter(({ verdict }) => verdict === 'lower').map(reportLowerScore),
    ...curves.filter(hasLoss).map(reportSlowerCurve),
    ...curves.filter(({ shortfalls }) => shortfalls.length > 0).map(reportLostPoints),
    ...reportFailedRows(comparison),
    ...checkResults(comparison),
    ...checkBaseline(comparison),
  ]
}
