// Phrases about jobs that the one-sentence reason, `explain` and the plan comment share.

import { count, joinWithAnd } from '../findings/text.js'
import type { Job } from '../jobs/job.js'
import type { Selector } from '../plan/selection.js'

/** Words that follow "selected by". */
export const SELECTED_BY: Record<Selector, string> = {
  changelog: 'a new changelog entry',
  config: 'new points',
  scripts: 'a changed launch file',
}

/** Such as "16 benchmarks and 2 evals". */
export function describeJobTotals(jobs: Job[]): string {
  const evals = jobs.filter((job) => job.isEval).length
  const benchmarks = jobs.length - evals
  const totals: string[] = []
  if (benchmarks > 0) totals.push(count(benchmarks, 'benchmark'))
  if (evals > 0) totals.push(count(evals, 'eval'))
  return joinWithAnd(totals) || 'no jobs'
}
