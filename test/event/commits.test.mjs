// Choosing the commits to compare when a branch or tag has moved since the event.
import { expect, test } from 'vitest'
import { plainEvent, runAction } from '../support/runner.mjs'
import { addEntry, CHANGELOG, MASTER, OTHER, OTHER_MASTER, replace, SETTINGS } from '../support/sample.mjs'
import { NO_COMMENTS, pullRequest, pullRequestBehindBase, sampleWith, serve } from '../support/scenarios.mjs'

const ENTRY_FOR_OTHER_KEY = { [CHANGELOG]: addEntry(OTHER) }
const reply = (status, headers = {}) => ({ status, body: { message: 'No' }, headers })

test('a branch is looked up through the API, and in the clone if the API does not know it', async () => {
  const repository = sampleWith()
  const old = repository.sha('HEAD')
  const workspace = repository.checkout('full', old)
  const now = repository.commit({ [OTHER_MASTER]: replace('v3.0', 'v4') })
  const step = {
    workspace,
    eventName: 'workflow_dispatch',
    event: plainEvent(),
    sha: old,
    github: await serve(repository),
  }
  const headOf = async (ref) =>
    (await runAction({ ...step, inputs: { generate: 'full-sweep', 'head-ref': ref } })).outputs['head-sha']
  expect(await Promise.all(['main', 'origin/main', 'main~1', 'HEAD', 'FETCH_HEAD'].map(headOf))).toEqual([
    now,
    now,
    old,
    old,
    old,
  ])
})

test("the event's base.sha as base-ref means the event's base", async () => {
  const { run, commits, merge } = await pullRequestBehindBase(ENTRY_FOR_OTHER_KEY, { [MASTER]: replace('v1.0', 'v2') })
  for (const inputs of [{}, { 'head-ref': merge }])
    expect((await run({ ...NO_COMMENTS, 'base-ref': commits.base, ...inputs })).json('config-keys')).toEqual([OTHER])
})

test("a fork's settings are those of the base as it is now, with or without a token", async () => {
  const { run } = await pullRequestBehindBase(ENTRY_FOR_OTHER_KEY, { [SETTINGS]: 'max-jobs: 1' }, { fork: true })
  for (const step of [{}, { github: undefined }]) expect((await run(NO_COMMENTS, step)).stdout).toContain('max-jobs')
})

test('a first attempt whose head was replaced is held, unless the API call fails', async () => {
  const { run, github } = await pullRequest(ENTRY_FOR_OTHER_KEY)
  github.pull.head.sha = '1'.repeat(40)
  expect(await run()).toMatchObject({ jobs: [], outputs: { reason: expect.stringContaining('replaced') } })
  expect((await run({}, { env: { GITHUB_RUN_ATTEMPT: '2' } })).jobs).toHaveLength(3)
  github.intercept = () => reply(403)
  expect(await run(NO_COMMENTS)).toMatchObject({ jobs: { length: 3 }, plan: { findings: [] } })
})

test('an annotated tag is pushed, and moved', async () => {
  const repository = sampleWith()
  const tag = () => repository.git('tag', '-fam', 'v1', 'v1').length >= 0 && repository.sha('v1')
  const before = tag()
  const sha = repository.commit(ENTRY_FOR_OTHER_KEY)
  const event = plainEvent({ ref: 'refs/tags/v1', before, after: tag() })
  const step = {
    workspace: repository.checkout('none'),
    eventName: 'push',
    event,
    sha,
    github: await serve(repository),
  }
  expect((await runAction(step)).jobs).toHaveLength(3)
})
