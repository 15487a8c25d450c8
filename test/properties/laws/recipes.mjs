import { deepStrictEqual, ok } from 'node:assert'
import fc from 'fast-check'
import { stringify } from 'yaml'
import { planOf } from '../../support/in-memory.mjs'
import { addEntry, CHANGELOG, MULTI, SCRIPT, SINGLE } from '../../support/sample.mjs'
import { shellSoup } from '../generators/scripts.mjs'

const FILE = 'benchmarks/multi_node/srt-slurm-recipes/heron/1p2d.yaml'

const odd = fc.constantFrom(null, true, 0, 2, 8, -1, 1.5, 1e30, '', '4', '8x64', 'x', 'a:b', 'vllm', [], [4, 8], {}, [
  {},
])
const some = (fields) => fc.oneof({ weight: 6, arbitrary: fc.record(fields, { requiredKeys: [] }) }, odd)
const leaves = (...names) => Object.fromEntries(names.map((name) => [name, odd]))

const flags = some(
  leaves(
    'tp-size',
    'data_parallel_size',
    'ep-size',
    'enable-dp-attention',
    'max-model-len',
    'speculative-config',
    'constructor',
  ),
)
const role = some({ ...leaves('workers', 'nodes', 'gpus', 'engine'), args: flags })
const roles = some({ prefill: flags, decode: flags, aggregated: flags })
const variant = some({
  ...leaves('schema', 'engine'),
  model: some(leaves('container')),
  benchmark: some(leaves('isl', 'osl', 'concurrencies', 'use_chat_template')),
  resources: some(
    leaves('gpus_per_node', 'prefill_workers', 'decode_workers', 'agg_workers', 'decode_nodes', 'gpus_per_decode'),
  ),
  backend: some({ sglang_config: roles, vllm_config: roles, trtllm_config: roles }),
  roles: some({ prefill: role, decode: role, agg: role }),
})
const recipeFile = fc
  .oneof(variant, fc.record({ base: variant, override_fast: variant, zip_override_a: variant }))
  .map((value) => stringify(value))

/** The jobs are still planned, with a usable GPU count, and each finding is a warning on a line that exists. */
async function stopsNothing(key, file, before, after) {
  const plan = await planOf({ [file]: after, [CHANGELOG]: addEntry(key) }, { base: { [file]: before } })
  deepStrictEqual([plan.code, plan.keys], [0, [key]], plan.stderr)
  ok(plan.jobs.every(({ gpus }) => Number.isSafeInteger(gpus) && gpus > 0))
  ok(plan.findings.every(({ file: path, line }) => path !== file || (line >= 1 && line <= after.split('\n').length)))
  ok(!/undefined|NaN|\[object/.test(plan.markdown), plan.markdown)
}

export const RECIPE_LAWS = {
  'no recipe file stops a plan': fc.asyncProperty(recipeFile, recipeFile, (a, b) => stopsNothing(MULTI, FILE, a, b)),
  'no script stops a plan': fc.asyncProperty(shellSoup, shellSoup, (a, b) => stopsNothing(SINGLE, SCRIPT, a, b)),
}
