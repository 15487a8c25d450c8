// Figures and verdicts in words, for the findings, the visualizer comment and `compare`.

import { count, formatNumber } from '../findings/text.js'
import { describeCurve } from '../keys/curve.js'
import type { CurveComparison } from './curves.js'
import type { EvalScore } from './rows.js'

/** A throughput or an interactivity, such as "1,234" or "56.7". */
export function formatFigure(value: number): string {
  return value >= 100 ? formatNumber(Math.round(value)) : String(Number(value.toPrecision(3)))
}

/** A ratio as a change: 1.12 is "+12%", and 0.975 is "-2.5%". */
export function formatChange(ratio: number): string {
  const percent = Math.abs(ratio - 1) * 100
  const digits = percent < 9.95 ? percent.toFixed(1) : formatNumber(Math.round(percent))
  if (digits === '0.0') return '0.0%'
  return `${ratio < 1 ? '-' : '+'}${digits}%`
}

export const formatScore = (score: number): string => score.toFixed(3)

/** What was evaluated, such as `dsr1 h200 sglang fp8 c64`. The words are a user's, so the caller must quote them. */
export function describeEvalSetup({ setup, conc }: EvalScore): string {
  return conc === undefined ? describeCurve(setup) : `${describeCurve(setup)} c${conc}`
}

function describePointChanges(curve: CurveComparison): string {
  const { throughputChange = 1, interactivityChange = 1, pointDrop, points } = curve
  const pairCount = points.filter(({ baseline }) => baseline).length
  const share = pairCount < points.length ? `${formatNumber(pairCount)} of ` : ''
  const means = `throughput ${formatChange(throughputChange)} and interactivity ${formatChange(interactivityChange)}`
  const text = `${means} at ${share}${count(points.length, 'point')}`
  const isHiddenByMean = pointDrop !== undefined && formatChange(pointDrop) !== formatChange(throughputChange)
  return isHiddenByMean ? `${text}, and throughput ${formatChange(pointDrop)} at the worst` : text
}

/** What a curve's verdict rests on, such as "throughput +12% and interactivity +3.1% at 4 points". */
export function describeEvidence(curve: CurveComparison): string {
  switch (curve.basis) {
    case 'points':
      return describePointChanges(curve)
    case 'frontier':
      return `throughput ${formatChange(curve.frontierChange ?? 1)} along the frontier`
    case 'dominance':
      return curve.verdict === 'faster'
        ? 'it beats every published point'
        : 'a published point beats each of its points'
    default:
      return count(curve.points.length, 'point')
  }
}

/** Such as "lacks 2 of 4 published points". */
export function describeLostPoints({ lostPoints, baselinePoints }: CurveComparison): string {
  return `lacks ${formatNumber(lostPoints.length)} of ${count(baselinePoints.length, 'published point')}`
}
