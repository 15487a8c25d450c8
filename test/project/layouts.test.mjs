// Older and newer ways to lay out a repository's files give the expected jobs.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import {
  addEntry,
  CHANGELOG,
  KEYS,
  MASTER,
  OTHER,
  OTHER_MASTER,
  RUNNERS,
  replace,
  SAMPLE,
  SINGLE,
} from '../support/sample.mjs'
import { NO_CHANGES } from '../support/scenarios.mjs'

const jobsOf = async (key, base, options) => (await planOf({ [CHANGELOG]: addEntry(key, options) }, { base })).jobs
const SIZES = { pp: 1, 'dcp-size': 1, 'pcp-size': 1 }

test('seq-len-configs and a bare label map mean the same as scenarios and labels', async () => {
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
  'a move of everything to %s is not a change',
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

test('the recipe layout', async () => {
  const key = `with-recipes:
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
  expect(plan.changes).toEqual({ ...NO_CHANGES, added: ['with-recipes'] })
  expect(plan.jobs).toMatchObject([
    {
      prefill: { ...worker, 'num-worker': 1, 'additional-settings': ['A=1'] },
      decode: { ...worker, 'num-worker': 0, 'additional-settings': [] },
      'node-count': 2,
      power: { cap: 700 },
      'require-power': true,
      gpus: 16,
      'srt-recipe': 'benchmarks/multi_node/srt-slurm-recipes/heron/agg.yaml:low',
      'eval-srt-recipe': 'benchmarks/multi_node/srt-slurm-recipes/heron/eval.yaml',
    },
  ])
  expect(Object.keys(plan.jobs[0]).filter((name) => ['worker', 'num-nodes', 'srt-recipe-dir'].includes(name))).toEqual(
    [],
  )
})
