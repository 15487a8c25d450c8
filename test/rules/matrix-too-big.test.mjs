// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are workflows.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import { addEntry, CHANGELOG, OTHER, OTHER_MASTER, replace } from '../support/sample.mjs'

const manyPoints = {
  [OTHER_MASTER]: replace('[16, 64]', `[${Array.from({ length: 300 }, (_, index) => index + 1)}]`),
  [CHANGELOG]: addEntry(OTHER),
}

test.each([
  ['matrix: ${{ steps.sweep.outputs.matrix }}', ['matrix-too-big']],
  ['# shards: ${{ steps.sweep.outputs.shards }}', ['matrix-too-big']],
  ['shards: ${{ steps.sweep.outputs.shards }}', []],
])('300 jobs, for a workflow with %j, give %j', async (workflow, rules) => {
  const base = { '.github/workflows/sweep.yml': `${workflow}\n` }
  expect((await planOf(manyPoints, { base })).rules).toEqual(rules)
})
