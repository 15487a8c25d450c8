// What `compare --format json` prints. Users' scripts read these names, and a missing value is null.

import type { ResultsComparison } from '../../results/comparison.js'
import type { CurveComparison } from '../../results/curves.js'
import type { EvalComparison } from '../../results/evals.js'
import type { Figures } from '../../results/frontier.js'
import type { PointPair } from '../../results/point-pairs.js'
import { type Fields, sum } from '../../values.js'

const pickFigures = ({ throughput, interactivity }: Figures): Figures => ({ throughput, interactivity })

function pointToJson({ run, baseline }: PointPair): Fields {
  return {
    topology: run.topology,
    conc: run.conc,
    ...pickFigures(run),
    baseline: baseline ? pickFigures(baseline) : null,
    change: baseline ? run.throughput / baseline.throughput : null,
  }
}

function curveToJson(comparison: CurveComparison): Fields {
  const { curve } = comparison
  return {
    ...curve,
    speculation: curve.speculation ?? null,
    disagg: curve.disagg ?? null,
    verdict: comparison.verdict,
    change: comparison.throughputChange ?? null,
    'interactivity-change': comparison.interactivityChange ?? null,
    'frontier-change': comparison.frontierChange ?? null,
    'lost-points': comparison.lostPoints.length,
    points: comparison.points.map(pointToJson),
  }
}

function evalToJson({ run, baseline, verdict }: EvalComparison): Fields {
  return {
    ...run.setup,
    task: run.task,
    conc: run.conc ?? null,
    score: run.score,
    baseline: baseline?.score ?? null,
    verdict,
  }
}

export function renderComparisonJson({ curves, evals, results, baseline }: ResultsComparison): string {
  const skipped = sum([...results.skipped.values(), ...(baseline?.skipped.values() ?? [])])
  return JSON.stringify({ curves: curves.map(curveToJson), evals: evals.map(evalToJson), skipped })
}
