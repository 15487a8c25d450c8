// The `env` command.
import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import * as recipeLayout from '../support/recipe-layout.mjs'
import { Repository } from '../support/repository.mjs'
import { runCli } from '../support/runner.mjs'
import { addEntry, CHANGELOG, edited, MASTER, MULTI, replace, SAMPLE, SINGLE } from '../support/sample.mjs'

const folderWith = (edits = {}, files = SAMPLE) => new Repository().write(edited(files, edits)).dir

/** What bash has after it has run the printed lines. */
async function variablesInBash(dir, ...words) {
  const { code, stdout, stderr } = await runCli(dir, 'env', ...words)
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
  const printed = execFileSync('bash', ['--norc', '-c', `${stdout}env -0`], {
    encoding: 'utf8',
    env: { PATH: process.env.PATH },
  })
  return Object.fromEntries(printed.split('\0').map((pair) => pair.split(/=(.*)/s, 2)))
}

test.each([
  [`${SINGLE} 8k1k tp8 c16`, { CONC: '16', EVAL_ONLY: 'false' }],
  [
    `shard 1 / 3fa85f6457-9c1b2e ${SINGLE} 8k1k tp8 c16`,
    { CONC: '16', JOB_ID: '3fa85f6457-9c1b2e', RESULT_FILENAME: expect.stringMatching(/3fa85f6457-9c1b2e$/) },
  ],
  [`${SINGLE} 8k1k tp8 c4 eval`, { CONC: '4', EVAL_ONLY: 'true' }],
  [`${MULTI} 8k1k p1x4ep4dpa d2x8 c8-64 eval`, { EVAL_CONC: '64' }],
  [`${MULTI} 8k1k p1x4ep4dpa d2x8 c8`, { CONC_LIST: '8' }],
])('finds %s with no change and no git', async (name, expected) => {
  expect(await variablesInBash(folderWith(), name)).toMatchObject(expected)
})

test('finds the job of a key with a quote or a bracket in it', async () => {
  const dir = folderWith({ [MASTER]: replace(`${SINGLE}:`, `'heron"[new]':`) })
  expect(await variablesInBash(dir, 'heron__new_ 8k1k tp8 c16')).toMatchObject({ CONC: '16' })
})

/** The row had the concurrencies 64 and 8. */
const APPENDED = {
  [MASTER]: replace('conc-list: [64, 8]', 'conc-list: [4, 8, 64, 128, 256]'),
  [CHANGELOG]: (text) => `${addEntry(MULTI)(text)}  append-only: true\n`,
}

test("an append-only job has just its new concurrencies, though its name is the whole row's", async () => {
  const { dir } = Repository.create(SAMPLE).write(edited(SAMPLE, APPENDED))
  expect((await variablesInBash(dir, `${MULTI} 8k1k p1x4ep4dpa d2x8 c4-256`)).CONC_LIST).toBe('4 128 256')
})

test.each([
  ['c128-256', '128 256'],
  ['c256', '256'],
  ['c4-256', '4 8 64 128 256'],
])("with no change to go by, %s is the row's concurrencies in that range", async (range, concs) => {
  expect((await variablesInBash(folderWith(APPENDED), `${MULTI} 8k1k p1x4ep4dpa d2x8 ${range}`)).CONC_LIST).toBe(concs)
})

test('finds a video job, also if its name is not quoted', async () => {
  const dir = folderWith({}, recipeLayout.SAMPLE)
  const generate = `test-config --config-keys ${recipeLayout.VIDEO} --scenario-type video-generation`
  const [job] = JSON.parse((await runCli(dir, 'plan', '--generate', generate, '--format', 'matrix')).stdout).include
  expect(await variablesInBash(dir, ...job.name.split(' '))).toMatchObject({ GPU_COUNT: String(job.gpus) })
})

test('a value stays text in bash', async () => {
  const value = `it's $(false) "a"\n##[error]`
  const dir = folderWith({ [MASTER]: replace('override_fast"', (end) => `${end}, ${JSON.stringify(`NOTE=${value}`)}`) })
  expect((await variablesInBash(dir, `${MULTI} 8k1k p1x4ep4dpa d2x8 c8-64`)).NOTE).toBe(value)
})

test('a title that may have been cut is not taken for a shorter name', async () => {
  const key = 'k'.repeat(70)
  const dir = folderWith({ [MASTER]: replace(`${SINGLE}:`, `${key}:`) })
  const { code, stderr } = await runCli(dir, 'env', `3fa85f6457-9c1b2e ${key} 8k1k tp8 c4`)
  expect({ code, stderr }).toMatchObject({ code: 1, stderr: expect.stringContaining('c48') })
})

test.each([
  [`${SINGLE} 8k1k tp8 c17`, `Did you mean \`${SINGLE} 8k1k tp8 c16\`?`],
  ['heron-fp8-h200-vlm 8k1k tp8 c16', `Did you mean \`${SINGLE}\`?`],
  [`${MULTI} 8k1k p1x4ep4dpa d2x8 c8-32`, 'There is no job'],
  [SINGLE, 'Give one whole name'],
])('refuses %s, and prints nothing to run', async (name, hint) => {
  expect(await runCli(folderWith(), 'env', name)).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(hint),
  })
})
