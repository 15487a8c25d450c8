// `command: shard`, which gives one shard's jobs from the plan's ticket.
import { describe, expect, test } from 'vitest'
import { asksFor } from '../support/github.mjs'
import { addEntry, CHANGELOG, OTHER, OTHER_MASTER, POLICY, replace, SCRIPT, SINGLE } from '../support/sample.mjs'
import { NO_COMMENTS, pullRequest } from '../support/scenarios.mjs'

const ENTRY_FOR_OTHER_KEY = { [CHANGELOG]: addEntry(OTHER) }

test('a shard step fails if it does not get the jobs that the plan promised', async () => {
  const { run, commits } = await pullRequest(ENTRY_FOR_OTHER_KEY, { draft: true })
  const refs = { 'base-ref': commits.base, 'head-ref': commits.merge }
  expect((await run({ shard: 1, ...refs })).plan.findings).toMatchObject([{ rule: 'lost-shard' }])
  expect((await run({ shard: 1, ticket: (await run(NO_COMMENTS)).outputs.ticket })).code).toBe(1)
  expect((await run({ shard: 1 })).code).toBe(0)
})

describe('the ticket', () => {
  const MANY_POINTS = {
    [OTHER_MASTER]: replace('[16, 64]', `[${Array.from({ length: 200 }, (_, index) => index + 1)}]`),
  }

  test('gives each shard of an approved fork with few requests, whatever has changed since', async () => {
    const approval = {
      fork: true,
      action: 'labeled',
      label: 'full-sweep-fail-fast',
      labels: ['full-sweep-fail-fast', 'skip_queue'],
    }
    const base = { 'configs/ci-priority.yaml': POLICY, 'other.yaml': 'max-jobs: 999' }
    const { run, github, repository } = await pullRequest(
      { ...MANY_POINTS, [SCRIPT]: replace('0.90', '0.8') },
      { ...approval, base },
    )
    github.permissions.sender = 'write'
    const step = { eventName: 'pull_request_target', workspace: repository.checkout('none') }
    const plan = await run({ select: 'config, scripts', 'priority-criteria': '["fp8"]', settings: 'other.yaml' }, step)
    const { ticket } = plan.outputs
    github.pull.labels = []
    repository.git('checkout', '-q', 'main')
    repository.commit({ 'other.yaml': 'max-jobs: 1' })

    const jobs = []
    for (const shard of plan.json('shards')) {
      github.requests.length = 0
      const part = await run({ shard, ticket }, step)
      jobs.push(...part.jobs)
      expect(part.outputs['fail-fast']).toBe('true')
      expect(github.requests.length).toBeLessThanOrEqual(8)
      expect(github.requests.filter((request) => asksFor(repository.sha(`topic:${SCRIPT}`), request))).toEqual([])
    }
    expect({ jobs, hasSeveralShards: plan.json('shards').length > 1, keys: plan.json('config-keys') }).toEqual({
      jobs: plan.jobs,
      hasSeveralShards: true,
      keys: [OTHER, SINGLE],
    })
    expect((await run({ shard: 1, ticket }, { ...step, env: { GITHUB_RUN_ATTEMPT: '2' } })).code).toBe(0)
  })

  test('is refused if it is damaged, comes without a shard number, or leads to other jobs than the plan had', async () => {
    const { run, repository } = await pullRequest(ENTRY_FOR_OTHER_KEY)
    repository.write({ 'a.json': '[{"conc":1}]', 'b.json': '[{"conc":2}]' })
    const { ticket } = (await run({ ...NO_COMMENTS, 'jobs-from': 'a.json' })).outputs
    const calls = [
      { ticket, shard: 1, 'jobs-from': 'a.json' },
      { ticket, shard: 1, 'jobs-from': 'b.json' },
      { ticket, shard: 1 },
      { ticket, 'jobs-from': 'a.json' },
      { ticket: ticket.replace('"open"', '"held"'), shard: 1 },
      { ticket: 'null', shard: 1 },
    ]
    const rules = await Promise.all(calls.map(async (inputs) => (await run(inputs)).plan.findings[0]?.rule))
    expect(rules).toEqual([undefined, 'lost-shard', ...Array(4).fill('invalid-input')])
  })
})

test.each([
  ['full-sweep-enabled', { canaries: 1, remaining: 2 }],
  ['non-canary-full-sweep-enabled', { canaries: 0, remaining: 3 }],
])('with the label %s, `only` splits a shard into %j', async (label, counts) => {
  const { run } = await pullRequest(ENTRY_FOR_OTHER_KEY, { labels: [label] })
  const plan = await run(NO_COMMENTS)
  const { ticket } = plan.outputs
  const [canaries, remaining] = await Promise.all(Object.keys(counts).map((only) => run({ shard: 1, ticket, only })))
  expect([canaries.code, remaining.code]).toEqual([0, 0])
  expect({ canaries: canaries.jobs.length, remaining: remaining.jobs.length }).toEqual(counts)
  expect([...canaries.jobs, ...remaining.jobs]).toEqual(plan.jobs)
  expect(canaries.outputs['has-jobs']).toBe(String(counts.canaries > 0))
})
