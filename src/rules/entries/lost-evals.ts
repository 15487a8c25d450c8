import { say } from '../../findings/text.js'
import { draftsOf, keyOf } from '../../jobs/draft.js'
import { deploymentOf, evalsOf } from '../../jobs/evals.js'
import { distinct, groupBy, memoize } from '../../values.js'
import { report, warning } from '../rule.js'

export const lostEvals = warning({
  name: 'lost-evals',
  about: 'A key loses its evals to a neighbour.',
  waits: true,
  *check({ plan }) {
    for (const { recipes, chosen, allEvals } of plan?.evalBatches ?? []) {
      const evaluated = new Set(chosen.map(keyOf))
      const byDeployment = groupBy(chosen, deploymentOf)
      const rivals = memoize((deployment: string) => distinct(byDeployment.get(deployment)?.map(keyOf) ?? []))
      for (const [key, own] of groupBy(recipes, ({ config }) => config.key)) {
        const [lost] = evaluated.has(key) ? [] : evalsOf(own.flatMap(draftsOf), allEvals)
        if (!lost) continue
        const message = say`The key gets no eval: its entry also names ${rivals(deploymentOf(lost))}, whose jobs are chosen instead.`
        yield report(own[0].config.at(), message, 'Give it an entry of its own.')
      }
    }
  },
})
