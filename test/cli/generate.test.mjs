// The commands that generate jobs with no change to compare, such as `full-sweep`.
import { beforeAll, expect, test } from 'vitest'
import { Repository } from '../support/repository.mjs'
import { runCli } from '../support/runner.mjs'
import {
  AGENTIC,
  MASTER,
  MULTI,
  MULTI_AGENTIC,
  OTHER,
  OTHER_MASTER,
  replace,
  SAMPLE,
  SINGLE,
} from '../support/sample.mjs'

// A plain folder: the generators need no git.
const sampleFolder = (edits = {}) => new Repository().write(SAMPLE).write(edits).dir
let dir

beforeAll(() => {
  dir = sampleFolder()
})

const run = (line, cwd = dir) => runCli(cwd, ...line.split(' '))
const jobsOf = async (line, cwd) => JSON.parse((await run(line, cwd)).stdout)
const HERON_8K = 'full-sweep --model-prefix heron --single-node --scenario-type fixed-seq-len --seq-lens 8k1k'
const MULTI_FIXED = 'full-sweep --multi-node --scenario-type fixed-seq-len'

test.each([
  ['full-sweep --no-evals', '16 64 8 16 4 8 16 32 48 64,8 2 4 8 16 32'],
  [`full-sweep --config-files ${OTHER_MASTER}`, '16 64'],
  ['full-sweep --precision fp4 bf16', '16 64'],
  ['full-sweep --framework dynamo', '64,8 16 32'],
  ['full-sweep --runner-type gb200 mi355x', '16 64 64,8'],
  ['full-sweep --seq-lens 1k1k', '8 16 2 4 8 16 32'],
  ['full-sweep --max-tp 4 --single-node', '16 64 8 16 2 4 8'],
  [`${HERON_8K} --step-size 3`, '4 12 36 48'],
  [`${HERON_8K} --min-conc 6 --max-conc 30`, '6 12 24 30'],
  [`${HERON_8K} --max-conc 2`, '2'],
  [`${HERON_8K} --min-conc 49`, ''],
  [`${MULTI_FIXED} --max-conc 4`, '4'],
  [`${MULTI_FIXED} --min-conc 9`, '64'],
  ['full-sweep --scenario-type agentic-coding --max-conc 3', '2'],
  ['full-sweep --evals-only', '64 32 48 64,8 8 32'],
  [`test-config --config-keys ${MULTI} ${OTHER} wren-* --conc 8 16`, '8 16'],
  ['test-config --config-keys *-fp[!8]-* heron-fp8-[a-g]*o', '16 64 64,8'],
  [`test-config --config-keys ${MULTI_AGENTIC} --all-evals`, '16,32'],
])('%s', async (line, concs) => {
  expect((await jobsOf(line)).map(({ conc }) => String(conc)).join(' ')).toBe(concs)
})

test('jobs are marked for evals, and have no fingerprints or defaults', async () => {
  const jobs = await jobsOf(`test-config --config-keys ${OTHER} ${MULTI} ${AGENTIC}`)
  expect(jobs.map((job) => job['run-eval'])).toEqual([false, true, true, false, false, false])
  expect({ evalConc: jobs[2]['eval-conc'], hasAdditionalSettings: 'additional-settings' in jobs[2].decode }).toEqual({
    evalConc: 64,
    hasAdditionalSettings: false,
  })
  expect(jobs.filter((job) => 'recipe-fingerprint' in job || 'eval-only' in job)).toEqual([])
  expect(await jobsOf(`test-config --config-keys ${AGENTIC} --no-evals`)).not.toContainEqual(
    expect.objectContaining({ 'run-eval': false }),
  )
})

test('--max-ep clamps', async () => {
  const jobs = await jobsOf(
    'full-sweep --precision fp4 --max-ep 2',
    sampleFolder({ [OTHER_MASTER]: replace('tp: 1', 'tp: 1, ep: 8') }),
  )
  expect(jobs.map(({ ep }) => ep)).toEqual([2, 2])
})

test.each([
  [
    'full-sweep --runner-type h200 --seq-lens 1k1k --runner-node-filter east',
    ['h200-east_0 8', 'h200-east_1 8', 'h200-east_0 16', 'h200-east_1 16'],
  ],
  [
    `test-config --config-keys ${SINGLE} --conc 4 --runner-node-filter h200`,
    ['h200 4', 'h200-east_0 4', 'h200-east_1 4', 'h200-west_0 4'],
  ],
  [
    `test-config --config-keys ${MULTI_AGENTIC} --runner-node-filter west`,
    ['cluster:gb200-west 16', 'cluster:gb200-west 32', 'gb200-west_0 16', 'gb200-west_0 32'],
  ],
  ['full-sweep --runner-node-filter south', []],
])('%s', async (line, expected) => {
  expect((await jobsOf(line)).map(({ runner, conc }) => `${runner} ${conc}`)).toEqual(expected)
})

test.each([
  ['full-sweep --step-size 1', 2, '2 or more'],
  ['full-sweep --min-conc 8 --max-conc 4', 2, 'is above'],
  ['full-sweep --no-evals --evals-only', 2, 'cannot be used with'],
  ['full-sweep --seq-lens 2k2k', 2, '8k1k'],
  ['test-config', 2, '--config-keys'],
  ['full-sweep --runner-type h100', 1, 'Did you mean `h200`'],
  ['full-sweep --config-files nowhere.yaml', 1, 'nowhere.yaml:1'],
  ['full-sweep --runner-config nowhere.yaml', 1, 'nowhere.yaml:1'],
  ['test-config --config-keys lark', 1, 'No key matches `lark`'],
])('%s exits %i', async (line, code, words) => {
  expect(await run(line)).toEqual({ code, stdout: '', stderr: expect.stringContaining(words) })
})

test('a faulty key stops only the commands that select it', async () => {
  const faulty = sampleFolder({ [MASTER]: replace('tp: 4,', 'tp: 0,') })
  expect(await run('full-sweep', faulty)).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(`${MASTER}:14`),
  })
  for (const flags of ['--precision fp4', '--multi-node'])
    expect((await run(`full-sweep ${flags}`, faulty)).code).toBe(0)
})
