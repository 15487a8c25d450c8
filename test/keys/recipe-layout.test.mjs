// The fields and defaults of keys in the recipe layout (keys with `srt-recipe-dir`).
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import {
  AGENTIC,
  CHANGELOG,
  FIXED,
  MASTER,
  MULTI,
  MULTI_AGENTIC,
  runAll,
  SAMPLE,
  VIDEO,
} from '../support/recipe-layout.mjs'
import { replace, SETTINGS } from '../support/sample.mjs'
import { NO_CHANGES } from '../support/scenarios.mjs'

const plan = (edits, options) => planOf(edits, { files: SAMPLE, ...options })
const run = (keys, base, options) => plan({ [CHANGELOG]: runAll(keys) }, { base, ...options })
const master = (...pairs) => ({
  [MASTER]: (text) => {
    let edited = text
    for (let index = 0; index < pairs.length; index += 2) edited = replace(pairs[index], pairs[index + 1])(edited)
    return edited
  },
})
const OFFLOADING_PAIR = [
  'worker: { tp: 8, ep: 1, dp-attn: false }',
  `kv-offloading: dram
            kv-offload-backend: { name: spill }
            prefill: { num-worker: 1, tp: 1, dwdp-size: 2, ep: 1, dp-attn: false }
            decode: { num-worker: 1, tp: 8, ep: 1, dp-attn: false }`,
]

test('a plan fills in the defaults of each kind', async () => {
  const { jobs, rules } = await run('*')
  const flags = ['power', 'cpu-power', 'require-power', 'decode-cpu-dram-gb']
  const firsts = ['single-node', 'agentic', 'multi-node', 'multi-node-agentic'].map((kind) =>
    jobs.find((job) => job.kind === kind),
  )
  expect(firsts.map((job) => [...flags.map((name) => job[name]), job.prefill?.['dwdp-size']])).toEqual([
    [undefined, false, undefined, undefined, undefined],
    [undefined, undefined, false, undefined, undefined],
    [false, false, false, undefined, 1],
    [false, false, false, 0, 1],
  ])
  expect(rules).toEqual(['unusual-kind'])
})

// Release 1.0.0 gave these, and stored results are keyed on them.
test.each([
  ['\n            spec-decoding: none', '17d24cca6bea68c13500e88ed634905a484ca443af5c1d64fff7fff4c488c382'],
  ['\n            power: false', '998c25546152e8aa2f4dc8e5b0875950b0101ddcbc52aee1a61d0b7810453ab0'],
])('the fingerprint of a row with "%s" stays', async (line, fingerprint) => {
  const [job] = (await run(MULTI, master('conc-list: [8, 64]', `conc-list: [8, 64]${line}`))).jobs
  expect([job['recipe-fingerprint'], job['node-count']]).toEqual([fingerprint, 6])
})

test.each([
  ['conc-list: [8, 64]', 'conc-list: [8, 64]\n            power: "False"\n            cpu-power: no'],
  ['num-worker: 2,', 'num-worker: 2, dwdp-size: 1, gpus-per-worker: 8, additional-settings: [],'],
  ['osl: 1024', 'osl: 1024\n        require-power: false'],
])('to spell out what holds anyway is no change: %s', async (from, to) => {
  expect(await plan(master(from, to))).toMatchObject({ changes: NO_CHANGES, jobs: [], findings: [] })
})

test('evals lose require-power', async () => {
  const { jobs } = await run(FIXED, master('osl: 1024', 'osl: 1024\n        require-power: true'))
  expect(new Set(jobs.map((job) => `${job.kind} ${job['require-power']}`))).toEqual(
    new Set(['single-node true', 'single-node-eval undefined']),
  )
})

test("dwdp-size multiplies a worker's GPUs, and decode has its own DRAM", async () => {
  const share = [
    '- search-space:\n          - conc-list: [2, 4]',
    '- dram-utilization: 0.5\n        search-space:\n          - conc-list: [2]',
  ]
  expect((await run(MULTI_AGENTIC, master(...OFFLOADING_PAIR, ...share))).jobs[0]).toMatchObject({
    gpus: 10,
    'exp-name': 'heron_p1x1dwdp2_d1x8_conc2_kvdram-spill',
    'total-cpu-dram-gb': 209,
    'decode-cpu-dram-gb': 419,
  })
})

test('without dram-utilization, an offloading job states no DRAM', async () => {
  const { jobs } = await run(AGENTIC, master('- dram-utilization: 0.8\n        search', '- search'))
  expect(jobs.map((job) => job['total-cpu-dram-gb'])).toEqual([0, undefined, undefined, undefined])
})

test('gpus-per-worker must agree with the sizes', async () => {
  const { stderr } = await run(
    [FIXED, MULTI],
    master('{ tp: 8,', '{ gpus-per-worker: 8, tp: 8,', 'num-worker: 2,', 'num-worker: 2, gpus-per-worker: 4,'),
  )
  expect(stderr).toMatch(/^\S+:53: warning: .*`gpus-per-worker` is 4, .* is 8.*\[gpu-count\]\n$/)
})

test('a single-node job must fit a node', async () => {
  expect((await run(VIDEO, master('gpus: 4', 'gpus: 16'))).stderr).toMatch(/needs 16 GPUs.* has 8.*\[gpu-count\]/)
})

test('settings may still declare a field that is now known, with any value', async () => {
  const base = {
    [SETTINGS]: 'extra-fields: { row: [cpu-power, gpus-per-worker], config: [power] }',
    ...master('{ tp: 8,', '{ cpu-power: high, tp: 8,', 'multinode: false', 'multinode: false\n  power: 1'),
  }
  expect(await run(FIXED, base)).toMatchObject({ findings: [], jobs: { 0: { 'cpu-power': 'high', power: 1 } } })
})
