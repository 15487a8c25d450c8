// The action's `generate` input.
import { expect, test } from 'vitest'
import { plainEvent } from '../support/runner.mjs'
import { addEntry, CHANGELOG, OTHER_MASTER, replace, SINGLE } from '../support/sample.mjs'
import { NO_COMMENTS, pullRequest } from '../support/scenarios.mjs'

const DISPATCH = { eventName: 'workflow_dispatch', event: plainEvent() }

test('reads head-ref and never the work tree; a marked job gives a benchmark and an eval', async () => {
  const { run, repository, commits } = await pullRequest({ [OTHER_MASTER]: replace('v3.0', 'v3.1') })
  repository.write({ [OTHER_MASTER]: 'broken: [' })
  const generate = `test-config \\\n  --config-files ./${OTHER_MASTER} --config-keys="wren-*"`
  const { jobs, outputs } = await run({ generate, 'head-ref': 'topic' }, { ...DISPATCH, sha: commits.base })
  expect(jobs.map((job) => [job.image, job.conc, job['run-eval'], 'recipe-fingerprint' in job])).toEqual([
    ['example/sglang:v3.1', 16, false, true],
    ['example/sglang:v3.1', 64, false, true],
    ['example/sglang:v3.1', 64, true, false],
  ])
  expect(outputs).toMatchObject({ 'head-sha': commits.head, 'base-sha': '' })
})

test('gives the jobs of an entry, and takes the modifiers', async () => {
  const { run } = await pullRequest({ [CHANGELOG]: addEntry(SINGLE) })
  const generate = `test-config --config-keys ${SINGLE}`
  for (const inputs of [{}, { 'trim-conc': true }, { 'evals-only': true }, { 'evals-only': true, 'all-evals': true }]) {
    const [generated, planned] = await Promise.all([
      run({ generate, ...inputs }, DISPATCH),
      run({ ...NO_COMMENTS, ...inputs }),
    ])
    expect({ code: generated.code, jobs: generated.jobs }).toEqual({ code: 0, jobs: planned.jobs })
  }
})
