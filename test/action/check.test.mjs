// `command: check`: green only if every planned job has passed.
import { describe, expect, test } from 'vitest'
import { plainEvent } from '../support/runner.mjs'
import { MASTER, replace, SCRIPT, SETTINGS } from '../support/sample.mjs'
import { pullRequest, pushTo } from '../support/scenarios.mjs'
import { DOCS, firstFails, MAINTAINER, REUSE, swept } from '../support/swept.mjs'

const THIS_RUN = { id: 1000 }
const NO_REUSE = { comments: 'none' }
const withoutId = (_, { name }) => ({ name, artifacts: [] })

/** Plans, lets `runJobs` record this run from the jobs that were planned, and checks. */
async function check(pull, inputs, runJobs = () => {}, step = {}) {
  const planned = await pull.run(inputs, step)
  runJobs(planned.jobs)
  const writesBefore = pull.github.writes().length
  const result = await pull.run({ command: 'check', ticket: planned.outputs.ticket }, step)
  expect(pull.github.writes()).toHaveLength(writesBefore)
  return result
}

const unrelatedLabel = ({ event }) => ({ event: { ...event, action: 'labeled', label: { name: 'documentation' } } })

describe.each([
  ['with reuse', REUSE, () => ({})],
  ['without reuse', NO_REUSE, withoutId],
])('%s', (_, inputs, naming) => {
  test('it passes when every job has', async () => {
    const pull = await swept()
    const { code, summary } = await check(pull, inputs, () => pull.record(naming, THIS_RUN))
    expect(code).toBe(0)
    expect(summary).toContain('**Ready to merge:** 12 of 12 planned jobs passed.')
  })

  test('it names the jobs that failed, were cancelled or never started', async () => {
    const pull = await swept()
    const edit = (index, job) => ({ ...naming(index, job), conclusion: ['failure', 'cancelled'][index] ?? 'success' })
    const { code, stdout, summary, outputs } = await check(pull, inputs, () =>
      pull.record(edit, THIS_RUN, pull.jobs.slice(0, -1)),
    )
    expect(code).toBe(1)
    expect(stdout).toContain(`1 job failed: \`${pull.jobs[0].name}\``)
    expect(stdout).toContain(`1 job ended as cancelled: \`${pull.jobs[1].name}\``)
    expect(stdout).toContain(`1 job never started: \`${pull.jobs.at(-1).name}\``)
    for (const text of [summary, outputs.reason]) expect(text).toContain('**Not ready to merge:** 3 of 12')
  })

  test("an unrelated label leaves it as the head's newest run made it", async () => {
    const pull = await swept()
    pull.record(naming)
    expect((await check(pull, inputs, undefined, unrelatedLabel(pull))).code).toBe(0)
    pull.record((index, job) => ({ ...naming(index, job), ...firstFails(index) }))
    expect((await check(pull, inputs, undefined, unrelatedLabel(pull))).code).toBe(1)
  })

  test('an unrelated label does not make up for a fresh run that was cut short', async () => {
    const pull = await swept({ labels: ['full-sweep-enabled'] })
    pull.record(naming)
    const { created_at } = pull.record(naming, { conclusion: 'cancelled' }, pull.jobs.slice(0, 1)).run
    pull.github.labelEvents.push({ event: 'labeled', label: { name: 'full-sweep-enabled' }, created_at })
    const result = await check(pull, inputs, undefined, unrelatedLabel(pull))
    expect(result).toMatchObject({ code: 1, stdout: expect.stringContaining('11 jobs never started') })
  })

  test('an event that the plan ignores unread cannot turn it green', async () => {
    const pull = await swept()
    const step = { eventName: 'pull_request_target' }
    pull.record((index, job) => ({ ...naming(index, job), ...firstFails(index) }))
    expect((await check(pull, inputs, undefined, step)).stdout).toContain('1 job failed')
    pull.record(naming)
    expect((await check(pull, inputs, undefined, step)).code).toBe(0)
  })
})

describe('check', () => {
  test('passes on reused jobs, also after an unrelated label on a later head', async () => {
    const pull = await swept()
    pull.record(firstFails)
    pushTo(pull, DOCS)
    expect((await check(pull, REUSE, (jobs) => pull.record(undefined, THIS_RUN, jobs))).code).toBe(0)
    pull.github.runs.at(-1).run.id = 999
    expect((await check(pull, REUSE, undefined, unrelatedLabel(pull))).code).toBe(0)
  })

  test.each([
    ['error', ['failure'], 1],
    ['error', ['failure', 'skipped'], 1],
    ['error', ['failure', 'success', 'skipped'], 0],
    ['warning', ['failure'], 0],
  ])("with slower-curve: %s, and the visualizer's job ending as %j, a label gives %i", async (level, ends, code) => {
    const pull = await swept({ base: { [SETTINGS]: `rules: { slower-curve: ${level} }\n` } })
    const addRunWith = (conclusion, fields) =>
      pull.record(() => ({ name: 'comment', conclusion, artifacts: [] }), fields, [{}])
    pull.record()
    for (const conclusion of ends) addRunWith(conclusion)
    addRunWith('skipped', THIS_RUN)
    const result = await check(pull, REUSE, undefined, unrelatedLabel(pull))
    const headline = code ? '**Not ready to merge:** `comment` did not pass in the last sweep.' : '**Ready to merge:**'
    expect(result).toMatchObject({ code, summary: expect.stringContaining(headline) })
  })

  test('fails on a job that succeeded and left only a log', async () => {
    const pull = await swept()
    const { code, stdout } = await check(pull, REUSE, () => {
      const [artifact] = pull.record(undefined, THIS_RUN).artifacts
      artifact.name = artifact.name.replace('bmk', 'server_logs')
    })
    expect({ code, stdout }).toEqual({
      code: 1,
      stdout: expect.stringContaining('1 job succeeded without leaving a result'),
    })
  })

  test('fails with the reason while the plan waits for its label', async () => {
    const { code, stdout } = await check(await swept(), { ...REUSE, 'require-label': true })
    expect({ code, stdout }).toEqual({ code: 1, stdout: expect.stringContaining('needs a sweep label') })
  })

  test("believes a fork's run on pull_request_target, and not one on pull_request, whose workflow the fork wrote", async () => {
    const pull = await swept({ fork: true })
    const { run } = pull.record(withoutId, { head_repository: { id: 2 } })
    expect((await check(pull, NO_REUSE)).code).toBe(1)
    run.event = 'pull_request_target'
    expect((await check(pull, NO_REUSE)).code).toBe(0)
  })

  test("on a fork's pull_request, passes once another workflow has run the jobs, which no other check accepts", async () => {
    const otherWorkflow = { event: 'pull_request_target', path: '.github/workflows/fork.yml' }
    const pull = await swept({ fork: true })
    expect(await check(pull, REUSE)).toMatchObject({ code: 1, stdout: expect.stringContaining('run this check again') })
    const { jobs } = pull.record(withoutId, { ...otherWorkflow, head_repository: { id: 2 } })
    expect((await check(pull, REUSE)).code).toBe(0)
    expect((await check(pull, REUSE, undefined, { eventName: 'pull_request_target' })).code).toBe(1)
    jobs[0].conclusion = 'failure'
    expect((await check(pull, REUSE)).code).toBe(1)

    const own = await swept()
    own.record(withoutId, otherWorkflow)
    expect((await check(own, REUSE, undefined, unrelatedLabel(own))).code).toBe(1)
  })

  test('fails on held jobs that belong to no pull request', async () => {
    const step = { eventName: 'issue_comment', event: plainEvent({ action: 'created', sender: { login: 'reader' } }) }
    const result = await check(await swept(), { ...NO_REUSE, generate: 'full-sweep' }, undefined, step)
    expect(result).toMatchObject({ code: 1, stdout: expect.stringMatching(/never started.*lacks the write access/) })
  })

  test('does not count a run that a label shortened, once that label is gone', async () => {
    const pull = await swept()
    const { run } = pull.record(withoutId)
    pull.github.labelEvents.push({ event: 'labeled', label: { name: 'agentx-fast' }, created_at: run.created_at })
    expect((await check(pull, NO_REUSE, undefined, unrelatedLabel(pull))).code).toBe(1)
  })

  test('passes on an empty plan, and fails on one with errors', async () => {
    expect((await check(await pullRequest(DOCS), NO_REUSE)).code).toBe(0)
    expect((await check(await pullRequest({ [MASTER]: replace('tp: 4', 'tp: four') }), NO_REUSE)).code).toBe(1)
  })

  test('says that a plan was trimmed', async () => {
    const pull = await swept({ labels: ['sweep-enabled'] })
    const { code, summary } = await check(pull, REUSE, () => pull.record(undefined, THIS_RUN))
    expect({ code, summary }).toEqual({ code: 0, summary: expect.stringContaining('The plan was trimmed') })
  })

  test('passes on stale jobs that a maintainer vouched for, and fails on those that failed', async () => {
    const pull = await swept()
    const { jobs } = pull.record()
    pull.record(undefined, THIS_RUN, [])
    pull.github.addComment('/use 900', MAINTAINER)
    pushTo(pull, { [SCRIPT]: replace('0.90', '0.95') })
    expect(await check(pull, REUSE)).toMatchObject({
      code: 0,
      summary: expect.stringContaining('`maintainer` vouches for run 900, although it is stale'),
    })
    jobs[0].conclusion = 'failure'
    expect(await check(pull, REUSE)).toMatchObject({ code: 1, stdout: expect.stringContaining('Delete the comment') })
  })

  test('fails if it has no ticket, or cannot read the jobs', async () => {
    const pull = await swept()
    expect((await pull.run({ command: 'check' })).code).toBe(1)
    pull.github.intercept = ({ path }, serve) => (path.endsWith('/jobs') ? { status: 403, body: {} } : serve())
    const result = await check(pull, NO_REUSE, () => pull.record(withoutId, THIS_RUN))
    expect(result).toMatchObject({ code: 1, stdout: expect.stringContaining('actions: read') })
  })
})
