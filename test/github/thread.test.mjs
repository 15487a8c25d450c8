// A failed request for a comment loses no output, and never leaves a duplicate comment.
import { describe, expect, test } from 'vitest'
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
    ['the list breaks off', '/comments', 'cut'],
    ['the token has no identity', '/graphql', reply(403)],
  ])('%s, so no comment is posted, as it could be a duplicate', async (_, ending, fault) => {
    const { run, github } = await pullRequest(EDITS)
    github.intercept = ({ path }, usual) => (path.endsWith(ending) ? fault : usual())
    const { code, jobs, stdout } = await run()
    expect({ code, jobs: jobs.length, writes: github.writes(), stdout }).toEqual({
      code: 0,
      jobs: 9,
      writes: [],
      stdout: expect.stringContaining('::warning'),
    })
  })
})
