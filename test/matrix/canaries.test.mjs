// Choosing the canary jobs that run before the rest.
import { expect, test } from 'vitest'
import { OPEN_GATE } from '../../src/event/gate.ts'
import { buildOutputs } from '../../src/render/outputs.ts'
import { planOf } from '../support/in-memory.mjs'
import * as recipeLayout from '../support/recipe-layout.mjs'
import { addEntry, CHANGELOG, MULTI, OTHER, POLICY } from '../support/sample.mjs'
import { NO_COMMENTS, pullRequest } from '../support/scenarios.mjs'

test('the canary is the lowest single-node concurrency, and is left out of the remaining jobs', async () => {
  const { run } = await pullRequest({ [CHANGELOG]: addEntry([OTHER, MULTI]) }, { labels: ['full-sweep-fail-fast'] })
  const { json } = await run(NO_COMMENTS)
  const whole = json('search-space-config')
  const [canary, ...rest] = whole.single_node['8k1k']
  expect({
    canaries: json('canary-config'),
    conc: canary.conc,
    failFast: json('fail-fast'),
    jobCount: json('job-count'),
  }).toEqual({ canaries: [canary], conc: 16, failFast: true, jobCount: 5 })
  expect(json('remaining-search-space-config')).toEqual({ ...whole, single_node: { '1k1k': [], '8k1k': rest } })
})
const RECIPE_LAYOUT_PLAN = [
  { [recipeLayout.CHANGELOG]: recipeLayout.runAll('*') },
  { files: recipeLayout.SAMPLE, base: { [recipeLayout.POLICY_FILE]: POLICY } },
]

test("with a canary label, each key's cheapest benchmark is a canary and the rest remain", async () => {
  const namesIn = (byKind) => Object.values(byKind).flatMap((jobs) => jobs.map(({ name }) => name))
  const outputsFor = async (canary) =>
    buildOutputs(
      (await planOf(RECIPE_LAYOUT_PLAN[0], { ...RECIPE_LAYOUT_PLAN[1], gate: { ...OPEN_GATE, canary } })).outcome,
    )
  const outputs = await outputsFor(true)
  expect(namesIn(outputs['canary-by-kind'])).toEqual([
    `${recipeLayout.FIXED} 8k1k tp4 c4`,
    `${recipeLayout.MULTI} 8k1k p1x4 d2x8 c8-64`,
    `${recipeLayout.AGENTIC} agentic tp4 kvdram-spill c4`,
    `${recipeLayout.MULTI_AGENTIC} agentic p1x8 d0x8 c2`,
    `${recipeLayout.VIDEO} video g2 c1`,
  ])
  const both = [...namesIn(outputs['canary-by-kind']), ...namesIn(outputs['remaining-by-kind'])]
  expect(both.sort()).toEqual(namesIn(outputs['jobs-by-kind']).sort())
  const plain = await outputsFor(false)
  expect({ canaries: namesIn(plain['canary-by-kind']), remaining: plain['remaining-by-kind'] }).toEqual({
    canaries: [],
    remaining: plain['jobs-by-kind'],
  })
})
