// Job priorities under the recipe layout's priority policy.
import { expect, test } from 'vitest'
import { validationOf } from '../support/in-memory.mjs'
import { MULTI, POLICY_FILE, SAMPLE } from '../support/recipe-layout.mjs'
import { planKeys } from '../support/recipe-layout-plans.mjs'

test.each([
  [undefined, '1.245'],
  [[], '0.995'],
  [['checklist-complete'], '1.495'],
  [['patchwork'], '0.125'],
])('the priority policy, with the criteria %j', async (criteria, priority) => {
  const policy = `version: 1
base-score: 1.0
patchwork-score: 0.125
adjustments: { additional-node: -0.001, multi-node: 0.25, checklist-complete: 0.5 }
`
  expect((await planKeys(MULTI, { [POLICY_FILE]: policy }, { queue: { criteria } })).jobs[0].priority).toBe(priority)
  expect((await validationOf({ [POLICY_FILE]: policy }, SAMPLE)).findings).toEqual([])
})
