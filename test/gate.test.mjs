import { createRequire } from 'node:module'
import { describe, expect, test } from 'vitest'
import { decide } from '../src/event/gate.ts'
import { defaultSettings } from '../src/project/settings.ts'
import { pullRequestEvent, runAction } from './support/runner.mjs'
import { addEntry, CHANGELOG, OTHER, POLICY, SETTINGS, SINGLE } from './support/sample.mjs'
import { EMPTY_OUTPUTS, jobOutputs, pullRequest, sampleWith, serve } from './support/scenarios.mjs'

const SWEEP = 'sweep-enabled'
const LABELED = { action: 'labeled', label: SWEEP, labels: [SWEEP] }

function decision({ name = 'pull_request', facts, ...pull }) {
  const event = { name, payload: pullRequestEvent({ base: 'b', head: 'h' }, pull), sha: 'm' }
  return decide({
    event,
    labelNames: defaultSettings().labels,
    policyLabels: ['Patched'],
    requireLabel: false,
    headMessage: 'Change',
    ...facts,
  })
}

function fork(change = {}, now = {}) {
  const pull = { state: 'open', draft: false, labels: [{ name: SWEEP }], head: { sha: 'h' }, ...now }
  return {
    name: 'pull_request_target',
    fork: true,
    ...LABELED,
    facts: { approval: { permission: 'write', pull, hasTestMerge: true, ...change } },
  }
}

describe('the decision', () => {
  test.each([
    ...['opened', 'reopened', 'synchronize', 'ready_for_review'].map((action) => ['open', '', { action }]),
    ...['closed', 'edited', 'assigned', 'converted_to_draft'].map((action) => [
      'ignored',
      action,
      { action, labels: [SWEEP] },
    ]),
    ...[SWEEP, 'ALL-EVALS', 'agentx-fast', 'patched'].map((label) => [
      'open',
      '',
      { action: 'labeled', label, labels: [label] },
    ]),
    ['ignored', 'no bearing', { action: 'labeled', label: 'bug', labels: [SWEEP, 'bug'] }],
    ['ignored', 'no bearing', { action: 'unlabeled', label: 'bug', labels: [SWEEP] }],
    ['ignored', 'no sweep label is left', { action: 'unlabeled', label: SWEEP }],
    ['open', '', { action: 'unlabeled', label: 'all-evals', labels: [SWEEP] }],
    ['ignored', 'this repository', { name: 'pull_request_target', ...LABELED }],
    ['held', 'closed', { ...LABELED, state: 'closed' }],
    ['held', 'draft', { draft: true }],
    ['held', 'skip-sweep', { facts: { headMessage: 'Fix a typo\n\n[skip-sweep]' } }],
    ['held', 'needs a sweep label', { labels: ['all-evals'], facts: { requireLabel: true } }],
    ['open', '', { labels: [SWEEP], facts: { requireLabel: true } }],
    ['held', 'more than one', { labels: [SWEEP, 'full-sweep-enabled'] }],
    ['held', 'fork', { head: { sha: 'h', repo: null } }],
    ['open', '', fork()],
    ['open', '', fork({ permission: 'admin' })],
    ['held', 'adds a sweep label', { ...fork(), name: 'pull_request' }],
    ['held', 'adds a sweep label', { ...fork(), action: 'synchronize' }],
    ['held', 'adds a sweep label', { ...fork(), label: 'all-evals' }],
    ['held', 'could not be checked', { ...fork(), facts: {} }],
    ['held', 'write access', fork({ permission: 'read' })],
    ['held', 'no test merge', fork({ hasTestMerge: false })],
    ['held', 'now closed', fork({}, { state: 'closed' })],
    ['held', 'or a draft', fork({}, { draft: true })],
    ['held', 'is gone', fork({}, { labels: [{ name: 'full-sweep-enabled' }] })],
    ['held', 'now has more than one', fork({}, { labels: [{ name: SWEEP }, { name: 'full-sweep-enabled' }] })],
    ['held', 'pushed to', fork({}, { head: { sha: 'newer' } })],
  ])('%# is %s: %s', (state, words, given) => {
    expect(decision(given)).toMatchObject({ state, reason: expect.stringContaining(words) })
  })

  test.each([
    ['bug', []],
    ['Sweep-Enabled', ['trimConc']],
    ['full-sweep-enabled', ['canary']],
    ['full-sweep-fail-fast', ['canary', 'failFast']],
    ['non-canary-full-sweep-enabled', []],
    ['full-sweep-fail-fast-no-canary', ['failFast']],
    ['all-evals', ['allEvals']],
    ['evals-only', ['evalsOnly']],
  ])('the label %s turns on %j', (label, effects) => {
    expect(
      Object.entries(decision({ labels: [label] })).flatMap(([name, value]) => (value === true ? name : [])),
    ).toEqual(effects)
  })
})

describe('in the action', () => {
  const edits = { [CHANGELOG]: addEntry(SINGLE) }

  test('a held pull request gets no jobs, and is shown what would run', async () => {
    const { run, bodies } = await pullRequest(edits, { message: 'Tidy up [skip-sweep]' })
    const result = await run()
    expect(jobOutputs(result)).toEqual(EMPTY_OUTPUTS)
    expect([result.code, result.json('config-keys'), result.plan.gate, result.plan.jobs.length]).toEqual([
      0,
      [SINGLE],
      'held',
      9,
    ])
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
    expect([(await run()).code, github.writes()]).toEqual([1, []])
  })

  test("a fork is told that the base's settings were read", async () => {
    const { run } = await pullRequest(
      { [SETTINGS]: 'max-jobs: 5' },
      { base: { [SETTINGS]: 'max-jobs: [' }, fork: true },
    )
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
    expect([outputs['head-sha'], jobs.length, jobs[0].priority]).toEqual([commits.merge, 4, undefined])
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
    expect([result.code, result.outputs.reason]).toEqual([0, expect.stringContaining(words)])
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
})

describe("GitHub's example payloads", () => {
  const webhooks = createRequire(import.meta.url)('@octokit/webhooks-examples')
  const examples = (name) => webhooks.find((webhook) => webhook.name === name).examples

  const repository = sampleWith()
  const commits = repository.propose({ [CHANGELOG]: addEntry(OTHER) })

  /** Only the commits are ours. */
  async function runExample(eventName, payloadFor) {
    const event = payloadFor(commits)
    const sha = event.pull_request ? commits.merge : commits.head
    return runAction({
      workspace: repository.checkout('none'),
      eventName,
      event,
      sha,
      github: await serve(repository),
      inputs: { comments: 'none' },
    })
  }

  test.each(examples('pull_request').map((payload) => [payload.action, payload]))(
    'pull_request %s',
    async (action, payload) => {
      const { pull_request: pull } = payload
      const { code, plan, jobs } = await runExample('pull_request', ({ base, head }) => ({
        ...payload,
        pull_request: { ...pull, base: { ...pull.base, sha: base }, head: { ...pull.head, sha: head } },
      }))
      const starts = ['opened', 'reopened', 'synchronize', 'ready_for_review'].includes(action)
      const runs = starts && pull.state === 'open' && !pull.draft
      expect([code, plan.gate, jobs.length]).toEqual([0, runs ? 'open' : starts ? 'held' : 'ignored', runs ? 3 : 0])
    },
  )

  test.each(examples('push').map((payload) => [payload.ref, payload]))('push to %s', async (_, payload) => {
    const { code, jobs } = await runExample('push', ({ base, head }) => {
      repository.git('branch', '-f', payload.repository.default_branch, base)
      return { ...payload, ...(!payload.created && { before: base }), ...(!payload.deleted && { after: head }) }
    })
    expect([code, jobs.length]).toEqual([0, payload.deleted ? 0 : 3])
  })

  test('merge_group', async () => {
    const [payload] = examples('merge_group')
    const { jobs } = await runExample('merge_group', ({ base, head }) => ({
      ...payload,
      merge_group: { ...payload.merge_group, base_sha: base, head_sha: head },
    }))
    expect(jobs).toHaveLength(3)
  })

  test.each(['workflow_dispatch', 'issue_comment', 'pull_request_review'])(
    '%s says that it needs refs',
    async (name) => {
      const { code, stdout } = await runExample(name, () => examples(name)[0])
      expect([code, stdout]).toEqual([
        1,
        expect.stringContaining('Set `base-ref` and `head-ref`, or `pull-request`, or `generate`.'),
      ])
    },
  )
})
