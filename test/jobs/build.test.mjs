// The fields of each shape of job, in the script layout.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import {
  AGENTIC,
  addEntry,
  CHANGELOG,
  MASTER,
  MULTI,
  MULTI_AGENTIC,
  RUNNERS,
  replace,
  SINGLE,
} from '../support/sample.mjs'

const jobsOf = async (key, base, options) => (await planOf({ [CHANGELOG]: addEntry(key, options) }, { base })).jobs
const COMMON = { model: 'example/heron-70b', 'model-prefix': 'heron', precision: 'fp8', 'spec-decoding': 'none' }
const VLLM = { ...COMMON, image: 'example/vllm:v1.0', framework: 'vllm' }
const DYNAMO = { ...COMMON, image: 'example/dynamo:v2.0', framework: 'dynamo' }
const SIZES = { pp: 1, 'dcp-size': 1, 'pcp-size': 1 }
const AGENTIC_FIELDS = { 'scenario-type': 'agentic-coding', duration: 3600 }

test('single-node fixed', async () => {
  const jobs = await jobsOf(SINGLE)
  expect(jobs.map(({ name }) => name.slice(SINGLE.length + 1))).toEqual([
    '1k1k tp4 c8',
    '1k1k tp4 c16',
    '8k1k tp8 c4',
    '8k1k tp8 c8',
    '8k1k tp8 c16',
    '8k1k tp8 c32',
    '8k1k tp8 c48',
    '8k1k tp8 c32 eval',
    '8k1k tp8 c48 eval',
  ])
  expect(jobs[0]).toEqual({
    ...VLLM,
    ...SIZES,
    runner: 'h200',
    isl: 1024,
    osl: 1024,
    'max-model-len': 2304,
    tp: 4,
    ep: 1,
    'dp-attn': false,
    conc: 8,
    'exp-name': 'heron_1k1k',
    disagg: false,
    'run-eval': false,
    'eval-only': false,
    'config-key': SINGLE,
    kind: 'single-node',
    gpus: 4,
    name: `${SINGLE} 1k1k tp4 c8`,
    'recipe-fingerprint': '5ef31e8c910bf99606651a245010684b31986f7f4aea0677f74737dcf7d23548',
  })
})

test('multi-node fixed', async () => {
  const [job, evaluation, ...rest] = await jobsOf(MULTI)
  expect(job).toEqual({
    ...DYNAMO,
    runner: 'gb200',
    isl: 8192,
    osl: 1024,
    'max-model-len': 9472,
    'kv-p2p-transfer': 'nixl',
    disagg: true,
    prefill: {
      ...SIZES,
      'num-worker': 1,
      tp: 4,
      ep: 4,
      'dp-attn': true,
      'additional-settings': ['CONFIG_FILE=recipes/heron/1p2d.yaml:override_fast'],
    },
    decode: { ...SIZES, 'num-worker': 2, tp: 8, ep: 1, 'dp-attn': false, 'additional-settings': [] },
    conc: [64, 8],
    'exp-name': 'heron_8k1k',
    'run-eval': false,
    'eval-only': false,
    'eval-all-concs': false,
    'config-key': MULTI,
    kind: 'multi-node',
    gpus: 20,
    name: `${MULTI} 8k1k p1x4ep4dpa d2x8 c8-64`,
    'recipe-fingerprint': 'aec7575b772a23ecc9d839cf8b7d86bdca3ff2440f7ec03139db9ff852a0c6d3',
  })
  const marks = { 'run-eval': true, 'eval-only': true, 'eval-conc': 64, 'recipe-fingerprint': undefined }
  expect([evaluation, ...rest]).toEqual([{ ...job, ...marks, kind: 'multi-node-eval', name: `${job.name} eval` }])
})

test('single-node agentic', async () => {
  const jobs = await jobsOf(AGENTIC)
  expect(jobs.map((job) => [job.kind, job['exp-name'], job['total-cpu-dram-gb']])).toEqual([
    ['agentic', 'heron_tp8_conc2_kvnone', 0],
    ['agentic', 'heron_tp4_conc4_kvdram-spill', 419],
    ['agentic', 'heron_tp4_conc8_kvdram-spill', 419],
    ['agentic-eval', 'heron_tp4_conc8_kvdram-spill', 419],
  ])
  expect(jobs[1]['recipe-fingerprint']).toBe('a1f02c50e1dfaf7086775371d13dbe3f3776aae637aa73bc74ee714dd75d92ab')
})

test('multi-node agentic', async () => {
  const jobs = await jobsOf(MULTI_AGENTIC)
  expect(jobs.map((job) => [job.kind, job.conc, job['eval-conc'], job['exp-name']])).toEqual([
    ['multi-node-agentic', [16], undefined, 'heron_p1x8ep8dpa_d0x8_conc16'],
    ['multi-node-agentic', [32], undefined, 'heron_p1x8ep8dpa_d0x8_conc32'],
    ['multi-node-agentic-eval', [32], 32, 'heron_p1x8ep8dpa_d0x8_conc32'],
  ])
  expect(jobs[0]).toMatchObject({
    ...AGENTIC_FIELDS,
    gpus: 8,
    'recipe-fingerprint': '533155b7c523bd8c0603767c54ee32c362cb7e925607d866cbeb736c31487b46',
  })
})

test('a fingerprint escapes everything from U+007F up', async () => {
  const [job] = await jobsOf(SINGLE, {
    [MASTER]: replace('example/heron-70b', '"héron🐦"\n  router: { name: "a\\x7f b", version: v1 }'),
  })
  expect(job['recipe-fingerprint']).toBe('cdd3b2bcba52e1207c3ca53205dfd08289968bc66110ce81ea3443419bd80d01')
})

test.each(['y', 'n', 'e3', '1234e56', '2026-08-22'])('%s is text, as in PyYAML', async (word) => {
  const [job] = await jobsOf(SINGLE, { [MASTER]: replace('precision: fp8', `precision: ${word}`) })
  expect(job.precision).toBe(word)
})

test('DRAM is capped, and a prefill replica counts for at most a node', async () => {
  const row = 'conc-list: [16]\n            kv-offloading: dram\n            kv-offload-backend: { name: spill }'
  const [job] = await jobsOf(MULTI_AGENTIC, {
    [MASTER]: replace(
      '- search-space:\n          - conc-list: [16, 32]',
      `- dram-utilization: 1\n        search-space:\n          - ${row}`,
    ),
    [RUNNERS]: (text) => `${text}  cluster:gb200-west: { available-cpu-dram-mib: 4000000, gpus-per-node: 4 }\n`,
  })
  expect({ dramGb: job['total-cpu-dram-gb'], expName: job['exp-name'] }).toEqual({
    dramGb: 2999,
    expName: 'heron_p1x8ep8dpa_d0x8_conc16_kvdram-spill',
  })
})
