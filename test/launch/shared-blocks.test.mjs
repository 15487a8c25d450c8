// The blocks in configs/srt-recipes/, over which recipe files are laid.
import { expect, test } from 'vitest'
import { pickVariants } from '../../src/launch/recipe-references.ts'
import { snapshotOf } from '../support/in-memory.mjs'
import { AGENTIC, FIXED, MULTI, MULTI_AGENTIC, SAMPLE } from '../support/recipe-layout.mjs'
import { planEdits, planKeys } from '../support/recipe-layout-plans.mjs'
import { runCli } from '../support/runner.mjs'
import { sampleWith } from '../support/scenarios.mjs'

const FOLDER = 'inferencex-e2e/configs/srt-recipes'
const SINGLE_BLOCK = `${FOLDER}/fixed-sequence-single.yaml`
const BLOCK = 'benchmark:\n  env: { WARMUP: "1" }\n'
const EDITED = BLOCK.replace('1', '2')
const BY_SCRIPTS = ['--select', 'scripts']

test.each([
  ['agentic.yaml', [AGENTIC, MULTI_AGENTIC]],
  ['fixed-sequence-single.yaml', [FIXED]],
  ['fixed-sequence-multi.yaml', [MULTI]],
  ['other.yaml', []],
])('an edit to %s selects %j', async (name, keys) => {
  const path = `${FOLDER}/${name}`
  expect(await planEdits({ [path]: EDITED }, { base: { [path]: BLOCK }, args: BY_SCRIPTS })).toMatchObject({
    keys,
    rules: [],
  })
})

test.each([
  ['a comment', `# Why\n${BLOCK}`, { keys: [], rules: [] }],
  ['deleting it', null, { keys: [FIXED], rules: ['missing-script'] }],
  ['broken YAML', 'benchmark: [\n', { keys: [FIXED], rules: ['recipe-syntax'] }],
])('what follows from %s', async (_, text, expected) => {
  const options = { base: { [SINGLE_BLOCK]: BLOCK }, args: BY_SCRIPTS }
  expect(await planEdits({ [SINGLE_BLOCK]: text }, options)).toMatchObject(expected)
})

test('the review shows an edit, and warns if its keys do not run', async () => {
  const plan = await planEdits({ [SINGLE_BLOCK]: EDITED }, { base: { [SINGLE_BLOCK]: BLOCK } })
  expect(plan.rules).toEqual(['launch-file-not-run'])
  expect(plan.markdown).toContain('benchmark.env.WARMUP')
})

test('a rule sees what a recipe file inherits, and points to the block', async () => {
  const { findings } = await planKeys(FIXED, { [SINGLE_BLOCK]: 'name: shared\nbenchmark: { isl: 1024 }\n' })
  expect(findings).toMatchObject([{ rule: 'recipe-lengths', file: SINGLE_BLOCK, line: 2 }])
})

test.each([
  ['a plain file', 'env: { A: own }\n', { A: 'own', B: 'shared' }],
  ['a bundle', 'base: { env: { A: own } }\noverride_x: { env: { B: null } }\n', { A: 'own' }],
])('%s wins over its block', async (_, text, env) => {
  const revision = await snapshotOf({ 'block.yaml': 'env: { A: shared, B: shared }\n', 'own.yaml': text })
  const { variants } = await pickVariants(revision, { path: 'own.yaml', sharedBlockPath: 'block.yaml' })
  expect(variants.map((variant) => variant.values().env)).toEqual([env])
})

test('keys --uses and validate know a block', async () => {
  const { dir } = sampleWith({}, { ...SAMPLE, [SINGLE_BLOCK]: BLOCK })
  const { stdout } = await runCli(dir, 'keys', '--uses', 'fixed-sequence-single.yaml', '--format', 'json')
  expect(JSON.parse(stdout).map(({ key }) => key)).toEqual([FIXED])
  expect(await runCli(dir, 'validate', SINGLE_BLOCK)).toMatchObject({ code: 0 })
})
