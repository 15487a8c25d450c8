// Compares all of a run's results with a baseline. The visualizer comment and `compare` both show what this returns.

import { type CurveComparison, compareCurves, type RunKind } from './curves.js'
import { compareEvals, type EvalComparison } from './evals.js'
import type { ResultSet } from './files.js'

export interface ResultsComparison {
  curves: CurveComparison[]
  evals: EvalComparison[]
  results: ResultSet
  /** Absent if none was given. */
  baseline?: ResultSet
  /** The models that the baseline has measurements of. If there are none, nobody can tell whether a curve is new. */
  baselineModels: Set<string>
  /** Whether the baseline has any eval score. */
  hasEvalBaseline: boolean
}

export function compareResults(results: ResultSet, baseline?: ResultSet, runKind: RunKind = {}): ResultsComparison {
  const { measurements = [], evals = [] } = baseline ?? {}
  return {
    curves: compareCurves(results.measurements, measurements, runKind),
    evals: compareEvals(results.evals, evals),
    results,
    baseline,
    baselineModels: new Set(measurements.map(({ curve }) => curve.model)),
    hasEvalBaseline: evals.length > 0,
  }
}

export const hasUsableRows = ({ measurements, evals }: ResultSet): boolean => measurements.length + evals.length > 0
