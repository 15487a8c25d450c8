// A job's environment variables.
import { describe, expect, test } from 'vitest'
import { buildJobVariables, listVariableNames } from '../../src/jobs/variables.ts'
import { buildSearchSpaceOutput } from '../../src/render/outputs.ts'
import { planOf } from '../support/in-memory.mjs'
import * as recipeLayout from '../support/recipe-layout.mjs'
import { addEntry, CHANGELOG } from '../support/sample.mjs'

const plan = await planOf({ [CHANGELOG]: addEntry('heron-*') })
const jobOfKind = (kind) => plan.jobs.findLast((job) => job.kind === kind)
const variablesOf = (job) => Object.fromEntries(buildJobVariables(job))
const single = jobOfKind('single-node')
const multi = jobOfKind('multi-node')
const withSettings = (...settings) => ({ ...multi, prefill: { ...multi.prefill, 'additional-settings': settings } })

test.each([
  [
    'single-node',
    { TP: '8', CONC: '48', ISL: '8192', GPU_COUNT: '8', EP_SIZE: '1', RUNNER_TYPE: 'h200', KV_OFFLOADING: '' },
  ],
  ['single-node-eval', { RUN_EVAL: 'true', EVAL_ONLY: 'true', RECIPE_FINGERPRINT: '', TOTAL_CPU_DRAM_GB: '0' }],
  [
    'agentic',
    {
      ISL: '0',
      IS_AGENTIC: '1',
      SCENARIO_SUBDIR: 'agentic/',
      KV_OFFLOAD_BACKEND: 'spill',
      KV_OFFLOAD_BACKEND_METADATA: '{"name":"spill"}',
    },
  ],
  [
    'multi-node',
    {
      IS_MULTINODE: 'true',
      CONC: '',
      CONC_LIST: '64 8',
      PREFILL_DP_ATTN: 'true',
      DECODE_NUM_WORKERS: '2',
      DECODE_PP_SIZE: '1',
      DECODE_HARDWARE: '',
      CONFIG_FILE: 'recipes/heron/1p2d.yaml:override_fast',
    },
  ],
  ['multi-node-eval', { CONC: '', EVAL_CONC: '64' }],
  ['multi-node-agentic', { CONC: '32', CONC_LIST: '32', EVAL_CONC: '', DISAGG: 'false' }],
])('%s', (kind, expected) => {
  expect(variablesOf(jobOfKind(kind))).toMatchObject({ ...expected, JOB_KIND: kind })
})

test('an eval at every concurrency lists them', () => {
  expect(variablesOf({ ...multi, 'eval-all-concs': true }).EVAL_CONC).toBe('64 8')
})

test('any other field is named after itself', () => {
  const job = { ...multi, 'warmup-steps': 3, sizes: [1, 2], cache: { on: true }, gone: null, 'require-power': true }
  const variables = variablesOf({ ...job, decode: { ...multi.decode, 'dwdp-size': 4 } })
  expect(variables).toMatchObject({
    WARMUP_STEPS: '3',
    SIZES: '1 2',
    CACHE: '{"on":true}',
    REQUIRE_POWER: '1',
    DECODE_DWDP_SIZE: '4',
    JOB_CONFIG_KEY: multi['config-key'],
  })
  expect(variables).not.toHaveProperty('GONE')
})

test('a setting is kept as written, and overrides a field', () => {
  const variables = variablesOf(withSettings('NOTE="a=b"; $(c)\nD=1', 'IMAGE=other', 'RUNNER_TYPE=b200'))
  expect(variables).toMatchObject({ NOTE: '"a=b"; $(c)\nD=1', IMAGE: 'other', RUNNER_TYPE: 'b200' })
})

describe('refuses', () => {
  const STEERING = ['PATH', 'ENV', 'BASH_ENV', 'NODE_OPTIONS', 'LD_PRELOAD', 'GITHUB_ENV', 'ACTIONS_X', 'INPUT_TOKEN']
  test.each([...STEERING, 'RUNNER_NAME', 'RUNNER_TYPES', 'SHELLOPTS', 'RESULT_FILENAME'])('%s', (name) => {
    expect(() => buildJobVariables(withSettings(`${name}=x`))).toThrow(`may not set \`${name}\``)
    const field = name.toLowerCase().replaceAll('_', '-')
    expect(() => buildJobVariables({ ...single, [field]: 'x' })).toThrow(`may not set \`${name}\``)
  })
  test.each(['NO_VALUE', '=1', 'export A=1', 'A<<END\nPATH=x', 'A\n=1', '1A=1'])('the setting %j', (setting) => {
    expect(() => buildJobVariables(withSettings(setting))).toThrow('cannot be the name of a variable')
  })
})

describe('RESULT_FILENAME', () => {
  const resultName = (job) => variablesOf(job).RESULT_FILENAME

  test('differs between all jobs, in both forms and both layouts', async () => {
    const edits = { [recipeLayout.CHANGELOG]: recipeLayout.runAll('*') }
    const { single_node: buckets, evals } = buildSearchSpaceOutput(plan.outcome)
    const searchSpaceJobs = [...Object.values(buckets).flat(), ...evals]
    for (const jobs of [plan.jobs, searchSpaceJobs, (await planOf(edits, { files: recipeLayout.SAMPLE })).jobs]) {
      expect(jobs.length).toBeGreaterThan(5)
      expect(new Set(jobs.map(resultName)).size).toBe(jobs.length)
    }
  })

  test('is the same in every run', () => {
    expect(resultName({ ...single, priority: '2.000', 'queue-token': 'a' })).toBe(resultName(single))
    expect(resultName(single)).toMatch(/^heron_8k1k_fp8_vllm_tp8_conc48_[\da-f]{8}$/)
  })

  test('stays short and safe, and keeps the id', () => {
    const job = { ...single, 'exp-name': '../a b*'.repeat(40), id: '3fa85f6457-9c1b2e' }
    expect(resultName(job)).toMatch(/^[\w.+-]{103}3fa85f6457-9c1b2e$/)
  })
})

test("a row's variable names cover those of its jobs", () => {
  for (const job of plan.outcome.jobs.filter(({ kind }) => !kind.startsWith('multi-node'))) {
    const names = Object.keys(variablesOf(job.fields))
    expect(listVariableNames(job.draft.recipe.fields)).toEqual(expect.arrayContaining(names))
  }
})
