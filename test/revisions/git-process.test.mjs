// When git fails, its own reason reaches the user.
import { expect, test } from 'vitest'
import { scratch } from '../support/repository.mjs'
import { CLI, runNode } from '../support/runner.mjs'
import { OTHER_MASTER, replace } from '../support/sample.mjs'
import { planIn, sampleWith } from '../support/scenarios.mjs'

const BUMP = { [OTHER_MASTER]: replace('v3.0', 'v4') }

test.each([
  ['could not be started', () => ({ PATH: scratch() })],
  ['safe.directory', () => ({ GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' })],
])('%s', async (words, env) => {
  const { dir } = sampleWith()
  for (const args of [[], ['--base-ref', 'main']]) {
    const { code, stderr } = await runNode([CLI, 'plan', ...args], dir, env())
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(words) })
    expect(stderr).not.toMatch(/default branch|spelling/)
  }
})

test('a partial clone', async () => {
  const repository = sampleWith()
  const { head } = repository.propose(BUMP)
  expect((await planIn(repository.checkout('partial', head), '--head-ref', head)).stderr).toContain('partial clone')
})
