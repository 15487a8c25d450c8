// The rules that compare a recipe file with the row that uses it.
import { describe, expect, test } from 'vitest'
import { stringify } from 'yaml'
import { planOf } from '../support/in-memory.mjs'
import { addEntry, CHANGELOG, KEYS, MASTER, MULTI, MULTI_AGENTIC, replace } from '../support/sample.mjs'

const FILE = 'benchmarks/multi_node/srt-slurm-recipes/heron/1p2d.yaml'

// The row: 8k1k at 8 and 64, one prefill worker of tp 4, ep 4 and dp-attn, and two decode workers of tp 8.
const VALID_FILE = {
  model: { container: 'example/dynamo:v2.0' },
  identity: { container: { image: 'example/dynamo:v2.0' } },
  resources: { gpus_per_node: 4, prefill_nodes: 1, prefill_workers: 1, decode_nodes: 4, decode_workers: 2 },
  backend: {
    sglang_config: {
      prefill: { 'tp-size': 4, 'dp-size': 4, 'ep-size': 4, 'enable-dp-attention': true, 'context-length': 8192 },
      decode: { 'tensor-parallel-size': 8, 'context-length': 9216 },
    },
  },
  benchmark: { isl: 8192, osl: 1024, concurrencies: '8x64' },
}
const [PREFILL, DECODE] = ['prefill', 'decode'].map((role) => `backend.sglang_config.${role}`)

/** The valid recipe file, with values set at dotted paths. */
function fileWith(values) {
  const file = structuredClone(VALID_FILE)
  for (const [path, value] of Object.entries(values)) {
    const steps = path.split('.')
    steps.slice(0, -1).reduce((map, step) => map[step], file)[steps.at(-1)] = value
  }
  return stringify(file)
}

const PLAIN = { [MASTER]: replace(':override_fast', '') }
const planWith = (text, edits = {}) => planOf({ [FILE]: text, [CHANGELOG]: addEntry(MULTI), ...edits }, { base: PLAIN })
const engine = (name, prefill, decode = { 'tensor-parallel-size': 8 }) => ({
  backend: { [`${name}_config`]: { prefill, decode } },
})
const SPECULATES = { [`${DECODE}.speculative-algorithm`]: 'EAGLE' }

test.each([
  ['recipe-image', 'container: example/dynamo:v1', { 'model.container': 'example/dynamo:v1', identity: undefined }],
  ['recipe-image', 'image: example/dynamo:v1', { 'identity.container.image': 'example/dynamo:v1' }],
  ['recipe-conc', 'concurrencies: 8x32', { 'benchmark.concurrencies': '8x32' }],
  ['recipe-conc', 'concurrencies: 64', { 'benchmark.concurrencies': 64 }],
  ['recipe-lengths', 'isl: 1024', { 'benchmark.isl': 1024 }],
  ['recipe-lengths', 'context-length: 9000', { [`${DECODE}.context-length`]: 9000 }],
  ['recipe-lengths', 'context-length: 8000', { [`${PREFILL}.context-length`]: 8000 }],
  ['recipe-workers', 'decode_workers: 1', { 'resources.decode_workers': 1 }],
  ['recipe-workers', 'tensor-parallel-size: 4', { [`${DECODE}.tensor-parallel-size`]: 4 }],
  ['recipe-workers', 'ep-size: 2', { [`${PREFILL}.ep-size`]: 2 }],
  ['recipe-workers', 'moe-a2a-backend: deepep', { [`${DECODE}.moe-a2a-backend`]: 'deepep' }],
  [
    'recipe-workers',
    'enable-dp-attention: true',
    { [`${DECODE}.enable-dp-attention`]: true, [`${PREFILL}.enable-dp-attention`]: 'true' },
  ],
  ['recipe-workers', 'decode_nodes: 2', { 'resources.decode_nodes': 2 }],
  ['recipe-workers', 'gpus_per_decode: 8', { 'resources.gpus_per_decode': 8, [`${DECODE}.tensor-parallel-size`]: 4 }],
  ['missing-chat-template', 'use_chat_template: false', { ...SPECULATES, 'benchmark.use_chat_template': false }],
])('%s points at %j', async (rule, words, values) => {
  const text = fileWith(values)
  const { findings } = await planWith(text)
  expect(findings).toMatchObject([{ rule, file: FILE, key: MULTI }])
  expect(text.split('\n')[findings[0].line - 1].trim()).toBe(words)
})

test.each([
  ['a sound file', {}],
  [
    'roles that share their nodes',
    { 'resources.decode_nodes': 3, 'resources.prefill_nodes': 2, 'backend.allow_prefill_decode_colocation': true },
  ],
  ['an alias', { 'model.container': 'dynamo' }],
  ['a variable', { 'model.container': 'example/dynamo:$TAG' }],
  ["enroot's #", { 'model.container': 'example#dynamo:v2.0' }],
  ['concurrencies as a list', { 'benchmark.concurrencies': [64, 8] }],
  [
    'a file that states nothing',
    { model: undefined, identity: undefined, resources: undefined, backend: undefined, benchmark: {} },
  ],
  ['the same GPUs in all', { 'resources.decode_workers': 4, [`${DECODE}.tensor-parallel-size`]: 4 }],
  ["vLLM's arithmetic", engine('vllm', { 'data-parallel-size': 4, 'enable-expert-parallel': true })],
  [
    "TensorRT-LLM's spelling",
    engine('trtllm', { tensor_parallel_size: 4, moe_expert_parallel_size: 4, enable_attention_dp: true }),
  ],
  ['no chat template without speculation', { 'benchmark.use_chat_template': false }],
])('%s gets no finding', async (_, values) => {
  expect((await planWith(fileWith(values))).findings).toEqual([])
})

test('one-GPU workers have no ep or dp-attn to compare', async () => {
  const text = fileWith({ [PREFILL]: { 'tp-size': 1 } })
  expect((await planWith(text, { [MASTER]: replace('              tp: 4', '              tp: 1') })).rules).toEqual([])
})

describe('a fixed-length multi-node row', () => {
  const dataParallel = engine('vllm', { 'data-parallel-size': 4, 'enable-expert-parallel': true })
  const withTp = (tp) => ({ [MASTER]: replace('              tp: 4', `              tp: ${tp}`) })

  test("may repeat the file's tensor-parallel size", async () => {
    expect((await planWith(fileWith(dataParallel), withTp(1))).rules).toEqual([])
  })

  test('only labels its results', async () => {
    expect((await planWith(fileWith(dataParallel), withTp(2))).findings).toMatchObject([
      { rule: 'recipe-workers', message: expect.stringContaining('mislabelled') },
    ])
  })
})

test.each([
  [1, ['recipe-workers']],
  [2, []],
])('spread_workers with two workers on %d nodes gives %j', async (nodes, rules) => {
  const values = { 'resources.spread_workers': true, 'resources.gpus_per_node': 16, 'resources.decode_nodes': nodes }
  expect((await planWith(fileWith(values))).rules).toEqual(rules)
})

describe('a launcher that rewrites the benchmark', () => {
  const text = fileWith({ 'benchmark.concurrencies': 4, 'benchmark.isl': 1024 })
  const REWRITE = 'yq -i ".benchmark.concurrencies = $CONC_LIST" "$CONFIG_FILE"\n'
  const BOTH = ['recipe-conc', 'recipe-lengths']

  test.each([
    [{ 'runners/launch_gb200-other.sh': REWRITE }, []],
    [{ 'runners/launch_gb200-west.py': 'recipe["concurrencies"] = concs\n' }, []],
    [{ 'runners/launch_gb200-west.sh': 'bash runners/rewrite.sh\n', 'runners/rewrite.sh': REWRITE }, []],
    [{ 'runners/launch_gb200-west.sh': `# ${REWRITE}apply # concurrencies\n`, 'runners/rewrite.sh': REWRITE }, BOTH],
    [{ 'runners/launch_h200-east.sh': REWRITE }, BOTH],
  ])('%j leaves %j', async (launchers, rules) => {
    expect((await planWith(text, launchers)).rules).toEqual(rules)
  })
})

describe('a recipe file that a launcher copies into place', () => {
  const SOURCE = '$GITHUB_WORKSPACE/benchmarks/multi_node/srt-slurm-recipes/heron-gb200'

  test.each([
    [`cp -rT "${SOURCE}" \\\n  recipes/heron`, []],
    [`if true; then cp -r "${SOURCE}"/* "$SRT_DIR/recipes/heron/"; fi`, []],
    [`cp "${SOURCE}"/*.yaml recipes/heron/`, []],
    [`FROM="${SOURCE}"\ncp -rT "$FROM" recipes/heron`, []],
    [`cp "${SOURCE}/new.yaml" ./recipes/heron`, []],
    [`cp -rT "${SOURCE}" recipes/heron-2`, ['missing-recipe']],
    [`cp -rT "${SOURCE}-old" recipes/heron`, ['missing-recipe']],
    [`# cp -rT "${SOURCE}" recipes/heron`, ['missing-recipe']],
  ])('%s gives %j', async (command, rules) => {
    const base = {
      'runners/launch_gb200-west.sh': `${command}\n`,
      [FILE.replace('/1p2d', '-gb200/new')]: 'name: new\n',
    }
    const edits = { [MASTER]: replace('1p2d.yaml:override_fast', 'new.yaml'), [CHANGELOG]: addEntry(MULTI) }
    expect((await planOf(edits, { base })).rules).toEqual(rules)
  })
})

test('an aggregated file with a row that has decode workers', async () => {
  const text = fileWith({
    resources: { agg_workers: 1 },
    backend: { vllm_config: { aggregated: { 'tensor-parallel-size': 4 } } },
  })
  expect((await planWith(text)).findings).toMatchObject([
    { rule: 'recipe-workers', file: MASTER, message: expect.stringContaining('aggregated') },
  ])
})

test('the files of llmd frameworks lie elsewhere', async () => {
  const edits = { [MASTER]: replace('framework: dynamo', 'framework: llmd') }
  expect((await planWith(fileWith({ 'benchmark.isl': 1 }), edits)).rules).toEqual([])
})

test("a job's gpus are those of its recipe file", async () => {
  const gpus = async (values) => (await planWith(fileWith(values))).jobs[0].gpus
  expect({
    unchanged: await gpus({}),
    withPipelineParallel: await gpus({ [`${DECODE}.pp-size`]: 2 }),
    withoutBackend: await gpus({ backend: undefined }),
  }).toEqual({ unchanged: 20, withPipelineParallel: 36, withoutBackend: 20 })
})

test.each([
  ['missing-recipe', '1p2d.yaml', '1p3d.yaml'],
  ['missing-recipe', 'override_fast', 'override_slow'],
  [undefined, 'recipes/heron/', 'recipes/elsewhere/'],
  [undefined, 'recipes/heron/', ''],
])('%s for %s as %s', async (rule, from, to) => {
  const { findings } = await planOf({ [MASTER]: replace(from, to), [CHANGELOG]: addEntry(MULTI) })
  expect(findings.map((one) => one.rule)).toEqual(rule ? [rule] : [])
})

test.each([
  ['name: a\nbenchmark: [\n', 'cannot be read'],
  ['backend:\n  a: 1\n  a: 2\n', 'appears twice'],
])('recipe-syntax for %j, which stops no job', async (text, words) => {
  expect(await planWith(text)).toMatchObject({
    code: 0,
    keys: [MULTI],
    findings: [{ rule: 'recipe-syntax', file: FILE, message: expect.stringContaining(words) }],
  })
})

describe('an acceptance length in a recipe file', () => {
  const base = {
    'golden_al_distribution/heron.yaml': 'curve: { 3: 2.5 }\n',
    [FILE.replace('1p2d', 'fixed')]: 'env:\n  SGLANG_SIMULATE_ACC_LEN: "2.5"\n',
    [FILE.replace('1p2d', 'real')]: 'name: real\n',
  }
  const plan = (settings, more = {}) =>
    planOf(
      {
        [MASTER]: replace(
          '            prefill: { num-worker: 1, tp: 8,',
          `            spec-decoding: mtp\n            prefill: { additional-settings: ${JSON.stringify(settings)}, num-worker: 1, tp: 8,`,
        ),
        [CHANGELOG]: addEntry(MULTI_AGENTIC),
      },
      { base: { ...base, ...more } },
    )
  const [FIXED, REAL] = ['fixed', 'real'].map((name) => `CONFIG_FILE=recipes/heron/${name}.yaml`)

  test('must not serve the evals', async () => {
    expect((await plan([FIXED])).findings).toMatchObject([{ rule: 'acceptance-length', line: 2 }])
  })

  test.each([
    [[], []],
    [['all-evals: true'], ['acceptance-length']],
  ])('counts only if its own row gets an eval: an entry with %j gives %j', async (more, rules) => {
    const row = (conc, setting) =>
      `- { conc-list: [${conc}], spec-decoding: mtp, decode: { num-worker: 0, tp: 8, ep: 1, dp-attn: false },
              prefill: { num-worker: 1, tp: 8, ep: 8, dp-attn: true, additional-settings: [${setting}] } }`
    // By default, only the second row has a concurrency that is high enough for an eval.
    const rows = `${row(1, FIXED)}\n          ${row(32, `${REAL}, SYNTHETIC_ACCEPTANCE=true`)}\n`
    const key = KEYS[MULTI_AGENTIC].replace(/- conc-list: .*/s, rows)
    const withRows = { ...base, [MASTER]: replace(KEYS[MULTI_AGENTIC], key) }
    expect((await planOf({ [CHANGELOG]: addEntry(MULTI_AGENTIC, { more }) }, { base: withRows })).rules).toEqual(rules)
  })

  test.each([
    ['evals with a file of their own', [FIXED, `EVAL_${REAL}`]],
    ['the setting', [REAL, 'SYNTHETIC_ACCEPTANCE=true']],
    [
      'a launcher that takes it out',
      [FIXED],
      { 'runners/launch_gb200-west.sh': "sed -i '/SGLANG_SIMULATE_ACC_LEN/d' x\n" },
    ],
    [
      'a launcher that takes it out in Python',
      [FIXED],
      { 'runners/launch_gb200-west.sh': "python3 - <<'END'\nenv.pop('SGLANG_SIMULATE_ACC_LEN')\nEND\n" },
    ],
  ])('passes %s', async (_, settings, more) => {
    expect((await plan(settings, more)).rules).toEqual([])
  })
})

describe('an edit to a bundle', () => {
  const OTHER_KEY = 'heron-fp8-gb200-dynamo-slow'
  const base = {
    [MASTER]: (text) => text + KEYS[MULTI].replace(MULTI, OTHER_KEY).replace('override_fast', 'override_slow'),
    [FILE]:
      'base:\n  args: { batch: 1 }\noverride_fast:\n  args: { graphs: 1 }\noverride_slow:\n  args: { graphs: 0 }\n',
  }
  const plan = (edit) => planOf({ [FILE]: edit }, { base, args: ['--select', 'scripts'] })

  test.each([
    ['graphs: 1', 'graphs: 2', [MULTI]],
    ['batch: 1', 'batch: 2', [MULTI, OTHER_KEY]],
    ['base:', '# Why\nbase:', []],
  ])('from %j to %j selects %j', async (from, to, keys) => {
    expect((await plan(replace(from, to))).keys).toEqual(keys)
  })

  test('is shown field by field', async () => {
    expect((await plan(replace('graphs: 1', 'graphs: 2'))).markdown).toContain('`args.graphs`: `1` → `2`')
  })
})

test('recipe-syntax gives the first of two equal fields as a related place', async () => {
  const { findings } = await planWith('backend:\n  a: 1\n  a: 2\n')
  expect(findings).toMatchObject([{ file: FILE, line: 3, related: [{ file: FILE, line: 2 }] }])
})
