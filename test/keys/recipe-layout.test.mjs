// The fields and defaults of keys in the recipe layout (keys with `srt-recipe-dir`).
import { expect, test } from 'vitest'
import { AGENTIC, FIXED, MULTI, MULTI_AGENTIC, VIDEO } from '../support/recipe-layout.mjs'
import { masterEdit, planEdits, planKeys } from '../support/recipe-layout-plans.mjs'
import { NO_CHANGES } from '../support/scenarios.mjs'

const OFFLOADING_PAIR = [
  'worker: { tp: 8, ep: 1, dp-attn: false }',
  `kv-offloading: dram
            kv-offload-backend: { name: spill }
            prefill: { num-worker: 1, tp: 1, dwdp-size: 2, ep: 1, dp-attn: false }
            decode: { num-worker: 1, tp: 8, ep: 1, dp-attn: false }`,
]

test('a plan fills in the defaults of each kind', async () => {
  const { jobs, rules } = await planKeys('*')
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
])('the fingerprint of a row with "%s" is the released one', async (line, fingerprint) => {
  const [job] = (await planKeys(MULTI, masterEdit('conc-list: [8, 64]', `conc-list: [8, 64]${line}`))).jobs
  expect({ fingerprint: job['recipe-fingerprint'], nodes: job['node-count'] }).toEqual({ fingerprint, nodes: 6 })
})

test.each([
  ['conc-list: [8, 64]', 'conc-list: [8, 64]\n            power: "False"\n            cpu-power: no'],
  ['num-worker: 2,', 'num-worker: 2, dwdp-size: 1, gpus-per-worker: 8, additional-settings: [],'],
  ['osl: 1024', 'osl: 1024\n        require-power: false'],
])('spelling out a default is not a change: %s', async (from, to) => {
  expect(await planEdits(masterEdit(from, to))).toMatchObject({ changes: NO_CHANGES, jobs: [], findings: [] })
})

test('eval jobs do not have require-power', async () => {
  const { jobs } = await planKeys(FIXED, masterEdit('osl: 1024', 'osl: 1024\n        require-power: true'))
  expect(new Set(jobs.map((job) => `${job.kind} ${job['require-power']}`))).toEqual(
    new Set(['single-node true', 'single-node-eval undefined']),
  )
})

test("dwdp-size multiplies a worker's GPUs, and decode has its own DRAM", async () => {
  const share = [
    '- search-space:\n          - conc-list: [2, 4]',
    '- dram-utilization: 0.5\n        search-space:\n          - conc-list: [2]',
  ]
  expect((await planKeys(MULTI_AGENTIC, masterEdit(...OFFLOADING_PAIR, ...share))).jobs[0]).toMatchObject({
    gpus: 10,
    'exp-name': 'heron_p1x1dwdp2_d1x8_conc2_kvdram-spill',
    'total-cpu-dram-gb': 209,
    'decode-cpu-dram-gb': 419,
  })
})

test('without dram-utilization, an offloading job states no DRAM', async () => {
  const { jobs } = await planKeys(AGENTIC, masterEdit('- dram-utilization: 0.8\n        search', '- search'))
  expect(jobs.map((job) => job['total-cpu-dram-gb'])).toEqual([0, undefined, undefined, undefined])
})

test('gpus-per-worker must agree with the sizes', async () => {
  const { stderr } = await planKeys(
    [FIXED, MULTI],
    masterEdit('{ tp: 8,', '{ gpus-per-worker: 8, tp: 8,', 'num-worker: 2,', 'num-worker: 2, gpus-per-worker: 4,'),
  )
  expect(stderr).toMatch(/^\S+:53: warning: .*`gpus-per-worker` is 4, .* is 8.*\[gpu-count\]\n$/)
})

test('a single-node job must fit a node', async () => {
  expect((await planKeys(VIDEO, masterEdit('gpus: 4', 'gpus: 16'))).stderr).toMatch(
    /needs 16 GPUs.* has 8.*\[gpu-count\]/,
  )
})
