// A failed request for a comment loses no output, and never leaves a duplicate comment.
import { describe, expect, test } from 'vitest'
import { BOT, SPENT_POINTS } from '../support/github.mjs'
import { addEntry, CHANGELOG, SINGLE } from '../support/sample.mjs'
import { pullRequest } from '../support/scenarios.mjs'

const EDITS = { [CHANGELOG]: addEntry(SINGLE) }
const reply = (status, message = 'No', headers = {}) => ({ status, body: { message }, headers })

describe.concurrent('a failed comment costs no output, and never leaves two', () => {
  const isCreate = ({ method, path }) => method === 'POST' && path !== '/graphql'
  const storedThen = (fault) => (usual) => usual() && fault

  test.each([
    ['stored, and answered with 502', storedThen(reply(502)), 1, false],
    ['stored, and the connection dropped', storedThen('drop'), 1, false],
    ['stored, and never answered', storedThen('hang'), 1, false],
    ['lost with 502', () => reply(502), 0, true],
    ['refused with 422', () => reply(422), 0, true],
    ['refused with 404', () => reply(404), 0, true],
  ])('%s', async (_, answer, comments, warns) => {
    const { run, github } = await pullRequest(EDITS)
    github.intercept = (request, usual) => (isCreate(request) ? answer(usual) : usual())
    const { code, jobs, stdout } = await run({ comments: 'contribution' })
    expect({
      code,
      jobs: jobs.length,
      comments: github.comments.length,
      writes: github.writes().length,
      warns: stdout.includes('::warning'),
    }).toEqual({ code: 0, jobs: 9, comments, writes: 1, warns })
  })

  test('a rate-limited comment is sent again, since it cannot have been stored', async () => {
    const { run, github } = await pullRequest(EDITS)
    github.intercept = (request, usual) =>
      isCreate(request) && github.writes().length === 1 ? reply(429, 'Slow down', { 'retry-after': '0' }) : usual()
    await run({ comments: 'contribution' })
    expect(github.comments).toHaveLength(1)
  })

  test.each([
    ['the list breaks off', /comments$/, 'cut'],
    ['the token has no identity', /^\/(graphql|user)$/, reply(404)],
  ])('%s, so no comment is posted, as it could be a duplicate', async (_, pattern, fault) => {
    const { run, github } = await pullRequest(EDITS)
    github.intercept = ({ path }, usual) => (pattern.test(path) ? fault : usual())
    const { code, jobs, stdout } = await run()
    expect({ code, jobs: jobs.length, writes: github.writes(), stdout }).toEqual({
      code: 0,
      jobs: 9,
      writes: [],
      stdout: expect.stringContaining('::warning'),
    })
  })
})

describe.concurrent("while GraphQL's points are spent", () => {
  const OLD_PLAN = '<!-- sweep-matrix:plan -->\nold'
  const APP = { login: 'sweeper[bot]', type: 'Bot' }

  async function withoutGraphql(viewer) {
    const pull = await pullRequest(EDITS)
    pull.github.viewer = viewer
    pull.github.intercept = ({ path }, usual) => (path === '/graphql' ? SPENT_POINTS : usual())
    return pull
  }

  test.each([BOT, { login: 'keeper', type: 'User' }])('$login updates its own comment, and no copy', async (viewer) => {
    const { run, github, bodies } = await withoutGraphql(viewer)
    github.addComment(OLD_PLAN, { login: 'stranger', type: 'User' })
    github.addComment(OLD_PLAN, APP)
    github.addComment(OLD_PLAN)
    expect((await run()).stdout).not.toContain('::warning')
    expect(bodies('plan')).toEqual([OLD_PLAN, OLD_PLAN, expect.stringContaining('9 jobs')])
  })

  test('another app posts its comment once, and then cannot tell whether it is its own', async () => {
    const { run, bodies } = await withoutGraphql(APP)
    expect((await run()).stdout).not.toContain('::warning')
    expect(await run()).toMatchObject({ code: 0, stdout: expect.stringMatching(/::warning.*sweeper/) })
    expect(bodies('plan')).toHaveLength(1)
  })
})
