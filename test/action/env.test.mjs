// `command: env`, with no checkout and an API that is not there.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratch } from '../support/repository.mjs'
import { plainEvent, runAction } from '../support/runner.mjs'

const JOB = { runner: 'h200', tp: 4, conc: 8, note: 'one\nTWO=2' }
// For any other command, this event makes the action ask for the pull request.
const COMMENT = plainEvent({ issue: { number: 7, pull_request: {} }, comment: { body: '/sweep' } })

async function runEnv(inputs) {
  const file = join(scratch(), 'env')
  writeFileSync(file, '')
  const step = { workspace: scratch(), eventName: 'issue_comment', event: COMMENT, env: { GITHUB_ENV: file } }
  const result = await runAction({ ...step, inputs: { command: 'env', token: 'unused', ...inputs } })
  const blocks = readFileSync(file, 'utf8').matchAll(/^(\w+)<<(\S+)\n(.*?)\n\2$/gms)
  return { ...result, variables: Object.fromEntries(Array.from(blocks, ([, name, , value]) => [name, value])) }
}

test("exports the job's variables, and writes no summary", async () => {
  const { code, variables, summary } = await runEnv({ job: JSON.stringify(JOB, null, 2) })
  expect({ code, summary }).toEqual({ code: 0, summary: '' })
  expect(variables).toMatchObject({ RUNNER_TYPE: 'h200', GPU_COUNT: '4', NOTE: 'one\nTWO=2' })
  expect(variables).not.toHaveProperty('TWO')
})

test.each([
  [{ job: JSON.stringify({ ...JOB, 'node-options': '--require x' }) }, 'may not set `NODE_OPTIONS`'],
  [{ job: JSON.stringify({ config: JOB }) }, 'toJSON(matrix.config)'],
  [{ job: 'Object' }, 'toJSON(matrix)'],
  [{ job: 'null' }, 'toJSON(matrix)'],
  [{}, 'has no `job`'],
  [{ job: JSON.stringify(JOB), command: 'plan' }, 'Add `command: env`'],
])('refuses %j, and exports nothing', async (inputs, words) => {
  const { code, stdout, variables } = await runEnv(inputs)
  expect({ code, stdout, variables }).toEqual({ code: 1, stdout: expect.stringContaining(words), variables: {} })
})
