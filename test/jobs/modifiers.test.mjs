// `trim-conc`, `all-evals` and `evals-only`, as flags and in changelog entries.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import { AGENTIC, addEntry, CHANGELOG, MULTI, OTHER } from '../support/sample.mjs'
import { chain } from '../support/scenarios.mjs'

const jobsOf = async (key, base, options) => (await planOf({ [CHANGELOG]: addEntry(key, options) }, { base })).jobs
const all = { [CHANGELOG]: addEntry('heron-*') }
const kindsAndConcs = ({ jobs }) => jobs.map((job) => `${job.kind} ${job.conc}`)

test('trim-conc keeps the lowest point of each recipe, and every eval', async () => {
  expect(kindsAndConcs(await planOf(all, { args: ['--trim-conc'] }))).toEqual([
    'single-node 8',
    'single-node 4',
    'multi-node 8',
    'agentic 2',
    'agentic 4',
    'multi-node-agentic 16',
    'single-node-eval 32',
    'single-node-eval 48',
    'multi-node-eval 64,8',
    'agentic-eval 8',
    'multi-node-agentic-eval 32',
  ])
})

test('all-evals with evals-only evaluates every 8k1k and agentic point', async () => {
  const plan = await planOf(all, { args: ['--all-evals', '--evals-only'] })
  expect(kindsAndConcs(plan)).toEqual([
    ...[4, 8, 16, 32, 48].map((conc) => `single-node-eval ${conc}`),
    'multi-node-eval 8,64',
    'agentic-eval 2',
    'agentic-eval 4',
    'agentic-eval 8',
    'multi-node-agentic-eval 16,32',
  ])
  expect({
    fixedEvalAllConcs: plan.jobs[5]['eval-all-concs'],
    fixedEvalConc: plan.jobs[5]['eval-conc'],
    agenticEvalConc: plan.jobs[9]['eval-conc'],
  }).toEqual({ fixedEvalAllConcs: true, fixedEvalConc: undefined, agenticEvalConc: 32 })
})

test.each([
  ['evals-only: true', ['multi-node-eval']],
  ['all-evals: true', ['multi-node-eval']],
  ['no-evals: true', ['multi-node']],
  ['eval-min-prefill-ep: 4', ['multi-node', 'multi-node-eval']],
  ['eval-min-prefill-ep: 5', ['multi-node']],
  ['scenario-type: [agentic-coding]', []],
])('an entry with %s', async (line, kinds) => {
  expect((await jobsOf(MULTI, {}, { more: [line] })).map(({ kind }) => kind)).toEqual(kinds)
})

test('a key is benchmarked and evaluated once, and an all-evals entry takes precedence', async () => {
  const plan = await planOf({
    [CHANGELOG]: chain(
      addEntry([OTHER, 'wren-*']),
      addEntry(AGENTIC),
      addEntry([OTHER, AGENTIC], { more: ['all-evals: true'] }),
    ),
  })
  expect(kindsAndConcs(plan)).toEqual([
    'single-node 16',
    'single-node 64',
    'agentic 2',
    'agentic 4',
    'agentic 8',
    'single-node-eval 16',
    'single-node-eval 64',
    'agentic-eval 2',
    'agentic-eval 4',
    'agentic-eval 8',
  ])
})
