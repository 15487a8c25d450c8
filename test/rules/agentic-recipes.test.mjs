// The rules that compare an agentic row with its recipe file.
import { describe, expect, test } from 'vitest'
import { stringify } from 'yaml'
import { planOf } from '../support/in-memory.mjs'
import * as recipeLayout from '../support/recipe-layout.mjs'
import { planKeys } from '../support/recipe-layout-plans.mjs'
import { addEntry, CHANGELOG, MASTER, MULTI_AGENTIC, replace } from '../support/sample.mjs'

const FILE = 'benchmarks/multi_node/srt-slurm-recipes/heron/agg.yaml'

/** Plans the multi-node agentic key with a recipe file that has these engine flags. */
function planWith(flags, { engine = 'vllm', file = {}, settings = [], row = '', base = {} } = {}) {
  const allSettings = JSON.stringify(['CONFIG_FILE=recipes/heron/agg.yaml', ...settings])
  const worker = 'prefill: { num-worker: 1, tp: 8,'
  const edits = {
    [MASTER]: replace(worker, `${row}\n            ${worker} additional-settings: ${allSettings},`),
    [FILE]: stringify({ backend: { [`${engine}_config`]: { aggregated: flags } }, ...file }),
    [CHANGELOG]: addEntry(MULTI_AGENTIC),
  }
  return planOf(edits, { base })
}

describe('recipe-offloading', () => {
  const transfer = (config) => ({ 'kv-transfer-config': JSON.stringify(config) })
  const nested = { kv_connector: 'MultiConnector', extra: [{ kv_connector: 'SimpleCPUOffloadConnector' }] }

  test.each([
    ['FlexKVConnectorV1', 'vllm', transfer({ kv_connector: 'FlexKVConnectorV1' })],
    ['MooncakeStoreConnector', 'vllm', transfer({ kv_connector: 'MooncakeStoreConnector' })],
    ['SimpleCPUOffloadConnector', 'vllm', transfer(nested)],
    ['LMCacheConnectorV1', 'vllm', { kv_transfer_config: { kv_connector: 'LMCacheConnectorV1' } }],
    ['enable-hierarchical-cache', 'sglang', { 'enable-hierarchical-cache': true }],
    ['host_cache_size', 'trtllm', { kv_cache_config: { host_cache_size: 1000 } }],
  ])('finds %s', async (name, engine, flags) => {
    expect((await planWith(flags, { engine })).findings).toMatchObject([
      { rule: 'recipe-offloading', file: FILE, key: MULTI_AGENTIC, message: expect.stringContaining(name) },
    ])
  })

  test.each([
    ['vllm', transfer({ kv_connector: 'NixlConnector' })],
    ['vllm', transfer({ kv_connector: 'MooncakeConnector' })],
    ['sglang', { 'enable-hierarchical-cache': 'false' }],
    ['trtllm', { kv_cache_config: { host_cache_size: 0 } }],
  ])('passes %s with %j', async (engine, flags) => {
    expect((await planWith(flags, { engine })).rules).toEqual([])
  })

  test('passes a row that offloads', async () => {
    const row = 'kv-offloading: dram\n            kv-offload-backend: { name: spill }'
    const base = {
      [MASTER]: replace('      - search-space:', '      - dram-utilization: 0.5\n        search-space:'),
      'configs/runners.yaml': (text) =>
        `${text}  cluster:gb200-west: { available-cpu-dram-mib: 800000, gpus-per-node: 4 }\n`,
    }
    expect((await planWith({ 'kv-offloading-size': 8 }, { row, base })).rules).toEqual([])
  })
})

describe('served-model-name', () => {
  const inFile = (name) => ({ file: { benchmark: { env: { SERVED_MODEL_NAME: name } } } })
  const inRow = (name) => ({ settings: [`SERVED_MODEL_NAME=${name}`] })

  test.each([
    ['heron', {}, ['served-model-name']],
    ['example/heron-70b', inFile('heron'), ['served-model-name']],
    ['example/heron-70b', {}, []],
    [['heron', 'example/heron-70b'], {}, []],
    ['$MODEL', {}, []],
    ['heron', inRow('heron'), []],
    ['heron', { ...inFile('heron'), ...inRow('other') }, []],
  ])('%j with %j gives %j', async (served, options, rules) => {
    expect((await planWith({ 'served-model-name': served }, options)).rules).toEqual(rules)
  })
})

test("an agentic row must count all of a worker's GPUs, even if it repeats the file's tensor-parallel size", async () => {
  expect((await planWith({ 'tensor-parallel-size': 8, 'data-parallel-size': 2 })).findings).toMatchObject([
    { rule: 'recipe-workers', message: expect.stringContaining("divided by the row's GPUs") },
  ])
})

test.each([
  [2.9, '{ thinking_on: { 3: 2.5 }, thinking_off: { 3: 2.9 } }', ['acceptance-length']],
  [2.5, '{ thinking_on: { 3: 2.5 }, thinking_off: { 2: 2.5 } }', []],
  [2.9, '{ thinking_off: { 3: 2.9 } }', []],
])('the acceptance length %d with the curves %s gives %j', async (length, curves, rules) => {
  const base = { 'golden_al_distribution/heron.yaml': `heron: ${curves}\n` }
  const plan = await planWith(
    {},
    { row: 'spec-decoding: mtp', settings: [`SYNTHETIC_ACCEPTANCE_LENGTH=${length}`], base },
  )
  expect(plan.rules).toEqual(rules)
  expect(plan.stderr.includes('thinking-off')).toBe(rules.length > 0)
})

describe('recipe-nodes', () => {
  const file = recipeLayout.MULTI_RECIPE.replace('disagg', 'agg')
  const plan = (text, base) => planKeys([recipeLayout.MULTI_AGENTIC], { [file]: text, ...base })

  // The row's one worker of 8 GPUs fills 2 nodes.
  test.each([
    ['', ['recipe-nodes']],
    ['schema: 2\nroles: { agg: { node: 4 } }\n', ['recipe-nodes']],
    ['roles: { agg: { nodes: 4 } }\n', ['recipe-nodes']],
    ['schema: 2\nbase: { roles: { agg: { nodes: 4 } } }\n', ['recipe-nodes']],
    ['roles: { agg: { nodes: 2 } }\n', []],
    ['schema: 2\nroles: { agg: { nodes: 4 } }\n', []],
  ])('%j gives %j', async (text, rules) => {
    expect((await plan(text)).rules).toEqual(rules)
  })

  test('passes a row that states its nodes', async () => {
    const edit = replace('srt-recipe: agg.yaml', 'srt-recipe: agg.yaml\n            num-nodes: 2')
    expect((await plan('', { [recipeLayout.MASTER]: edit })).rules).toEqual([])
  })
})
