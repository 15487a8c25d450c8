// Choosing the commits to compare when a branch or tag has moved since the event.
import { expect, test } from 'vitest'
import { plainEvent, runAction } from '../support/runner.mjs'
import { addEntry, CHANGELOG, MASTER, OTHER, OTHER_MASTER, replace, SETTINGS } from '../support/sample.mjs'
import { pullRequest, sampleWith, serve } from '../support/scenarios.mjs'

const WREN = { [CHANGELOG]: addEntry(OTHER) }
const QUIET = { comments: 'none' }
const reply = (status, headers = {}) => ({ status, body: { message: 'No' }, headers })

/** A pull request whose base has gained `news` since the event named it. */
async function behind(edits, news, options) {
  const pull = await pullRequest(edits, options)
  const { repository, github, event } = pull
  repository.git('checkout', '-q', 'main')
  repository.commit(news)
  const { merge } = repository.pullRequest()
  github.showPull(event, merge)
  return { ...pull, merge, run: (inputs, step) => pull.run(inputs, { sha: merge, ...step }) }
}

test('the API says where a branch is, and a name that it lacks stays local', async () => {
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
  const { run, commits, merge } = await behind(WREN, { [MASTER]: replace('v1.0', 'v2') })
  for (const inputs of [{}, { 'head-ref': merge }])
    expect((await run({ ...QUIET, 'base-ref': commits.base, ...inputs })).json('config-keys')).toEqual([OTHER])
})

test("a fork's settings are those of the base as it is now, with or without a token", async () => {
  const { run } = await behind(WREN, { [SETTINGS]: 'max-jobs: 1' }, { fork: true })
  for (const step of [{}, { github: undefined }]) expect((await run(QUIET, step)).stdout).toContain('max-jobs')
})

test('a first attempt whose head was replaced is held, unless that cannot be asked', async () => {
  const { run, github } = await pullRequest(WREN)
  github.pull.head.sha = '1'.repeat(40)
  expect(await run()).toMatchObject({ jobs: [], outputs: { reason: expect.stringContaining('replaced') } })
  expect((await run({}, { env: { GITHUB_RUN_ATTEMPT: '2' } })).jobs).toHaveLength(3)
  github.intercept = () => reply(403)
  expect(await run(QUIET)).toMatchObject({ jobs: { length: 3 }, plan: { findings: [] } })
})

test('an annotated tag is pushed, and moved', async () => {
  const repository = sampleWith()
  const tag = () => repository.git('tag', '-fam', 'v1', 'v1').length >= 0 && repository.sha('v1')
  const before = tag()
  const sha = repository.commit(WREN)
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
