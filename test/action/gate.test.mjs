// What the action outputs and posts when a sweep is held, ignored or approved for a fork.
import { expect, test } from 'vitest'
import { addEntry, CHANGELOG, OTHER, OTHER_MASTER, POLICY, replace, SETTINGS, SINGLE } from '../support/sample.mjs'
import { EMPTY_OUTPUTS, jobOutputs, pullRequest, pullRequestBehindBase } from '../support/scenarios.mjs'

const SWEEP = 'sweep-enabled'
const LABELED = { action: 'labeled', label: SWEEP, labels: [SWEEP] }
const edits = { [CHANGELOG]: addEntry(SINGLE) }

test('a held pull request gets no jobs, and is shown what would run', async () => {
  const { run, bodies } = await pullRequest(edits, { message: 'Tidy up [skip-sweep]' })
  const result = await run()
  expect(jobOutputs(result)).toEqual(EMPTY_OUTPUTS)
  expect({
    code: result.code,
    keys: result.json('config-keys'),
    gate: result.plan.gate,
    plannedJobs: result.plan.jobs.length,
  }).toEqual({ code: 0, keys: [SINGLE], gate: 'held', plannedJobs: 9 })
  for (const text of [result.summary, ...bodies('plan')]) expect(text).toContain('held, would be 9 jobs')
  expect(bodies('contribution')).toHaveLength(1)
})

test.each([{ action: 'closed' }, { action: 'labeled', label: 'bug' }])(
  '%j touches no comment, whatever the inputs',
  async (pull) => {
    const { run, github } = await pullRequest(edits, pull)
    for (const inputs of [{}, { generate: 'full-sweep' }, { command: 'visualizer' }])
      expect(jobOutputs(await run(inputs))).toEqual(EMPTY_OUTPUTS)
    expect(github.requests).toEqual([])
  },
)

test('a label event that fails before the gate touches no comment', async () => {
  const { run, github } = await pullRequest(edits, {
    base: { [SETTINGS]: 'max-jobs: [' },
    action: 'labeled',
    label: 'bug',
  })
  expect({ code: (await run()).code, writes: github.writes() }).toEqual({ code: 1, writes: [] })
})

test("a fork is told that the base's settings were read", async () => {
  const { run } = await pullRequest({ [SETTINGS]: 'max-jobs: 5' }, { base: { [SETTINGS]: 'max-jobs: [' }, fork: true })
  expect((await run()).stdout).toContain('read from the base')
})

test('two sweep labels are an error', async () => {
  const { run } = await pullRequest(edits, { labels: [SWEEP, 'full-sweep-enabled'] })
  expect(await run()).toMatchObject({ code: 1, jobs: [], plan: { findings: [{ rule: 'conflicting-labels' }] } })
})

test('the settings rename labels', async () => {
  const base = { [SETTINGS]: 'labels:\n  sweep-enabled: [Smoke]\n' }
  const { run } = await pullRequest(edits, { base, action: 'labeled', label: 'smoke', labels: ['smoke'] })
  expect((await run({ 'require-label': 'TRUE' })).outputs['job-count']).toBe('4')
})

async function approvedFork(forkEdits = {}) {
  const pull = await pullRequest({ ...edits, ...forkEdits }, { fork: true, ...LABELED })
  pull.github.permissions.sender = 'write'
  const workspace = pull.repository.checkout('shallow', pull.commits.base)
  return { ...pull, run: () => pull.run({}, { eventName: 'pull_request_target', sha: pull.commits.base, workspace }) }
}

test("an approved fork runs its test merge, with the base's settings, template and policy", async () => {
  const own = {
    [SETTINGS]: 'max-jobs: 1\ncontribution-template: t.md\n',
    't.md': 'Ping @all',
    'configs/ci-priority.yaml': POLICY,
  }
  const { run, commits, bodies } = await approvedFork(own)
  const { outputs, jobs } = await run()
  expect({ headSha: outputs['head-sha'], jobs: jobs.length, priority: jobs[0].priority }).toEqual({
    headSha: commits.merge,
    jobs: 4,
    priority: undefined,
  })
  expect(bodies('contribution')[0]).toContain('Thank you')
})

test.each([
  ['write access', ({ github }) => Object.assign(github.permissions, { sender: 'read' })],
  ['pushed to', ({ github }) => Object.assign(github.pull, { head: { sha: 'f'.repeat(40) } })],
  [
    'no test merge',
    ({ github, repository, event }) => [
      repository.git('update-ref', '-d', 'refs/pull/7/merge'),
      github.showPull(event),
    ],
  ],
  [
    'could not be checked',
    ({ github }) =>
      Object.assign(github, {
        intercept: ({ path }, usual) =>
          path.endsWith('/permission') ? { status: 403, body: { message: 'No' } } : usual(),
      }),
  ],
])('a fork is held: %s', async (words, spoil) => {
  const pull = await approvedFork()
  spoil(pull)
  const result = await pull.run()
  expect({ code: result.code, reason: result.outputs.reason }).toEqual({
    code: 0,
    reason: expect.stringContaining(words),
  })
  expect(jobOutputs(result)).toEqual(EMPTY_OUTPUTS)
})

test('a test merge that GitHub is still making is waited for', async () => {
  const { run, github, repository, event, commits } = await approvedFork()
  repository.git('update-ref', '-d', 'refs/pull/7/merge')
  Object.assign(github.pull, { mergeable: null, merge_commit_sha: null })
  github.intercept = ({ route }, usual) => {
    const reply = structuredClone(usual())
    if (route === '/pulls/{pull_number}') github.showPull(event, commits.merge)
    return reply
  }
  expect((await run()).outputs).toMatchObject({ 'has-jobs': 'true', 'head-sha': commits.merge })
})

const ENTRY_FOR_OTHER_KEY = { [CHANGELOG]: addEntry(OTHER) }

const UNRELATED_LABEL = { action: 'labeled', label: 'bug' }

test.each([
  ['invalid-value', { [OTHER_MASTER]: replace('tp: 1', 'tp: 0') }, UNRELATED_LABEL],
  ['invalid-value', { [OTHER_MASTER]: replace('tp: 1', 'tp: 0') }, { action: 'edited' }],
  ['no-entry', { [OTHER_MASTER]: replace('v3.0', 'v4'), [SETTINGS]: 'rules: { no-entry: error }' }, UNRELATED_LABEL],
  [
    'conflicting-labels',
    ENTRY_FOR_OTHER_KEY,
    { ...UNRELATED_LABEL, labels: ['sweep-enabled', 'full-sweep-enabled', 'bug'] },
  ],
])('an ignored event still fails on %s, and writes nothing', async (rule, edits, options) => {
  const { run, github } = await pullRequest(edits, options)
  expect(await run()).toMatchObject({ code: 1, jobs: [], plan: { gate: 'ignored', findings: [{ rule }] } })
  expect(github.writes()).toEqual([])
})

const OLD_PLAN = '<!-- sweep-matrix:plan -->\nold'
const NEW_BASE = { action: 'edited', changes: { base: { ref: { from: 'parent' } } } }

test.each([
  ['a push', { before: 'b'.repeat(40) }, { head: { sha: 'b'.repeat(40) } }],
  ['a new base', NEW_BASE, { base: { ref: 'parent' } }],
  ['a removed label', { action: 'unlabeled', label: { name: 'evals-only' } }, { labels: [{ name: 'evals-only' }] }],
])('an API that still shows the state before %s holds neither the jobs nor the comment', async (_, payload, shown) => {
  const { run, github, event, bodies } = await pullRequest(edits)
  github.addComment(OLD_PLAN)
  Object.assign(event, payload)
  Object.assign(github.pull, shown)
  expect((await run()).jobs).toHaveLength(9)
  expect(bodies('plan')).toEqual([expect.stringContaining('9 jobs')])
})

test('a label right after a push starts jobs, although the API still shows the head from before', async () => {
  const { run, github, event } = await pullRequest(edits, LABELED)
  event.pull_request.updated_at = '2026-01-01T10:00:00Z'
  Object.assign(github.pull, { head: { sha: 'b'.repeat(40) }, updated_at: '2026-01-01T09:00:00Z' })
  expect((await run()).outputs['has-jobs']).toBe('true')
  github.pull.updated_at = '2026-01-01T10:00:05Z'
  expect((await run()).outputs.reason).toContain('replaced')
})

test('a run does not overwrite the plan for a base that the pull request has got since', async () => {
  const { run, github, bodies } = await pullRequest(edits)
  github.addComment(OLD_PLAN)
  github.pull.base.ref = 'release'
  expect((await run()).jobs).toHaveLength(9)
  expect(bodies('plan')).toEqual([OLD_PLAN])
})

test('after a new base, a test merge with the old base is not planned', async () => {
  // The old base has the same entry, so against it nothing would run.
  const { run, event, commits, repository } = await pullRequestBehindBase(edits, edits)
  expect((await run()).jobs).toEqual([])
  repository.git('update-ref', 'refs/heads/main', commits.base)
  for (const payload of [NEW_BASE, { action: 'labeled', label: { name: 'all-evals' } }]) {
    const { outputs } = await run({}, { event: { ...event, ...payload } })
    expect(outputs).toMatchObject({ 'job-count': '9', 'base-sha': commits.base, 'head-sha': commits.head })
  }
})

test('nor is it if the new base was branched from the old one', async () => {
  const { run, event, commits, repository } = await pullRequest(edits, LABELED)
  repository.git('checkout', '-q', '-b', 'parent', 'main')
  Object.assign(event.pull_request.base, { ref: 'parent', sha: repository.commit({ 'README.md': 'More.\n' }) })
  expect((await run()).outputs['head-sha']).toBe(commits.head)
})

test('a label plans the test merge, also if the base branch has moved before and after that was made', async () => {
  const { run, merge, repository } = await pullRequestBehindBase(edits, { 'README.md': 'More.\n' }, LABELED)
  expect((await run()).outputs['head-sha']).toBe(merge)
  repository.git('checkout', '-q', 'main')
  repository.commit({ 'README.md': 'Yet more.\n' })
  expect((await run()).outputs['head-sha']).toBe(merge)
})

test('with sweep-drafts, a draft that has a sweep label runs', async () => {
  const { run } = await pullRequest(edits, { draft: true, ...LABELED })
  expect((await run({ 'sweep-drafts': 'true' })).jobs).toHaveLength(4)
  expect((await run()).jobs).toEqual([])
})
