// Which jobs are evaluated, in the recipe layout.
import { expect, test } from 'vitest'
import { AGENTIC, CHANGELOG, KEYS, MASTER, MULTI, MULTI_AGENTIC, SAMPLE } from '../support/recipe-layout.mjs'
import { masterEdit, planEdits, planKeys } from '../support/recipe-layout-plans.mjs'
import { runCli } from '../support/runner.mjs'
import { addEntry, SETTINGS } from '../support/sample.mjs'
import { chain, sampleWith } from '../support/scenarios.mjs'

const evalsOf = ({ jobs }) =>
  jobs.filter((job) => job['eval-only']).map((job) => `${job['eval-framework']} ${job.tp ?? 'multi'} ${job.conc}`)
const vendor = {
  [SETTINGS]: 'vendor-evals:\n  heron: { eval-framework: vendor, eval-suite: tools }\n  kimik3: off\n',
}
const withCopyOfKey = (key, ...pairs) => ({
  [MASTER]: (text) => text + masterEdit(key, 'twin', ...pairs)[MASTER](KEYS[key]),
})

test('a deployment whose jobs are all small still gets an eval', async () => {
  const result = await planKeys([AGENTIC, MULTI_AGENTIC])
  expect(evalsOf(result)).toEqual(['lm-eval 4 8', 'lm-eval multi 4'])
  expect(result.jobs.at(-1)).toMatchObject({ 'eval-suite': '', 'eval-conc': 4 })
})

test('single-node agentic groups are told apart by image', async () => {
  expect(evalsOf(await planKeys([AGENTIC, 'twin'], withCopyOfKey(AGENTIC, 'v1.0', 'v2', '[4, 8]', '[6]')))).toEqual([
    'lm-eval 4 8',
    'lm-eval 4 6',
  ])
})

test("a vendor's suite takes every agentic job, and the standard evals follow", async () => {
  const result = await planKeys([MULTI_AGENTIC, AGENTIC], vendor)
  expect(evalsOf(result)).toEqual([
    'vendor multi 2',
    'vendor multi 4',
    'vendor 8 2',
    'vendor 4 4',
    'vendor 4 8',
    'lm-eval 4 8',
    'lm-eval multi 4',
  ])
  expect(result.names).toContain(`${AGENTIC} agentic tp8 c2 eval vendor`)
})

test('with all-evals, a vendor eval is never merged', async () => {
  expect(evalsOf(await planKeys(MULTI_AGENTIC, vendor, { args: ['--all-evals'] }))).toEqual([
    'vendor multi 2',
    'lm-eval multi 2,4',
    'vendor multi 4',
  ])
})

test('the built-in vendor evals still apply beside those of the settings', async () => {
  const suiteOf = async (prefix) =>
    (await planKeys(AGENTIC, { ...vendor, ...masterEdit(/prefix: heron/g, `prefix: ${prefix}`) })).jobs[3]['eval-suite']
  expect({ minimaxm3: await suiteOf('minimaxm3'), kimik3: await suiteOf('kimik3') }).toEqual({
    minimaxm3: 'minimax_m3_full',
    kimik3: '',
  })
})

test('of two evals for one point, the one that does not offload stays', async () => {
  const { jobs } = await planKeys(
    AGENTIC,
    masterEdit('tp: 8, kv-offloading: none, conc-list: [2]', 'tp: 4, kv-offloading: none, conc-list: [8]'),
    { args: ['--all-evals', '--evals-only'] },
  )
  expect(jobs.map((job) => `${job['kv-offloading']} ${job.conc}`)).toEqual(['none 8', 'dram 4'])
})

test('a merged eval is cut to the points that are left', async () => {
  const base = withCopyOfKey(MULTI, 'v1.0', 'v2', '[8, 64]', '[64, 128]')
  expect(evalsOf(await planKeys([MULTI, 'twin'], base, { args: ['--all-evals'] }))).toEqual([
    'lm-eval multi 8,64',
    'lm-eval multi 128',
  ])
})

test('evals of separate entries collide too, and the key that loses its eval is reported', async () => {
  const result = await planEdits(
    { [CHANGELOG]: chain(addEntry(MULTI), addEntry('twin')) },
    { base: withCopyOfKey(MULTI, 'v1.0', 'v2') },
  )
  expect(evalsOf(result)).toEqual(['lm-eval multi 8,64'])
  expect(result.findings).toContainEqual(expect.objectContaining({ rule: 'lost-evals', key: 'twin' }))
})

test('the generator commands mark agentic jobs, and print the added evals', async () => {
  const { stdout } = await runCli(sampleWith(vendor, SAMPLE).dir, 'test-config', '--config-keys', AGENTIC)
  expect(JSON.parse(stdout).map((job) => [job['run-eval'], job['eval-framework'], job['eval-only']])).toEqual([
    ...Array(3).fill([true, 'vendor', undefined]),
    [true, 'lm-eval', true],
  ])
})

test.each(['--smoke', '--exp-names a b', '--trim-conc', '--scenario-type audio'])(
  '%s points to jobs-from',
  async (flag) => {
    const result = await planEdits({}, { args: ['--generate', `full-sweep ${flag}`] })
    expect(result).toMatchObject({ rules: ['invalid-input'], stderr: expect.stringContaining('jobs-from') })
  },
)
