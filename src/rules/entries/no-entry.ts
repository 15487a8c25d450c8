import { count, say } from '../../findings/text.js'
import { pointsWithoutEntry } from '../../plan/plan.js'
import { sum } from '../../values.js'
import { report, warning } from '../rule.js'

export const noEntry = warning({
  name: 'no-entry',
  about: 'A key has new points, and no new entry covers them.',
  waits: true,
  *check({ change, plan }) {
    if (!change || !plan) return
    const named = new Set(change.named.flatMap(({ keys }) => keys))
    const running = new Set(plan.selections.flatMap(({ keys, entry }) => (entry ? [] : keys)))
    for (const [key, recipes] of pointsWithoutEntry(change)) {
      const points = count(sum(recipes.map(({ concs }) => concs.length)), 'new point')
      const effect = running.has(key) ? 'It is selected all the same.' : 'They are not benchmarked.'
      const [cause, fix] = named.has(key)
        ? [
            'that its changelog entry leaves out',
            say`Check the entry's ${['scenario-type', 'evals-only', 'all-evals']}.`,
          ]
        : ['and no changelog entry', say`Add one with ${'sweep-matrix changelog add'}.`]
      yield report(recipes[0].config.at(), `The key has ${points} ${cause}. ${effect}`, fix)
    }
  },
})
