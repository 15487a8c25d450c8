// Planning a pull request that is named by number, from a manual dispatch or a comment.
import { expect, test } from 'vitest'
import { scratch } from '../support/repository.mjs'
import { plainEvent } from '../support/runner.mjs'
import { addEntry, CHANGELOG, OTHER, SETTINGS, SINGLE } from '../support/sample.mjs'
import { pullRequest } from '../support/scenarios.mjs'

const CHANGE = { [CHANGELOG]: addEntry(SINGLE) }
const sender = { login: 'maintainer' }

async function pullRequestByNumber(options, edits = CHANGE) {
  const pull = await pullRequest(edits, options)
  pull.github.permissions.maintainer = 'write'
  const step = (eventName, more) => ({
    eventName,
    event: plainEvent({ sender, ...more }),
    sha: pull.commits.base,
    workspace: scratch(),
  })
  return {
    ...pull,
    dispatch: (inputs, more) => pull.run({ 'pull-request': '7', ...inputs }, step('workflow_dispatch', more)),
    comment: (inputs) =>
      pull.run(inputs, step('issue_comment', { action: 'created', issue: { number: 7, pull_request: {} } })),
  }
}

test('a manual dispatch gets the same commits, labels, jobs and comment as the pull request event', async () => {
  const { dispatch, run, bodies, commits } = await pullRequestByNumber({ labels: ['sweep-enabled'] })
  const dispatched = await dispatch()
  expect(bodies('plan')).toHaveLength(1)
  expect(dispatched.outputs['head-sha']).toBe(commits.merge)
  expect(dispatched.json('job-count')).toBeGreaterThan(0)
  expect(dispatched.json('matrix')).toEqual((await run()).json('matrix'))
  expect(bodies('plan')).toHaveLength(1)
})

test("a dispatch for another commit leaves the pull request's plan comment alone", async () => {
  const { dispatch, bodies, commits } = await pullRequestByNumber()
  await dispatch({ 'head-ref': commits.head })
  const before = bodies('plan')
  for (const ref of [commits.base, 'f'.repeat(40)]) await dispatch({ 'head-ref': ref })
  expect({ commentsBefore: before.length, commentsAfter: bodies('plan') }).toEqual({
    commentsBefore: 1,
    commentsAfter: before,
  })
})

test('generate reads the pull request, and the shard and visualizer steps need only the ticket', async () => {
  const { comment, bodies, commits } = await pullRequestByNumber()
  const { outputs } = await comment({ 'pull-request': '#7', generate: `test-config --config-keys ${SINGLE}` })
  expect(outputs['head-sha']).toBe(commits.merge)
  expect((await comment({ ticket: outputs.ticket, shard: '1' })).outputs.matrix).toBe(outputs.matrix)
  await comment({ ticket: outputs.ticket, command: 'visualizer' })
  expect(bodies('visualizer')).toHaveLength(1)
})

test("on a comment, the visualizer posts on the comment's pull request, or warns", async () => {
  const { comment, bodies } = await pullRequestByNumber()
  expect((await comment({ command: 'visualizer' })).code).toBe(0)
  expect(bodies('visualizer')).toHaveLength(1)
  expect(await comment({ command: 'visualizer', 'pull-request': '8' })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('No comment is posted'),
  })
})

test('a comment that plans the default branch warns, unless it names it', async () => {
  const { comment } = await pullRequestByNumber()
  const generate = `test-config --config-keys ${SINGLE}`
  expect(await comment({ generate })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/::warning.*plans the default branch/),
  })
  expect((await comment({ generate, 'head-ref': 'main' })).stdout).not.toContain('::warning')
})

test("a fork runs only for a writer who names its head in full, and with the base's settings", async () => {
  const { dispatch, commits } = await pullRequestByNumber({ fork: true }, { ...CHANGE, [SETTINGS]: 'nonsense: [' })
  const held = async (inputs, more) => (await dispatch(inputs, more)).outputs
  for (const ref of ['', commits.head.slice(0, 12), 'topic', commits.base])
    expect(await held({ 'head-ref': ref })).toMatchObject({
      'has-jobs': 'false',
      reason: expect.stringContaining('full id'),
    })
  expect(await held({ 'head-ref': commits.head }, { sender: { login: 'stranger' } })).toMatchObject({
    'has-jobs': 'false',
    reason: expect.stringContaining('write access'),
  })
  expect(await held({ 'head-ref': commits.head })).toMatchObject({ 'has-jobs': 'true', 'head-sha': commits.head })
})

test('a draft is held, and a number that matches no pull request is refused', async () => {
  const { dispatch, run } = await pullRequestByNumber({ draft: true })
  expect((await dispatch()).outputs.reason).toContain('draft')
  expect(await dispatch({ 'pull-request': '8' })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('No pull request 8'),
  })
  expect(await run({ 'pull-request': '8' })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('commits of its own'),
  })
  expect((await run({ 'pull-request': '7' })).code).toBe(0)
})

test.each([
  ['the pull request', () => ({ 'pull-request': '7' })],
  ['two commits', ({ base, head }) => ({ 'base-ref': base, 'head-ref': head })],
  ['a generator command', () => ({ generate: `test-config --config-keys ${SINGLE}`, 'head-ref': 'topic' })],
])('a comment starts the jobs of %s only if its sender has write access', async (_, makeInputs) => {
  const { comment, github, commits } = await pullRequestByNumber()
  const gates = {}
  for (const permission of ['read', 'admin']) {
    github.permissions.maintainer = permission
    const { plan, outputs } = await comment(makeInputs(commits))
    gates[permission] = { gate: plan.gate, hasJobs: outputs['has-jobs'] }
  }
  expect(gates).toEqual({ read: { gate: 'held', hasJobs: 'false' }, admin: { gate: 'open', hasJobs: 'true' } })
})

test("if a commenter's access cannot be looked up, the plan is held and a shard without a ticket fails", async () => {
  const { comment, github } = await pullRequestByNumber()
  github.intercept = ({ path }, usual) =>
    path.endsWith('/permission') ? { status: 403, body: { message: 'No' } } : usual()
  for (const inputs of [{ 'pull-request': '7' }, { generate: `test-config --config-keys ${SINGLE}` }]) {
    expect(await comment(inputs)).toMatchObject({
      code: 0,
      jobs: [],
      outputs: { reason: expect.stringContaining('could not be checked') },
    })
    expect(await comment({ ...inputs, shard: '1' })).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('lost-shard'),
    })
  }
})

test("a generator command gets a comment of its own, and leaves the pull request's plan alone", async () => {
  const { dispatch, run, bodies } = await pullRequestByNumber()
  await run()
  const before = bodies('plan')
  for (const key of [SINGLE, OTHER]) await dispatch({ generate: `test-config --config-keys ${key}` })
  expect(bodies('plan')).toEqual(before)
  expect(bodies('requested-plan')).toEqual([expect.stringContaining(OTHER)])
})
