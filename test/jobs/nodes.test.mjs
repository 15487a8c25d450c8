// A job's `node-count`, in the recipe layout.
import { expect, test } from 'vitest'
import { validationOf } from '../support/in-memory.mjs'
import { MASTER, MULTI, MULTI_AGENTIC, MULTI_RECIPE, RUNNERS, SAMPLE } from '../support/recipe-layout.mjs'
import { masterEdit, planKeys } from '../support/recipe-layout-plans.mjs'
import { replace } from '../support/sample.mjs'

const withRecipeSelector = (selector) => masterEdit('disagg.yaml:override_wide', selector)
const nodesOf = async (base) => {
  const { jobs, rules } = await planKeys(MULTI, base)
  return [jobs[0]?.['node-count'], ...rules]
}
const plainFile = (text) => ({
  ...withRecipeSelector('disagg.yaml'),
  [MULTI_RECIPE]: `schema: 2\nroles: { a: { nodes: 3 } }\n${text}`,
})

// The row's own pools take 5 nodes.
test.each([
  ['disagg.yaml:base', 4],
  ['disagg.yaml:override_w*', 6],
  ['disagg.yaml:zip_override_sizes[0]', 9],
  ['disagg.yaml:zip_override_sizes[1]', 11],
  ['disagg.yaml:zip_override_sizes', 5, 'recipe-nodes'],
  ['disagg.yaml:*', 5, 'recipe-nodes'],
  ['disagg.yaml', 5, 'recipe-nodes'],
  ['disagg.yaml:zip_override_sizes[2]', 5, 'missing-recipe'],
  ['disagg.yaml:override_wid', 5, 'missing-recipe'],
  ['disagg.yaml:schema', 5, 'missing-recipe'],
  ['agg.yaml:base', 5, 'missing-recipe'],
  ['gone.yaml', 5, 'missing-recipe'],
  ['../../../../../../outside.yaml', 5, 'missing-recipe'],
])('the node count of %s', async (selector, ...expected) => {
  expect(await nodesOf(withRecipeSelector(selector))).toEqual(expected)
})

const TWO_DEDICATED_NODES = 'frontend: { dedicated_node: true }\nbenchmark: { client_dedicated_node: true'

test.each([
  ['', 3],
  ['services: [{ nodes: "2" }, { nodes: 9, enabled: false }, { nodes: colocate }]', 5],
  ['services: [{ type: nats, placement: { node: dedicated } }]', 4],
  ['services: [{ type: etcd }]\ninfra: { etcd_nats_dedicated_node: true }', 3],
  ['services: [{ type: etcd, enabled: false }]\ninfra: { etcd_nats_dedicated_node: true }', 4],
  [`${TWO_DEDICATED_NODES} }`, 4],
  [`${TWO_DEDICATED_NODES}, colocate_with_frontend: false }`, 5],
])('the node count of a recipe file with %j', async (text, nodes) => {
  expect(await nodesOf(plainFile(text))).toEqual([nodes])
})

test.each([
  ['null deletes', { [MULTI_RECIPE]: replace('override_wide:', 'override_wide:\n  frontend: null') }, [5]],
  ['another schema does not count', { [MULTI_RECIPE]: replace('override_wide:', 'override_wide:\n  schema: 1') }, [5]],
  [
    'the later of two fields counts',
    { [MULTI_RECIPE]: replace('{ nodes: 4 }', '{ nodes: 4, nodes: 7 }') },
    [9, 'recipe-syntax'],
  ],
  ['line ends and a BOM do not count', { [MULTI_RECIPE]: (text) => `\ufeff${text.replaceAll('\n', '\r\n')}` }, [6]],
  [
    'a setting wins over the pool',
    masterEdit(':override_wide', '', 'num-worker: 2,', 'additional-settings: [DECODE_NODES=9], num-worker: 2,'),
    [10, 'recipe-nodes'],
  ],
  [
    "a worker's hardware names the cluster",
    masterEdit(':override_wide', '', /\{ num-worker/g, '{ hardware: h200-east, num-worker'),
    [3, 'recipe-nodes'],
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
    { ...withRecipeSelector('disagg.yaml:zip_override_sizes[0]'), [MULTI_RECIPE]: replace('[6, 8]', '[6, 8, 9]') },
  ],
  ['limit', `${MULTI_RECIPE}:1`, { [MULTI_RECIPE]: `a: ${'['.repeat(99)}${']'.repeat(99)}` }],
  [
    'hardware-facts',
    `${MASTER}:40`,
    { ...withRecipeSelector('disagg.yaml'), [RUNNERS]: (text) => `${text}  gb200-east: { gpus-per-node: 8 }\n` },
  ],
  ['hardware-facts', `${MASTER}:40`, { ...withRecipeSelector('disagg.yaml'), [RUNNERS]: null }],
])('%s at %s stops the plan, and validate', async (rule, place, base) => {
  const { rules, stderr } = await planKeys(MULTI, base)
  expect({ rules, stderr }).toEqual({ rules: [rule], stderr: expect.stringContaining(`${place}: error: \`${MULTI}\``) })
  expect((await validationOf(base, SAMPLE)).stderr).toContain(`${place}: error: `)
})

test('a file that cannot be read only warns where nothing needs it', async () => {
  const base = {
    ...masterEdit(' agg.yaml', ' agg.yaml\n            num-nodes: 7'),
    [MULTI_RECIPE.replace('disagg', 'agg')]: 'a: [',
  }
  expect(await planKeys(MULTI_AGENTIC, base)).toMatchObject({
    rules: ['recipe-syntax'],
    jobs: { 0: { 'node-count': 7 } },
  })
})
