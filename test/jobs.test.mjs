import { describe, expect, test } from 'vitest'
import { planOf } from './support/in-memory.mjs'
import {
  AGENTIC,
  addEntry,
  CHANGELOG,
  KEYS,
  MASTER,
  MULTI,
  MULTI_AGENTIC,
  OTHER,
  OTHER_MASTER,
  RUNNERS,
  replace,
  SAMPLE,
  SETTINGS,
  SINGLE,
} from './support/sample.mjs'
import { chain, NO_CHANGES } from './support/scenarios.mjs'

const jobsOf = async (key, base, options) => (await planOf({ [CHANGELOG]: addEntry(key, options) }, { base })).jobs
const COMMON = { model: 'example/heron-70b', 'model-prefix': 'heron', precision: 'fp8', 'spec-decoding': 'none' }
const VLLM = { ...COMMON, image: 'example/vllm:v1.0', framework: 'vllm' }
const DYNAMO = { ...COMMON, image: 'example/dynamo:v2.0', framework: 'dynamo' }
const SIZES = { pp: 1, 'dcp-size': 1, 'pcp-size': 1 }
const AGENTIC_FIELDS = { 'scenario-type': 'agentic-coding', duration: 3600 }

// Stored results are keyed on these fingerprints. They were worked out apart, with Python's json and hashlib.
describe('the four shapes', () => {
  test('single-node fixed', async () => {
    const jobs = await jobsOf(SINGLE)
    expect(jobs.map(({ name }) => name.slice(SINGLE.length + 1))).toEqual([
      ...['1k1k tp4 c8', '1k1k tp4 c16', '8k1k tp8 c4', '8k1k tp8 c8', '8k1k tp8 c16', '8k1k tp8 c32', '8k1k tp8 c48'],
      ...['8k1k tp8 c32 eval', '8k1k tp8 c48 eval'],
    ])
    expect(jobs[0]).toEqual({
      ...{
        ...VLLM,
        ...SIZES,
        runner: 'h200',
        isl: 1024,
        osl: 1024,
        'max-model-len': 2304,
        tp: 4,
        ep: 1,
        'dp-attn': false,
      },
      ...{ conc: 8, 'exp-name': 'heron_1k1k', disagg: false, 'run-eval': false, 'eval-only': false },
      ...{ 'config-key': SINGLE, kind: 'single-node', gpus: 4, name: `${SINGLE} 1k1k tp4 c8` },
      'recipe-fingerprint': '5ef31e8c910bf99606651a245010684b31986f7f4aea0677f74737dcf7d23548',
    })
  })

  test('multi-node fixed', async () => {
    const [job, evaluation, ...rest] = await jobsOf(MULTI)
    expect(job).toEqual({
      ...{
        ...DYNAMO,
        runner: 'gb200',
        isl: 8192,
        osl: 1024,
        'max-model-len': 9472,
        'kv-p2p-transfer': 'nixl',
        disagg: true,
      },
      prefill: {
        ...SIZES,
        'num-worker': 1,
        tp: 4,
        ep: 4,
        'dp-attn': true,
        'additional-settings': ['CONFIG_FILE=recipes/heron/1p2d.yaml:override_fast'],
      },
      decode: { ...SIZES, 'num-worker': 2, tp: 8, ep: 1, 'dp-attn': false, 'additional-settings': [] },
      ...{ conc: [64, 8], 'exp-name': 'heron_8k1k', 'run-eval': false, 'eval-only': false, 'eval-all-concs': false },
      ...{ 'config-key': MULTI, kind: 'multi-node', gpus: 20, name: `${MULTI} 8k1k p1x4ep4dpa d2x8 c8-64` },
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
    expect([job['total-cpu-dram-gb'], job['exp-name']]).toEqual([2999, 'heron_p1x8ep8dpa_d0x8_conc16_kvdram-spill'])
  })
})

describe('modifiers', () => {
  const all = { [CHANGELOG]: addEntry('heron-*') }
  const short = ({ jobs }) => jobs.map((job) => `${job.kind} ${job.conc}`)

  test('trim-conc keeps the lowest point of each recipe, and every eval', async () => {
    expect(short(await planOf(all, { args: ['--trim-conc'] }))).toEqual([
      ...['single-node 8', 'single-node 4', 'multi-node 8', 'agentic 2', 'agentic 4', 'multi-node-agentic 16'],
      ...[
        'single-node-eval 32',
        'single-node-eval 48',
        'multi-node-eval 64,8',
        'agentic-eval 8',
        'multi-node-agentic-eval 32',
      ],
    ])
  })

  test('all-evals with evals-only evaluates every 8k1k and agentic point', async () => {
    const plan = await planOf(all, { args: ['--all-evals', '--evals-only'] })
    expect(short(plan)).toEqual([
      ...[4, 8, 16, 32, 48].map((conc) => `single-node-eval ${conc}`),
      ...[
        'multi-node-eval 8,64',
        'agentic-eval 2',
        'agentic-eval 4',
        'agentic-eval 8',
        'multi-node-agentic-eval 16,32',
      ],
    ])
    expect([plan.jobs[5]['eval-all-concs'], plan.jobs[5]['eval-conc'], plan.jobs[9]['eval-conc']]).toEqual([
      true,
      undefined,
      32,
    ])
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

  test('a key is benchmarked and evaluated once, and an all-evals entry claims first', async () => {
    const plan = await planOf({
      [CHANGELOG]: chain(
        addEntry([OTHER, 'wren-*']),
        addEntry(AGENTIC),
        addEntry([OTHER, AGENTIC], { more: ['all-evals: true'] }),
      ),
    })
    expect(short(plan)).toEqual([
      ...['single-node 16', 'single-node 64', 'agentic 2', 'agentic 4', 'agentic 8'],
      ...['single-node-eval 16', 'single-node-eval 64', 'agentic-eval 2', 'agentic-eval 4', 'agentic-eval 8'],
    ])
  })
})

describe('other layouts', () => {
  test('seq-len-configs and a bare label map mean the same as today', async () => {
    const old = {
      [OTHER_MASTER]: replace('  scenarios:\n    fixed-seq-len:', '  seq-len-configs:'),
      [RUNNERS]: 'mi355x: [mi355x-north_0]\n',
      [MASTER]: KEYS[SINGLE],
    }
    expect(await planOf({ [CHANGELOG]: addEntry(OTHER) }, { base: old })).toMatchObject({
      jobs: await jobsOf(OTHER),
      findings: [],
    })
  })

  test.each(['.github/configs', 'inferencex-e2e/configs'])(
    'a move of everything to %s is no change',
    async (folder) => {
      const root = folder.startsWith('inferencex') ? 'inferencex-e2e/' : ''
      const moved = Object.entries(SAMPLE).flatMap(([path, text]) => {
        const target = path.startsWith('configs/')
          ? path.replace('configs', folder)
          : path.startsWith('.github')
            ? path
            : root + path
        return [
          [path, null],
          [target, text],
        ]
      })
      expect(await planOf(Object.fromEntries(moved))).toMatchObject({ changes: NO_CHANGES, jobs: [], findings: [] })
    },
  )

  test('the later layout', async () => {
    const key = `later:
  image: example/dynamo:v2.0
  model: example/heron-70b
  model-prefix: heron
  precision: fp8
  framework: dynamo
  runner: gb200
  multinode: true
  srt-recipe-dir: heron
  scenarios:
    fixed-seq-len:
      - isl: 1024
        osl: 1024
        require-power: true
        search-space:
          - conc-list: [4]
            num-nodes: 2
            power: { cap: 700 }
            srt-recipe: agg.yaml:low
            eval-srt-recipe: eval.yaml
            worker: { tp: 8, ep: 1, dp-attn: false, gpus-per-worker: 8, dwdp-size: 2, additional-settings: [A=1] }
`
    const worker = { ...SIZES, tp: 8, ep: 1, 'dp-attn': false, 'gpus-per-worker': 8, 'dwdp-size': 2 }
    const plan = await planOf({
      [OTHER_MASTER]: (text) => text + key,
      [RUNNERS]: replace('hardware:\n  cluster:h200-east:', 'clusters:\n  h200-east:\n    scheduler: slurm'),
    })
    expect(plan.changes).toEqual({ ...NO_CHANGES, added: ['later'] })
    expect(plan.jobs).toMatchObject([
      {
        prefill: { ...worker, 'num-worker': 1, 'additional-settings': ['A=1'] },
        decode: { ...worker, 'num-worker': 0, 'additional-settings': [] },
        ...{ 'node-count': 2, power: { cap: 700 }, 'require-power': true, gpus: 16 },
        'srt-recipe': 'benchmarks/multi_node/srt-slurm-recipes/heron/agg.yaml:low',
        'eval-srt-recipe': 'benchmarks/multi_node/srt-slurm-recipes/heron/eval.yaml',
      },
    ])
    expect(
      Object.keys(plan.jobs[0]).filter((name) => ['worker', 'num-nodes', 'srt-recipe-dir'].includes(name)),
    ).toEqual([])
  })

  test('extra fields are carried into jobs from all four places', async () => {
    const plan = await planOf({
      [SETTINGS]: 'extra-fields: { config: [warmup], scenario: dataset, row: [warmup, seed], worker: [nic] }\n',
      [MASTER]: chain(
        replace('  disagg: true', '  disagg: true\n  warmup: 1'),
        replace(
          'search-space:\n          - conc-list: [64, 8]',
          'dataset: chat\n        search-space:\n          - conc-list: [64, 8]\n            warmup: 2\n            seed:',
        ),
        replace('num-worker: 2,', 'num-worker: 2, nic: ib0,'),
      ),
    })
    expect(plan.jobs[0]).toMatchObject({ warmup: 2, dataset: 'chat', decode: { nic: 'ib0' } })
    expect(plan.jobs[0]).not.toHaveProperty('seed')
  })
})
