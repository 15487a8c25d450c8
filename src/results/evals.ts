// Compares a run's eval scores with the published ones.

import { groupBy } from '../values.js'
import type { EvalScore } from './rows.js'

/** In the order in which scores are listed. */
export const EVAL_VERDICTS = ['lower', 'higher', 'same', 'new'] as const
export type EvalVerdict = (typeof EVAL_VERDICTS)[number]

/** A difference within this many of its standard errors is taken for noise. */
const MAX_STANDARD_ERRORS = 3

export interface EvalComparison {
  run: EvalScore
  baseline?: EvalScore
  verdict: EvalVerdict
}

/** Equal for scores that may be compared. */
function getEvalId({ setup, task }: EvalScore): string {
  return JSON.stringify([setup.model, setup.hardware, setup.framework, setup.precision, setup.speculation, task])
}

const getEvalIdWithConc = (score: EvalScore): string => `${getEvalId(score)} ${score.conc}`

function judgeScore(run: EvalScore, baseline: EvalScore | undefined): EvalVerdict {
  if (!baseline) return 'new'
  const noise = MAX_STANDARD_ERRORS * Math.hypot(run.standardError, baseline.standardError)
  const difference = run.score - baseline.score
  if (Math.abs(difference) <= noise) return 'same'
  return difference < 0 ? 'lower' : 'higher'
}

const getDifference = ({ run, baseline }: EvalComparison): number => run.score - (baseline ?? run).score

/** The run's scores, with the worst news first. */
export function compareEvals(runScores: EvalScore[], baselineScores: EvalScore[]): EvalComparison[] {
  // Of one date's scores the highest counts, so that the order of the files does not matter.
  const newestFirst = baselineScores.toSorted((a, b) => b.date - a.date || b.score - a.score)
  const atSameConc = groupBy(newestFirst, getEvalIdWithConc)
  const atAnyConc = groupBy(newestFirst, getEvalId)
  const comparisons = runScores.map((run) => {
    const baseline = (atSameConc.get(getEvalIdWithConc(run)) ?? atAnyConc.get(getEvalId(run)))?.[0]
    return { run, baseline, verdict: judgeScore(run, baseline) }
  })
  return comparisons.sort(
    (a, b) =>
      EVAL_VERDICTS.indexOf(a.verdict) - EVAL_VERDICTS.indexOf(b.verdict) || getDifference(a) - getDifference(b),
  )
}
