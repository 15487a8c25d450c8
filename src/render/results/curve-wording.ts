// Compared curves, in words that the visualizer comment and `compare` share.

import { clip, count, formatNumber, joinWithAnd } from '../../findings/text.js'
import type { ComparedPoint, Comparing, Curve } from '../../results/curves.js'
import { ratioOf } from '../../results/curves.js'
import { groupBy, sum } from '../../values.js'

const LONGEST_WORD = 40
const MOST_REASONS = 3

export const figure = (value: number): string =>
  value >= 100 ? formatNumber(Math.round(value)) : String(Number(value.toPrecision(3)))

function percent(ratio: number): string {
  const change = (ratio - 1) * 100
  const size = Math.abs(change) < 9.95 ? Math.abs(change).toFixed(1) : formatNumber(Math.round(Math.abs(change)))
  return `${size === '0.0' ? '' : change < 0 ? '-' : '+'}${size}%`
}

/** Text from a result file. */
export const curveLabel = ({
  name: { model, hardware, framework, precision, speculation, disagg, length },
}: Curve): string =>
  [model, hardware, framework, precision, speculation !== 'none' && speculation, disagg && 'disagg', length]
    .flatMap((word) => (word ? clip(word, LONGEST_WORD) : []))
    .join(' ')

export function verdictText(curve: Curve): string {
  const [ratio, total] = [ratioOf(curve), count(curve.points.length, 'point')]
  if (ratio === undefined) return `new, ${total}`
  const matched = curve.points.filter(({ baseline }) => baseline).length
  const where =
    curve.basis === 'points'
      ? `at ${matched < curve.points.length ? `${formatNumber(matched)} of ` : ''}${total}`
      : 'along the frontier'
  return curve.verdict === 'same'
    ? `same (${percent(ratio)}) ${where}`
    : `${percent(ratio).slice(1)} ${curve.verdict} ${where}`
}

export function curveTotals({ curves, hasBaseline }: Comparing): string {
  if (curves.length === 0) return 'The results hold no row that can be used.'
  const byVerdict = Array.from(
    groupBy(curves, ({ verdict }) => verdict),
    ([verdict, own]) => `${formatNumber(own.length)} ${verdict}`,
  )
  return hasBaseline
    ? `${count(curves.length, 'curve')}, by throughput for each GPU: ${joinWithAnd(byVerdict)}.`
    : `${count(curves.length, 'curve')}, with no baseline to compare with.`
}

export const skippedLines = ({ skipped }: Comparing): string[] =>
  Object.entries(skipped).flatMap(([side, reasons]) => {
    const counts = [...reasons].sort(([, a], [, b]) => b - a)
    const total = count(sum(counts.map(([, rows]) => rows)), 'row')
    const told = counts
      .slice(0, MOST_REASONS)
      .map(([reason, rows]) => `${counts.length > 1 ? `${formatNumber(rows)} ` : 'rows '}${reason}`)
    return counts.length > 0
      ? `Left out ${total} of the ${side}: ${told.join('; ')}${counts.length > MOST_REASONS ? '; and others' : ''}.`
      : []
  })

export const POINT_COLUMNS = ['Point', 'Tokens/s per GPU', 'Baseline', 'Change', 'Tokens/s per user', 'Baseline']

/** A point's name is made of numbers alone, so every cell is ours. */
export const pointCells = ({ run, baseline }: ComparedPoint): string[] => [
  `${run.topology} c${run.conc}`,
  figure(run.throughput),
  baseline ? figure(baseline.throughput) : '',
  baseline ? percent(run.throughput / baseline.throughput) : '',
  figure(run.interactivity),
  baseline ? figure(baseline.interactivity) : '',
]
