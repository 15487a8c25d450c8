// Catches a key that would get an eval (an accuracy check) if it ran alone, and gets none because of another key in
// the same plan. Its speed would be published with no proof that its answers are right.

import type { Report } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { getDraftKey, listBenchmarkDrafts } from '../../jobs/draft.js'
import { getStoredEvalId } from '../../jobs/eval-collisions.js'
import { chooseEvals, getDeploymentId } from '../../jobs/evals.js'
import type { Config } from '../../keys/model.js'
import { distinct, groupBy, memoize, once } from '../../values.js'
import { report, warning } from '../rule.js'

/** The dashboard stores one eval for each point, so of two evals for one point the plan drops one. */
function reportCollision(config: Config, winningKeys: string[]): Report {
  const message = say`The key gets no eval: the dashboard stores one for a point, and ${winningKeys} has the same points.`
  const fix = 'If it needs an eval of its own, run it in another pull request.'
  return report(config.at(), message, fix, { group: 'same-points' })
}

/** The keys of one entry share their evals, so only one key of each deployment may be chosen. */
function reportNotChosen(config: Config, winningKeys: string[]): Report {
  const message = say`The key gets no eval: its entry also names ${winningKeys}, whose jobs are chosen instead.`
  return report(config.at(), message, 'Give it an entry of its own.', { group: 'same-entry' })
}

export const lostEvals = warning({
  name: 'lost-evals',
  about: 'A key loses its evals to a neighbour.',
  needsValidPlan: true,
  *check({ plan, catalogue }) {
    if (!plan) return
    const plannedEvals = plan.drafts.filter((draft) => draft.eval)
    const keysWithEvals = new Set(plannedEvals.map(getDraftKey))
    // Most plans lose no eval, so these lookups are built only when they are needed.
    const getEvalsByPoint = once(() => groupBy(plannedEvals, getStoredEvalId))
    const listKeysEvaluatedAt = memoize((point: string) =>
      distinct(getEvalsByPoint().get(point)?.map(getDraftKey) ?? []),
    )

    for (const { recipes, chosen, allEvals } of plan.evalBatches) {
      const chosenByKey = groupBy(chosen, getDraftKey)
      const chosenByDeployment = groupBy(chosen, getDeploymentId)
      const listKeysChosenFor = memoize((deployment: string) =>
        distinct(chosenByDeployment.get(deployment)?.map(getDraftKey) ?? []),
      )
      for (const [key, keyRecipes] of groupBy(recipes, ({ config }) => config.key)) {
        const { config } = keyRecipes[0]
        const chosenEval = chosenByKey.get(key)?.[0]
        if (!chosenEval) {
          const [evalIfAlone] = chooseEvals(keyRecipes.flatMap(listBenchmarkDrafts), {
            ...catalogue.settings,
            allEvals,
          })
          if (evalIfAlone) yield reportNotChosen(config, listKeysChosenFor(getDeploymentId(evalIfAlone)))
        } else if (config.layout.evals.dropsCollisions && !keysWithEvals.has(key)) {
          const winningKeys = listKeysEvaluatedAt(getStoredEvalId(chosenEval))
          if (winningKeys.length > 0) yield reportCollision(config, winningKeys)
        }
      }
    }
  },
})
