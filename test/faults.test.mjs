import { describe, expect, test } from 'vitest'
import { asksFor, TOKEN } from './support/github.mjs'
import { addEntry, CHANGELOG, MASTER, SINGLE } from './support/sample.mjs'
import { EMPTY_OUTPUTS, jobOutputs, pullRequest } from './support/scenarios.mjs'

const EDITS = { [CHANGELOG]: addEntry(SINGLE) }
const reply = (status, message = 'No', headers = {}) => ({ status, body: { message }, headers })

/** Plans with no checkout, while the first `times` reads of the new changelog get `fault`. */
async function withReadFault(fault, times = Infinity) {
  const { run, github, repository } = await pullRequest(EDITS)
  const blob = repository.sha(`topic:${CHANGELOG}`)
  let asked = 0
  github.intercept = (request, usual) => (asksFor(blob, request) && ++asked <= times ? fault : usual())
  const result = await run({ comments: 'none' }, { workspace: repository.checkout('none') })
  return { ...result, asked }
}

describe.concurrent('reads', () => {
  test.each([
    ['500', reply(500)],
    ['503', reply(503)],
    ['429 with retry-after', reply(429, 'Slow down', { 'retry-after': '1' })],
    ['403 with retry-after', reply(403, 'Slow down', { 'retry-after': '0' })],
    ['403 with no requests left', reply(403, 'Slow down', { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '1' })],
    ['a dropped connection', 'drop'],
    ['a reply that breaks off', 'cut'],
  ])('%s is tried again', async (_, fault) => {
    expect(await withReadFault(fault, 1)).toMatchObject({ code: 0, asked: 2, outputs: { 'job-count': '9' } })
  })

  // A query that is refused outright is asked once more, by REST.
  test.each([
    ['a reply that never comes', 'hang', 2, 'no whole answer'],
    ['403', reply(403, `Not for ${TOKEN}\n::notice::x`), 2, 'Give the job the permission `contents: read`'],
    ['401', reply(401, 'Bad credentials'), 2, 'is wrong or has expired'],
    ['404', reply(404), 2, '`contents: read`'],
    ['422', reply(422), 2, 'answered 422'],
    ['a lasting 502', reply(502), 4, 'answered 502'],
    ['a lasting 429', reply(429, 'Slow down', { 'retry-after': '0' }), 4, 'rate limit'],
    ['a wait of over a minute', reply(429, 'Slow down', { 'retry-after': '61' }), 1, 'rate limit'],
    ['lasting dropped connections', 'drop', 4, 'no whole answer'],
  ])('%s fails clearly, and never reads as "no change"', async (_, fault, asked, words) => {
    const result = await withReadFault(fault)
    expect([result.code, result.asked, result.stderr]).toEqual([1, asked, ''])
    expect(result.plan.findings).toMatchObject([{ rule: 'unreadable', message: expect.stringContaining(CHANGELOG) }])
    expect(result.stdout).toContain(words)
    expect(result.stdout + result.summary + JSON.stringify(result.plan)).not.toContain(TOKEN)
    expect(jobOutputs(result)).toEqual(EMPTY_OUTPUTS)
  })

  test.each([CHANGELOG, MASTER, 'configs/runners.yaml'])(
    'a base %s that cannot be read is no "broken base"',
    async (file) => {
      const { run, github, repository } = await pullRequest({ [file]: (text) => `${text}# edited\n` })
      github.intercept = (request, usual) => (asksFor(repository.sha(`main:${file}`), request) ? reply(403) : usual())
      const { plan } = await run({ comments: 'none' }, { workspace: repository.checkout('none') })
      expect(plan.findings).toMatchObject([{ rule: 'unreadable', level: 'error' }])
    },
  )

  test('a repository that the token cannot see names the permission', async () => {
    const { run, github, repository } = await pullRequest(EDITS)
    github.intercept = () => reply(404)
    expect(await run({ comments: 'none' }, { workspace: repository.checkout('none') })).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('`contents: read`'),
    })
  })

  test('a truncated tree and a file over 1 MB give the same plan', async () => {
    const { run, github, repository } = await pullRequest(EDITS, {
      base: { [MASTER]: (text) => `${'# filler\n'.repeat(150_000)}${text}` },
    })
    github.treeLimit = 2
    const [local, remote] = [
      await run({ comments: 'none' }),
      await run({ comments: 'none' }, { workspace: repository.checkout('none') }),
    ]
    expect([remote.jobs.length, remote.plan]).toEqual([9, local.plan])
    expect(github.requests.some((request) => request.reply.body.truncated)).toBe(true)
  })
})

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
    expect([code, jobs.length, github.comments.length, github.writes().length, stdout.includes('::warning')]).toEqual([
      0,
      9,
      comments,
      1,
      warns,
    ])
  })

  test('rate-limited, which is safe to repeat', async () => {
    const { run, github } = await pullRequest(EDITS)
    github.intercept = (request, usual) =>
      isCreate(request) && github.writes().length === 1 ? reply(429, 'Slow down', { 'retry-after': '0' }) : usual()
    await run({ comments: 'contribution' })
    expect(github.comments).toHaveLength(1)
  })

  test.each([
    ['the list breaks off', '/comments', 'cut'],
    ['the token has no identity', '/graphql', reply(403)],
  ])('%s, so nothing is posted blind', async (_, ending, fault) => {
    const { run, github } = await pullRequest(EDITS)
    github.intercept = ({ path }, usual) => (path.endsWith(ending) ? fault : usual())
    const { code, jobs, stdout } = await run()
    expect([code, jobs.length, github.writes(), stdout]).toEqual([0, 9, [], expect.stringContaining('::warning')])
  })
})
