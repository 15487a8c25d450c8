// A single-node point must fit exactly one variant of its recipe file.
import { expect, test } from 'vitest'
import { AGENTIC, FIXED_RECIPE } from '../support/recipe-layout.mjs'
import { planKeys } from '../support/recipe-layout-plans.mjs'

// The key has two rows: 8 GPUs at concurrency 2, and 4 GPUs with offloading at 4 and 8.
const variant = (env, role = '') => `{ benchmark: { env: { ${env} } }, roles: { agg: { ${role} } } }`
const [AT_2, AT_4, AT_8] = [2, 4, 8].map((conc) => variant(`CONC: "${conc}"`))

test.each([
  ['each point has a variant', [AT_2, AT_4, AT_8], []],
  ['a variant names no concurrency', [AT_2, variant('')], []],
  ['a concurrency is not quoted', [AT_2, AT_4, variant('CONC: 8')], []],
  ['none has the concurrency', [AT_2, AT_4], [/^No variant .* concurrency `8`/]],
  [
    'the one that has it does not offload',
    [AT_2, AT_4, variant('CONC: "8", KV_OFFLOADING: none')],
    [/^No variant .* `8`/],
  ],
  ['the one that has it has other GPUs', [AT_2, AT_4, variant('CONC: "8"', 'gpus: 8')], [/^No variant .* `8`/]],
  [
    'two are alike',
    [AT_2, AT_4, AT_8, variant('CONC: "8"', 'args: { block-size: 8 }')],
    [/^`override_2` and `override_3`/],
  ],
  ['two differ in parallelism', [AT_2, AT_4, AT_8, variant('CONC: "8"', 'args: { ep-size: 4 }')], []],
])('%s', async (_, variants, messages) => {
  const overrides = variants.map((text, index) => `override_${index}: ${text}\n`).join('')
  const { findings } = await planKeys(AGENTIC, {
    [FIXED_RECIPE.replace('8k1k', 'agentic')]: `base: { engine: vllm }\n${overrides}`,
  })
  const found = findings.filter(({ rule }) => rule === 'missing-recipe').map(({ message }) => message)
  expect(found).toEqual(messages.map((pattern) => expect.stringMatching(pattern)))
})
