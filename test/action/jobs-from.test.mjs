// The action's `jobs-from` input.
import { expect, test } from 'vitest'
import { plainEvent, runAction, runCli } from '../support/runner.mjs'
import { addEntry, CHANGELOG, OTHER } from '../support/sample.mjs'
import { pullRequest, sampleWith } from '../support/scenarios.mjs'

const ENTRY_FOR_OTHER_KEY = { [CHANGELOG]: addEntry(OTHER) }

test('the action reads a file of the workspace, however it was saved', async () => {
  const { run, repository, bodies } = await pullRequest(ENTRY_FOR_OTHER_KEY)
  const ours = await run()
  repository.write({
    'out/jobs.json': `\ufeff${JSON.stringify(ours.json('search-space-config'), null, 2).replaceAll('\n', '\r\n')}`,
  })
  expect((await run({ 'jobs-from': 'out/jobs.json' })).jobs).toEqual(ours.jobs)
  expect(bodies('plan')).toEqual([expect.stringContaining("from your generator's `jobs.json`")])
  expect(await run({ 'jobs-from': 'jobs.json' })).toMatchObject({ code: 1, jobs: [] })
  expect((await runCli(repository.dir, 'plan', '--jobs-from', 'out/jobs.json')).stdout).toContain(
    '2 benchmarks and 1 eval for 1 key, from',
  )
})

test('a dispatch needs nothing to compare', async () => {
  const repository = sampleWith()
  repository.write({ 'jobs.json': (await runCli(repository.dir, 'test-config', '--config-keys', OTHER)).stdout })
  const step = {
    workspace: repository.dir,
    eventName: 'workflow_dispatch',
    event: plainEvent(),
    sha: repository.sha('HEAD'),
  }
  const { plan } = await runAction({ ...step, inputs: { 'jobs-from': 'jobs.json' } })
  expect(plan).toMatchObject({ 'config-keys': [OTHER], jobs: { length: 2 }, findings: [] })
})
