// Catches a changelog entry that selects no job, such as `evals-only` on a key that never gets evals.
// The check would be green, and the entry merged, though nothing was measured.

import { say } from '../../findings/text.js'
import { recipeScenarioId, scenarioId } from '../../plan/selection.js'
import { report, warning } from '../rule.js'

export const emptyEntry = warning({
  name: 'empty-entry',
  about: 'An entry yields no job.',
  except: 'an entry whose keys already run through another entry',
  needsValidPlan: true,
  *check({ plan }) {
    if (!plan) return
    // Each pair of a key and a scenario type that has a job, whichever entry selected it.
    const pairsWithJobs = new Set(plan.drafts.map(({ recipe }) => recipeScenarioId(recipe)))
    for (const { entry, keys, types } of plan.selections) {
      if (!entry) continue
      const hasJobs = keys.some((key) => types.some((type) => pairsWithJobs.has(scenarioId(key, type))))
      if (hasJobs) continue
      const fix = say`Check its ${'scenario-type'} and eval fields. Fixed jobs are evaluated only at 8k1k, by default from concurrency 16, and video jobs never.`
      // A pattern that matches only video keys leaves the entry with none.
      const names = keys.length > 0 ? keys : entry.fields['config-keys']
      yield report(entry.content.at(), say`The entry for ${names} yields no job.`, fix)
    }
  },
})
