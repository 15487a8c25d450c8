// The layout that InferenceX has had since August 2026.
import { describe, expect, test } from 'vitest'
import { planOf, validationOf } from './support/in-memory.mjs'
import {
  AGENTIC,
  CHANGELOG,
  FIXED,
  KEYS,
  LATER,
  MASTER,
  MULTI,
  MULTI_AGENTIC,
  MULTI_RECIPE,
  POLICY_FILE,
  RUNNERS,
  runAll,
  VIDEO,
} from './support/later.mjs'
import { runCli } from './support/runner.mjs'
import { addEntry, replace, SETTINGS } from './support/sample.mjs'
import { chain, NO_CHANGES, sampleWith } from './support/scenarios.mjs'

const plan = (edits, options) => planOf(edits, { files: LATER, ...options })
const run = (keys, base, options) => plan({ [CHANGELOG]: runAll(keys) }, { base, ...options })
const master = (...pairs) => ({
  [MASTER]: (text) => {
    let edited = text
    for (let index = 0; index < pairs.length; index += 2) edited = replace(pairs[index], pairs[index + 1])(edited)
    return edited
  },
})
const selecting = (selector) => master('disagg.yaml:override_wide', selector)
const OFFLOADING_PAIR = [
  'worker: { tp: 8, ep: 1, dp-attn: false }',
  `kv-offloading: dram
            kv-offload-backend: { name: spill }
            prefill: { num-worker: 1, tp: 1, dwdp-size: 2, ep: 1, dp-attn: false }
            decode: { num-worker: 1, tp: 8, ep: 1, dp-attn: false }`,
]

describe('fields', () => {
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
})

describe('node-count', () => {
  const nodesOf = async (base) => {
    const { jobs, rules } = await run(MULTI, base)
    return [jobs[0]?.['node-count'], ...rules]
  }
  const plainFile = (text) => ({
    ...selecting('disagg.yaml'),
    [MULTI_RECIPE]: `schema: 2\nroles: { a: { nodes: 3 } }\n${text}`,
  })

  // The row's own pools take 5 nodes.
  test.each([
    ['disagg.yaml:base', 4],
    ['disagg.yaml:override_w*', 6],
    ['disagg.yaml:zip_override_sizes[0]', 9],
    ['disagg.yaml:zip_override_sizes[1]', 11],
    ['disagg.yaml:zip_override_sizes', 5],
    ['disagg.yaml:*', 5],
    ['disagg.yaml', 5],
    ['disagg.yaml:zip_override_sizes[2]', 5, 'missing-recipe'],
    ['disagg.yaml:override_wid', 5, 'missing-recipe'],
    ['disagg.yaml:schema', 5, 'missing-recipe'],
    ['agg.yaml:base', 5, 'missing-recipe'],
    ['gone.yaml', 5, 'missing-recipe'],
    ['../../../../../../outside.yaml', 5, 'missing-recipe'],
  ])('of %s', async (selector, ...expected) => {
    expect(await nodesOf(selecting(selector))).toEqual(expected)
  })

  const BOTH = 'frontend: { dedicated_node: true }\nbenchmark: { client_dedicated_node: true'
  test.each([
    ['', 3],
    ['services: [{ nodes: "2" }, { nodes: 9, enabled: false }, { nodes: colocate }]', 5],
    ['services: [{ type: nats, placement: { node: dedicated } }]', 4],
    ['services: [{ type: etcd }]\ninfra: { etcd_nats_dedicated_node: true }', 3],
    ['services: [{ type: etcd, enabled: false }]\ninfra: { etcd_nats_dedicated_node: true }', 4],
    [`${BOTH} }`, 4],
    [`${BOTH}, colocate_with_frontend: false }`, 5],
  ])('of a file with %j', async (text, nodes) => {
    expect(await nodesOf(plainFile(text))).toEqual([nodes])
  })

  test.each([
    ['null deletes', { [MULTI_RECIPE]: replace('override_wide:', 'override_wide:\n  frontend: null') }, [5]],
    [
      'another schema does not count',
      { [MULTI_RECIPE]: replace('override_wide:', 'override_wide:\n  schema: 1') },
      [5],
    ],
    [
      'the later of two fields counts',
      { [MULTI_RECIPE]: replace('{ nodes: 4 }', '{ nodes: 4, nodes: 7 }') },
      [9, 'recipe-syntax'],
    ],
    ['line ends and a BOM do not count', { [MULTI_RECIPE]: (text) => `\ufeff${text.replaceAll('\n', '\r\n')}` }, [6]],
    [
      'a setting wins over the pool',
      master(':override_wide', '', 'num-worker: 2,', 'additional-settings: [DECODE_NODES=9], num-worker: 2,'),
      [10],
    ],
    [
      "a worker's hardware names the cluster",
      master(':override_wide', '', /\{ num-worker/g, '{ hardware: h200-east, num-worker'),
      [3],
    ],
  ])('%s', async (_, base, expected) => {
    expect(await nodesOf(base)).toEqual(expected)
  })

  test.each([
    ['yaml-syntax', `${MULTI_RECIPE}:3`, { [MULTI_RECIPE]: replace('engine: vllm', 'engine: "vllm') }],
    ['invalid-value', `${MULTI_RECIPE}:11`, { [MULTI_RECIPE]: replace('nodes: 4', 'nodes: four') }],
    [
      'invalid-value',
      `${MULTI_RECIPE}:13`,
      { ...selecting('disagg.yaml:zip_override_sizes[0]'), [MULTI_RECIPE]: replace('[6, 8]', '[6, 8, 9]') },
    ],
    ['limit', `${MULTI_RECIPE}:1`, { [MULTI_RECIPE]: `a: ${'['.repeat(99)}${']'.repeat(99)}` }],
    [
      'hardware-facts',
      `${MASTER}:40`,
      { ...selecting('disagg.yaml'), [RUNNERS]: (text) => `${text}  gb200-east: { gpus-per-node: 8 }\n` },
    ],
    ['hardware-facts', `${MASTER}:40`, { ...selecting('disagg.yaml'), [RUNNERS]: null }],
  ])('%s at %s stops the plan, and validate', async (rule, place, base) => {
    const { rules, stderr } = await run(MULTI, base)
    expect([rules, stderr]).toEqual([[rule], expect.stringContaining(`${place}: error: \`${MULTI}\``)])
    expect((await validationOf(base, LATER)).stderr).toContain(`${place}: error: `)
  })

  test('a file that cannot be read only warns where nothing needs it', async () => {
    const base = {
      ...master(' agg.yaml', ' agg.yaml\n            num-nodes: 7'),
      [MULTI_RECIPE.replace('disagg', 'agg')]: 'a: [',
    }
    expect(await run(MULTI_AGENTIC, base)).toMatchObject({ rules: ['recipe-syntax'], jobs: { 0: { 'node-count': 7 } } })
  })
})

describe('video', () => {
  test('a row is one job', async () => {
    const { jobs, names } = await run(VIDEO)
    expect(names).toEqual([`${VIDEO} video g4 c1-2`, `${VIDEO} video g2 c1`])
    expect(jobs[0]).toMatchObject({
      ...{ kind: 'video', gpus: 4, spec: 'clips.v2.yaml', set: 'short', 'conc-list': [2, 1] },
      ...{ 'exp-name': 'lark_video_clips.v2_short_g4', 'scenario-type': 'video-generation', 'spec-decoding': 'none' },
      ...{ disagg: false, 'dp-attn': false, 'run-eval': false },
    })
    expect(jobs[0]).not.toHaveProperty('conc')
  })

  test('trimming keeps its lowest concurrency, and it has no evals', async () => {
    const { jobs } = await run(VIDEO, {}, { args: ['--trim-conc', '--all-evals'] })
    expect(jobs.map((job) => job['conc-list'])).toEqual([[1], [1]])
  })

  test('new points run without an entry', async () => {
    expect(await plan(master('sglang:v3.0', 'sglang:v3.1'))).toMatchObject({ keys: [VIDEO], jobs: { length: 2 } })
  })

  test.each([
    ['missing-field', 'video-generation', { [CHANGELOG]: addEntry(VIDEO) }],
    ['missing-field', VIDEO, { [CHANGELOG]: addEntry('*') }],
    [
      'append-only',
      'cannot run video',
      {
        ...master('[2, 1]', '[2, 1, 4]'),
        [CHANGELOG]: addEntry(VIDEO, { more: ['scenario-type: [video-generation]', 'append-only: true'] }),
      },
    ],
    [
      'conflicting-fields',
      'multi-node',
      master('multinode: false\n  srt-recipe-dir: lark', 'multinode: true\n  srt-recipe-dir: lark'),
    ],
    ['unknown-field', 'A video row has', master('gpus: 4', 'gpus: 4, tp: 4')],
  ])('error %s: %s', async (rule, words, edits) => {
    expect(await plan(edits)).toMatchObject({ code: 1, rules: [rule], stderr: expect.stringContaining(words) })
  })

  test('the command line runs it only by name, and changelog add names it', async () => {
    const repository = sampleWith({}, LATER)
    const jobsFor = (...args) => runCli(repository.dir, 'test-config', '--config-keys', VIDEO, ...args)
    expect(await jobsFor()).toMatchObject({
      stdout: '[]\n',
      stderr: expect.stringContaining('--scenario-type video-generation'),
    })
    expect(JSON.parse((await jobsFor('--scenario-type', 'video-generation')).stdout)).toHaveLength(2)
    await runCli(
      repository.write(master('sglang:v3.0', 'sglang:v3.1')).dir,
      'changelog',
      'add',
      '--description',
      'Bump',
    )
    expect((await runCli(repository.dir, 'plan')).stdout).toContain(
      '2 benchmarks for 1 key, selected by a new changelog entry',
    )
  })
})

describe('evals', () => {
  const evalsOf = ({ jobs }) =>
    jobs.filter((job) => job['eval-only']).map((job) => `${job['eval-framework']} ${job.tp ?? 'multi'} ${job.conc}`)
  const vendor = {
    [SETTINGS]: 'vendor-evals:\n  heron: { eval-framework: vendor, eval-suite: tools }\n  kimik3: off\n',
  }
  const twin = (key, ...pairs) => ({
    [MASTER]: (text) => text + master(key, 'twin', ...pairs)[MASTER](KEYS[key]),
  })

  test('a deployment whose jobs are all small still gets one', async () => {
    const result = await run([AGENTIC, MULTI_AGENTIC])
    expect(evalsOf(result)).toEqual(['lm-eval 4 8', 'lm-eval multi 4'])
    expect(result.jobs.at(-1)).toMatchObject({ 'eval-suite': '', 'eval-conc': 4 })
  })

  test('single-node agentic groups are told apart by image', async () => {
    expect(evalsOf(await run([AGENTIC, 'twin'], twin(AGENTIC, 'v1.0', 'v2', '[4, 8]', '[6]')))).toEqual([
      'lm-eval 4 8',
      'lm-eval 4 6',
    ])
  })

  test("a vendor's suite takes every agentic job, and the standard evals follow", async () => {
    const result = await run([MULTI_AGENTIC, AGENTIC], vendor)
    expect(evalsOf(result)).toEqual([
      ...['vendor multi 2', 'vendor multi 4', 'vendor 8 2', 'vendor 4 4', 'vendor 4 8'],
      ...['lm-eval 4 8', 'lm-eval multi 4'],
    ])
    expect(result.names).toContain(`${AGENTIC} agentic tp8 c2 eval vendor`)
  })

  test('with all-evals, a vendor eval is never merged', async () => {
    expect(evalsOf(await run(MULTI_AGENTIC, vendor, { args: ['--all-evals'] }))).toEqual([
      'vendor multi 2',
      'lm-eval multi 2,4',
      'vendor multi 4',
    ])
  })

  test('the built-in table stays beside the settings', async () => {
    const of = async (prefix) =>
      (await run(AGENTIC, { ...vendor, ...master(/prefix: heron/g, `prefix: ${prefix}`) })).jobs[3]['eval-suite']
    expect([await of('minimaxm3'), await of('kimik3')]).toEqual(['minimax_m3_full', ''])
  })

  test('of two evals for one point, the one that does not offload stays', async () => {
    const { jobs } = await run(
      AGENTIC,
      master('tp: 8, kv-offloading: none, conc-list: [2]', 'tp: 4, kv-offloading: none, conc-list: [8]'),
      { args: ['--all-evals', '--evals-only'] },
    )
    expect(jobs.map((job) => `${job['kv-offloading']} ${job.conc}`)).toEqual(['none 8', 'dram 4'])
  })

  test('a merged eval is cut to the points that are left', async () => {
    const base = twin(MULTI, 'v1.0', 'v2', '[8, 64]', '[64, 128]')
    expect(evalsOf(await run([MULTI, 'twin'], base, { args: ['--all-evals'] }))).toEqual([
      'lm-eval multi 8,64',
      'lm-eval multi 128',
    ])
  })

  test('entries collide too, and the key that loses is told', async () => {
    const result = await plan(
      { [CHANGELOG]: chain(addEntry(MULTI), addEntry('twin')) },
      { base: twin(MULTI, 'v1.0', 'v2') },
    )
    expect(evalsOf(result)).toEqual(['lm-eval multi 8,64'])
    expect(result.findings).toContainEqual(expect.objectContaining({ rule: 'lost-evals', key: 'twin' }))
  })

  test('the generator commands mark agentic jobs, and print the added evals', async () => {
    const { stdout } = await runCli(sampleWith(vendor, LATER).dir, 'test-config', '--config-keys', AGENTIC)
    expect(JSON.parse(stdout).map((job) => [job['run-eval'], job['eval-framework'], job['eval-only']])).toEqual([
      ...Array(3).fill([true, 'vendor', undefined]),
      [true, 'lm-eval', true],
    ])
  })

  test.each(['--smoke', '--exp-names a b', '--trim-conc', '--scenario-type audio'])(
    '%s points to jobs-from',
    async (flag) => {
      const result = await plan({}, { args: ['--generate', `full-sweep ${flag}`] })
      expect(result).toMatchObject({ rules: ['invalid-input'], stderr: expect.stringContaining('jobs-from') })
    },
  )
})

describe('entries', () => {
  const retire = (keys) => ({ [CHANGELOG]: addEntry(keys, { more: ['retired: true'] }) })
  const gone = master(KEYS[VIDEO], '')

  test('a retired key runs nothing', async () => {
    expect(await plan({ ...gone, ...retire('lark-*') })).toMatchObject({
      ...{ jobs: [], keys: [], findings: [], changes: { removed: [VIDEO] } },
      ...{ entries: [{ retired: true }], reason: 'No jobs: the new entries only retire keys.' },
    })
  })

  test.each([
    ['conflicting-fields', [VIDEO, FIXED]],
    ['unknown-key', [VIDEO, 'never']],
  ])('%s for retiring %s', async (rule, keys) => {
    expect((await plan({ ...gone, ...retire(keys) })).rules).toEqual([rule])
  })

  test.each(['--all-evals', '--evals-only'])('no-evals excludes %s', async (flag) => {
    const edits = { [CHANGELOG]: addEntry(FIXED, { more: ['no-evals: true'] }) }
    expect((await plan(edits, { args: [flag] })).rules).toEqual(['conflicting-fields'])
  })
})

test.each([
  [undefined, '1.245'],
  [[], '0.995'],
  [['checklist-complete'], '1.495'],
  [['patchwork'], '0.125'],
])('the later priority policy, with the criteria %j', async (criteria, priority) => {
  const policy = `version: 1
base-score: 1.0
patchwork-score: 0.125
adjustments: { additional-node: -0.001, multi-node: 0.25, checklist-complete: 0.5 }
`
  expect((await run(MULTI, { [POLICY_FILE]: policy }, { queue: { criteria } })).jobs[0].priority).toBe(priority)
  expect((await validationOf({ [POLICY_FILE]: policy }, LATER)).findings).toEqual([])
})
