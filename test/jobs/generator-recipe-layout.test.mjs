// The flags of the generator commands that mean something else in the recipe layout.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import { AGENTIC, FIXED, MASTER, MULTI, MULTI_AGENTIC, RUNNERS } from '../support/recipe-layout.mjs'
import { planEdits } from '../support/recipe-layout-plans.mjs'

test('--model-prefix is a whole word of the name, but any start of it in the script layout', async () => {
  const withPrefix = (prefix) => ({ generate: `full-sweep --model-prefix ${prefix}` })
  expect((await planEdits({}, withPrefix('heron'))).keys).toEqual([FIXED, AGENTIC, MULTI, MULTI_AGENTIC])
  expect((await planEdits({}, withPrefix('her'))).keys).toEqual([])
  expect((await planOf({}, withPrefix('her'))).keys).not.toEqual([])
})

test.each([
  [MASTER, RUNNERS],
  ['configs/nvidia-master.yaml', './configs/runners.yaml'],
])('%s and %s are found', async (master, runners) => {
  const generate = `test-config --config-keys ${MULTI} --config-files ${master} --runner-config ${runners}`
  expect(await planEdits({}, { generate })).toMatchObject({ keys: [MULTI], findings: [] })
})
