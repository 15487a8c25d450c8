// The `explain` command.
import { expect, test } from 'vitest'
import { runCli } from '../support/runner.mjs'
import { addEntry, CHANGELOG, MASTER, replace, SCRIPT, SINGLE } from '../support/sample.mjs'
import { sampleWith } from '../support/scenarios.mjs'

const LAUNCHER = 'runners/launch_h200-east.sh'
const MORE_POINTS = { [MASTER]: replace('conc-start: 8, conc-end: 16', 'conc-start: 8, conc-end: 32') }

test.each([
  ['are as on the base', {}],
  [`runs it: 7 benchmarks and 2 evals.*${CHANGELOG}:9`, { [CHANGELOG]: addEntry('heron-*-vllm') }],
  ['leaves out `config`', MORE_POINTS, '--select', 'changelog'],
  ['leaves out `scripts`', { [SCRIPT]: replace('0.90', '0.95') }],
  ['without giving it a new point', { [MASTER]: replace('conc-end: 16', 'conc-end: 8') }],
  ['a shared launch file selects no key', { [LAUNCHER]: 'srun\n' }],
  ['leave none of its jobs', { [CHANGELOG]: addEntry(SINGLE, { more: ['scenario-type: [agentic-coding]'] }) }],
  ['removes the key', { [MASTER]: replace(`${SINGLE}:`, `${SINGLE}-2:`) }],
  ['1 error must be fixed', { [CHANGELOG]: addEntry('nothing') }],
])('says: %s', async (words, edits, ...args) => {
  expect((await runCli(sampleWith().write(edits).dir, 'explain', SINGLE, ...args)).stdout).toMatch(new RegExp(words))
})

test('gives the place, the grid, the files and the last entries, the newest first', async () => {
  const { dir } = sampleWith({ [CHANGELOG]: addEntry('heron-*', { description: 'All of Heron' }) })
  const { code, stdout } = await runCli(dir, 'explain', SINGLE)
  expect(code).toBe(0)
  expect(stdout).toMatch(
    new RegExp(`${MASTER}:1\n.*8k1k +4 +8 +16 +32 +48.*${SCRIPT}.*All of Heron.*Add Heron on H200`, 's'),
  )
  expect(stdout).not.toContain('Add Wren')
  expect(await runCli(dir, 'explain', 'heron-*')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Name one'),
  })
})

test('finds a deprecated key, and prefers one that still runs', async () => {
  const { dir } = sampleWith({ 'configs/deprecated/old-master.yaml': `${SINGLE}:\n  image: a\nkite:\n  image: b\n` })
  expect(await runCli(dir, 'explain', 'kite')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/is deprecated.*configs\/deprecated\/old-master\.yaml:3/),
  })
  expect((await runCli(dir, 'explain', SINGLE)).stdout).not.toContain('deprecated')
})
