import { say } from '../../findings/text.js'
import { draftsOf, keyOf } from '../../jobs/draft.js'
import { storedAs } from '../../jobs/eval-collisions.js'
import { chooseEvals, deploymentOf } from '../../jobs/evals.js'
import { distinct, groupBy, memoize, once } from '../../values.js'
import { report, warning } from '../rule.js'

export const lostEvals = warning({
  name: 'lost-evals',
  about: 'A key loses its evals to a neighbour.',
  waits: true,
  *check({ plan, catalogue }) {
    const running = plan?.drafts.filter((draft) => draft.eval) ?? []
    const [evaluated, byPoint] = [new Set(running.map(keyOf)), once(() => groupBy(running, storedAs))]
    const storedFor = memoize((point: string) => distinct(byPoint().get(point)?.map(keyOf) ?? []))
    for (const { recipes, chosen, allEvals } of plan?.evalBatches ?? []) {
      const [byKey, byDeployment] = [groupBy(chosen, keyOf), groupBy(chosen, deploymentOf)]
      const rivals = memoize((deployment: string) => distinct(byDeployment.get(deployment)?.map(keyOf) ?? []))
      for (const [key, own] of groupBy(recipes, ({ config }) => config.key)) {
        const [dropped] = byKey.get(key) ?? []
        const { config } = own[0]
        if (
          dropped &&
          config.layout.evals.dropsCollisions &&
          !evaluated.has(key) &&
          storedFor(storedAs(dropped)).length > 0
        ) {
          const message = say`The key gets no eval: the dashboard stores one for a point, and ${storedFor(storedAs(dropped))} has the same points.`
          yield report(config.at(), message, 'If it needs an eval of its own, run it in another pull request.')
        }
        const [lost] = dropped ? [] : chooseEvals(own.flatMap(draftsOf), { ...catalogue.settings, allEvals })
        if (!lost) continue
        const message = say`The key gets no eval: its entry also names ${rivals(deploymentOf(lost))}, whose jobs are chosen instead.`
        yield report(config.at(), message, 'Give it an entry of its own.')
      }
    }
  },
})
