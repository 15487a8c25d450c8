// Posting and updating the contribution, plan and visualizer comments.
import { describe, expect, test } from 'vitest'
import { BOT } from '../support/github.mjs'
import { plainEvent, pullRequestEvent } from '../support/runner.mjs'
import { addEntry, CHANGELOG, OTHER, SAMPLE, SETTINGS, SINGLE } from '../support/sample.mjs'
import { pullRequest } from '../support/scenarios.mjs'

const EDITS = { [CHANGELOG]: addEntry(SINGLE) }
const PERSON = { login: 'reader', type: 'User' }
const LINKS = { command: 'visualizer' }
const asRun = (id) => ({ env: { GITHUB_RUN_ID: id } })
const commentCounts = (bodies) => ({
  contribution: bodies('contribution').length,
  plan: bodies('plan').length,
  visualizer: bodies('visualizer').length,
})
const ONE_OF_EACH = { contribution: 1, plan: 1, visualizer: 1 }

/** Holds back every new comment until `racers` runs have sent theirs, so that none has seen another's. */
function race(github, racers) {
  const waiting = new Map()
  github.intercept = async ({ method, path, body }, usual) => {
    if (method !== 'POST' || path === '/graphql') return usual()
    const [marker] = body.body.split('\n')
    await new Promise((release) => {
      waiting.set(marker, [...(waiting.get(marker) ?? []), release])
      if (waiting.get(marker).length >= racers) for (const one of waiting.get(marker)) one()
    })
    return usual()
  }
}

describe('each comment exists once', () => {
  test('a repeated run writes nothing', async () => {
    const { run, github, bodies } = await pullRequest(EDITS)
    for (const inputs of [{}, LINKS, {}, LINKS]) await run(inputs)
    expect({ comments: commentCounts(bodies), writes: github.writes().length }).toEqual({
      comments: ONE_OF_EACH,
      writes: 3,
    })
  })

  test('three runs at once', async () => {
    const { run, github, bodies } = await pullRequest(EDITS)
    race(github, 3)
    for (const inputs of [{}, LINKS]) {
      for (const { stdout } of await Promise.all(['9', '11', '10'].map((id) => run(inputs, asRun(id)))))
        expect(stdout).not.toContain('::warning')
    }
    expect(github.writes().filter(({ method }) => method === 'POST')).toHaveLength(9)
    expect(commentCounts(bodies)).toEqual(ONE_OF_EACH)
    expect(bodies('visualizer')[0].match(/(?<=inference\?unofficialRun=)\d+/g)).toEqual(['11', '10', '9'])
  })

  test('in a thread of several pages, where old copies are deleted', async () => {
    const { run, github, bodies } = await pullRequest(EDITS)
    for (let index = 0; index < 250; index++)
      github.addComment(
        ...([120, 240].includes(index) ? ['<!-- sweep-matrix:contribution -->\nOld'] : ['Hello', PERSON]),
      )
    const oldest = github.comments[120]
    await run({ comments: 'contribution' })
    expect({ reminders: bodies('contribution'), comments: github.comments.length }).toEqual({
      reminders: [oldest.body],
      comments: 249,
    })
    expect(oldest.body).toContain('Thank you')
  })

  test('a copy by a person or another bot, and a marker that is not at the start, are left alone', async () => {
    const { run, github } = await pullRequest(EDITS)
    const marker = '<!-- sweep-matrix:contribution -->\nMine'
    github.addComment(marker, PERSON)
    github.addComment(marker, { login: 'other[bot]', type: 'Bot' })
    github.addComment(marker, null)
    github.addComment(`> ${marker}`)
    github.addComment('<!-- recipe-reminder -->', PERSON)
    await run({ comments: 'contribution' })
    expect(github.writes().map(({ method }) => method)).toEqual(['POST'])
  })

  test("with a person's token, and with an app that GraphQL names without [bot]", async () => {
    const { run, github, bodies } = await pullRequest(EDITS)
    github.viewer = PERSON
    await run()
    await run()
    github.comments.length = 0
    github.addComment('<!-- sweep-matrix:plan -->', BOT)
    github.viewer = { login: 'github-actions', type: 'Bot' }
    await run({ comments: 'plan' })
    expect({ planComments: bodies('plan').length, writes: github.writes().map(({ method }) => method) }).toEqual({
      planComments: 1,
      writes: ['POST', 'POST', 'PATCH'],
    })
  })

  test("the old workflow's reminder counts as posted", async () => {
    const { run, github } = await pullRequest(EDITS)
    github.addComment('<!-- recipe-reminder -->\nThanks')
    await run({ comments: 'contribution' })
    expect(github.writes()).toEqual([])
  })
})

test('a read-only token gives a warning, and the comments go to the job summary', async () => {
  const { run, github } = await pullRequest(EDITS)
  github.intercept = ({ method, path }, usual) =>
    method === 'GET' || path === '/graphql'
      ? usual()
      : { status: 403, body: { message: 'Resource not accessible by integration' } }
  const plan = await run()
  const links = await run(LINKS)
  for (const { code, stdout } of [plan, links])
    expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringMatching(/::warning.*`pull-requests: write`/) })
  expect({ jobs: plan.jobs.length, writes: github.writes().length }).toEqual({ jobs: 9, writes: 3 })
  expect(plan.summary).toMatch(/Sweep plan.*Thank you/s)
  expect(links.summary).toContain('unofficialRun=1000')
})

describe('contribution', () => {
  test.each([
    ['benchmarks/benchmark_lib.sh', 1],
    ['README.md', 0],
    ['configs/deprecated/old-master.yaml', 0],
  ])('a change to %s gets %i', async (path, expected) => {
    const { run, bodies } = await pullRequest({ [path]: 'new\n' })
    await run()
    expect(commentCounts(bodies)).toEqual({ contribution: expected, plan: 0, visualizer: 0 })
  })

  test('a template replaces the text', async () => {
    const base = {
      [SETTINGS]: 'contribution-template: .github/thanks.md\n',
      '.github/thanks.md': '\ufeff**Cheers**\r\n',
    }
    const { run, bodies } = await pullRequest(EDITS, { base })
    await run()
    expect(bodies('contribution')).toEqual(['<!-- sweep-matrix:contribution -->\n**Cheers**'])
  })
})

describe('plan', () => {
  test('an older run that finishes last does not overwrite the newer plan, and a push that empties the plan says so', async () => {
    const { run, github, repository, bodies } = await pullRequest(EDITS)
    const pushAndRun = async (edits) => {
      repository.commit(edits)
      const commits = repository.pullRequest()
      github.showPull(pullRequestEvent(commits), commits.merge)
      await run({}, { event: pullRequestEvent(commits), sha: commits.merge })
    }
    await pushAndRun({ [CHANGELOG]: addEntry(OTHER) })
    await run()
    expect(bodies('plan')).toEqual([expect.stringContaining('Sweep plan: 12 jobs')])
    await pushAndRun({ [CHANGELOG]: SAMPLE[CHANGELOG] })
    expect(bodies('plan')).toEqual([expect.stringContaining('Sweep plan: nothing to run')])
  })

  test('a run from before a sweep label was added does not overwrite the plan for that label', async () => {
    const { run, commits, bodies } = await pullRequest(EDITS, {
      action: 'labeled',
      label: 'sweep-enabled',
      labels: ['sweep-enabled'],
    })
    await run({ 'require-label': true })
    await run({ 'require-label': true }, { event: pullRequestEvent(commits, { action: 'opened' }) })
    expect(bodies('plan')).toEqual([expect.stringContaining('4 jobs to run')])
  })

  test.each([{ comments: 'none' }, { shard: 1 }])('%j posts nothing', async (inputs) => {
    const { run, github } = await pullRequest(EDITS)
    expect({ jobs: (await run(inputs)).jobs.length, writes: github.writes() }).toEqual({ jobs: 9, writes: [] })
  })
})

describe('visualizer', () => {
  test('an older run that finishes last joins the folded list', async () => {
    const { run, bodies } = await pullRequest(EDITS, {
      base: { [SETTINGS]: 'visualizer-url: https://charts.example.com/\n' },
    })
    for (const id of ['9007199254740993', '999', '9007199254740992']) await run(LINKS, asRun(id))
    const [lead, folded] = bodies('visualizer')[0].split('<details>')
    for (const page of ['inference', 'evaluation'])
      expect(lead).toContain(`<https://charts.example.com/${page}?unofficialRun=9007199254740993>`)
    expect(folded.match(/(?<=Run )\d+/g)).toEqual(['9007199254740992', '999'])
  })

  test('with no pull request, the links are in the summary only', async () => {
    const { run, github } = await pullRequest(EDITS)
    const { code, summary } = await run(LINKS, { eventName: 'workflow_dispatch', event: plainEvent() })
    expect({ code, requests: github.requests }).toEqual({ code: 0, requests: [] })
    expect(summary).toContain('https://inferencex.semianalysis.com/evaluation?unofficialRun=1000')
  })
})
