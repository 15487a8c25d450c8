// A curve as a Mermaid chart. Only numbers go into it, so no result file can write to it.

import type { Curve } from '../../results/curves.js'
import { distinct, highest } from '../../values.js'
import { joinParagraphs } from '../markdown.js'

const COLOURS = { baseline: '#8c959f', run: '#0969da' }

const plain = (value: number): string => String(Number(value.toPrecision(4)))

/** Mermaid draws equal labels in one place. */
function labelsFor(values: number[]): string[] {
  const forms = [0, 1, 2, 4, 8].map((decimals) => values.map((value) => value.toFixed(decimals)))
  return (
    forms.find((labels) => distinct(labels).length === labels.length) ?? values.map((_, index) => String(index + 1))
  )
}

function chart(
  axis: string,
  labels: string[],
  mark: 'line' | 'bar',
  series: Partial<Record<keyof typeof COLOURS, number[]>>,
): string {
  const drawn = (['baseline', 'run'] as const).filter((name) => series[name]?.length)
  const top = highest(drawn.flatMap((name) => series[name] ?? [])) * 1.05
  const config = {
    xyChart: { width: 640, height: 320 },
    themeVariables: { xyChart: { plotColorPalette: drawn.map((name) => COLOURS[name]).join(', ') } },
  }
  return [
    '```mermaid',
    `%%{init: ${JSON.stringify(config)}}%%`,
    'xychart-beta',
    `  x-axis "${axis}" [${labels.map((label) => `"${label}"`).join(', ')}]`,
    `  y-axis "Tokens/s per GPU" 0 --> ${plain(top)}`,
    ...drawn.map((name) => `  ${mark} [${series[name]?.map(plain).join(', ')}]`),
    '```',
  ].join('\n')
}

export function chartOf({ steps, points }: Curve): string {
  if (steps.length > 0) {
    const baseline = steps.flatMap((step) => step.baseline ?? [])
    const labels = labelsFor(steps.map(({ interactivity }) => interactivity))
    return joinParagraphs(
      chart('Tokens/s per user', labels, 'line', { baseline, run: steps.map(({ run }) => run) }),
      baseline.length > 0
        ? "The frontiers where they overlap: blue is this run's, and grey the baseline's."
        : "This run's frontier.",
    )
  }
  // A line through one point would not show.
  const best = points.reduce((a, b) => (b.run.throughput > a.run.throughput ? b : a))
  const sides = [...(best.baseline ? [['baseline', best.baseline] as const] : []), ['this run', best.run] as const]
  return chart(
    'The best point',
    sides.map(([name]) => name),
    'bar',
    { run: sides.map(([, { throughput }]) => throughput) },
  )
}
