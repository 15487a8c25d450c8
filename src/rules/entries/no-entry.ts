// Catches a key that gains points (a recipe at a concurrency) with no new changelog entry that covers them.
// Where entries decide what runs, the points would be merged and never benchmarked.

import { count, say } from '../../findings/text.js'
import { pointsWithoutEntry } from '../../plan/plan.js'
import { collectScenarioIds, recipeScenarioId } from '../../plan/selection.js'
import { sum } from '../../values.js'
import { report, warning } from '../rule.js'

export const noEntry = warning({
  name: 'no-entry',
  about: 'A key has new points, and no new entry covers them.',
  needsValidPlan: true,
  *check({ change, plan }) {
    if (!change || !plan) return
    const keysInEntries = new Set(change.entrySelections.flatMap(({ keys }) => keys))
    const selectedWithoutEntry = collectScenarioIds(plan.selections.filter(({ entry }) => !entry))

    for (const [key, recipes] of pointsWithoutEntry(change)) {
      const place = recipes[0].config.at()
      const points = count(sum(recipes.map(({ concs }) => concs.length)), 'new point')
      const isSelected = recipes.every((recipe) => selectedWithoutEntry.has(recipeScenarioId(recipe)))
      const consequence = isSelected ? 'It is selected all the same.' : 'They are not benchmarked.'
      // A key that does not run must not be hidden among keys that do.
      const outcome = isSelected ? 'selected' : 'not-selected'
      if (keysInEntries.has(key)) {
        const message = `The key has ${points} that its changelog entry leaves out. ${consequence}`
        const fix = say`Check the entry's ${['scenario-type', 'evals-only', 'all-evals']}.`
        yield report(place, message, fix, { group: `left-out-${outcome}`, cause: `left-out-${outcome}` })
      } else {
        const message = `The key has ${points} and no changelog entry. ${consequence}`
        yield report(place, message, say`Add one with ${'sweep-matrix changelog add'}.`, {
          group: `absent-${outcome}`,
          cause: `absent-${outcome}`,
        })
      }
    }
  },
})
