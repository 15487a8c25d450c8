// Draws a curve as a Mermaid chart. Only numbers go into it, so no result file can write markup there.

import type { CurveComparison } from '../../results/curves.js'
import { distinct, highest } from '../../values.js'
import { joinParagraphs } from '../markdown.js'

const GREY = '#8c959f'
const BLUE = '#0969da'
/** The y-axis ends a little above the highest value. */
const HEADROOM = 1.05

interface Chart {
  mark: 'line' | 'bar'
  xTitle: string
  xLabels: string[]
  /** A later series is drawn over an earlier one. */
  series: { colour: string; values: number[] }[]
}

const formatValue = (value: number): string => String(Number(value.toPrecision(4)))

/** With as few decimals as keep the labels apart, since Mermaid draws equal labels in one place. */
function formatLabels(values: number[]): string[] {
  for (const decimals of [0, 1, 2, 4, 8]) {
    const labels = values.map((value) => value.toFixed(decimals))
    if (distinct(labels).length === labels.length) return labels
  }
  return values.map((_, index) => String(index + 1))
}

function renderMermaid({ mark, xTitle, xLabels, series }: Chart): string {
  const top = highest(series.flatMap(({ values }) => values)) * HEADROOM
  const config = {
    xyChart: { width: 640, height: 320 },
    themeVariables: { xyChart: { plotColorPalette: series.map(({ colour }) => colour).join(', ') } },
  }
  return [
    '```mermaid',
    `%%{init: ${JSON.stringify(config)}}%%`,
    'xychart-beta',
    `  x-axis "${xTitle}" [${xLabels.map((label) => `"${label}"`).join(', ')}]`,
    `  y-axis "Tokens/s per GPU" 0 --> ${formatValue(top)}`,
    ...series.map(({ values }) => `  ${mark} [${values.map(formatValue).join(', ')}]`),
    '```',
  ].join('\n')
}

function renderFrontiers({ samples }: CurveComparison): string {
  const run = { colour: BLUE, values: samples.map((sample) => sample.run) }
  const baseline = { colour: GREY, values: samples.flatMap((sample) => sample.baseline ?? []) }
  const overlaps = baseline.values.length > 0
  const chart = renderMermaid({
    mark: 'line',
    xTitle: 'Tokens/s per user',
    xLabels: formatLabels(samples.map(({ interactivity }) => interactivity)),
    series: overlaps ? [baseline, run] : [run],
  })
  const caption = overlaps
    ? "The frontiers where they overlap: blue is this run's, and grey the baseline's."
    : "This run's frontier."
  return joinParagraphs(chart, caption)
}

function renderBestPoint({ points }: CurveComparison): string {
  const { run, baseline } = points.reduce((best, point) => (point.run.throughput > best.run.throughput ? point : best))
  return renderMermaid({
    mark: 'bar',
    xTitle: 'The best point',
    xLabels: baseline ? ['baseline', 'this run'] : ['this run'],
    series: [{ colour: BLUE, values: baseline ? [baseline.throughput, run.throughput] : [run.throughput] }],
  })
}

/** Lines, or bars if the frontier is a single point, through which no line would show. */
export function renderChart(curve: CurveComparison): string {
  return curve.samples.length > 0 ? renderFrontiers(curve) : renderBestPoint(curve)
}
