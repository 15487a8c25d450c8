// The action accepts GitHub's own example webhook payloads.
import { createRequire } from 'node:module'
import { expect, test } from 'vitest'
import { runAction } from '../support/runner.mjs'
import { addEntry, CHANGELOG, OTHER } from '../support/sample.mjs'
import { sampleWith, serve } from '../support/scenarios.mjs'

const webhooks = createRequire(import.meta.url)('@octokit/webhooks-examples')
const examples = (name) => webhooks.find((webhook) => webhook.name === name).examples

const repository = sampleWith()
const commits = repository.propose({ [CHANGELOG]: addEntry(OTHER) })

/** Runs the action on an example payload, in which only the commit ids are replaced. */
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
    expect({ code, gate: plan.gate, jobs: jobs.length }).toEqual({
      code: 0,
      gate: runs ? 'open' : starts ? 'held' : 'ignored',
      jobs: runs ? 3 : 0,
    })
  },
)

test.each(examples('push').map((payload) => [payload.ref, payload]))('push to %s', async (_, payload) => {
  const { code, jobs } = await runExample('push', ({ base, head }) => {
    repository.git('branch', '-f', payload.repository.default_branch, base)
    return { ...payload, ...(!payload.created && { before: base }), ...(!payload.deleted && { after: head }) }
  })
  expect({ code, jobs: jobs.length }).toEqual({ code: 0, jobs: payload.deleted ? 0 : 3 })
})

test('merge_group', async () => {
  const [payload] = examples('merge_group')
  const { jobs } = await runExample('merge_group', ({ base, head }) => ({
    ...payload,
    merge_group: { ...payload.merge_group, base_sha: base, head_sha: head },
  }))
  expect(jobs).toHaveLength(3)
})

test.each(['workflow_dispatch', 'issue_comment', 'pull_request_review'])('%s says that it needs refs', async (name) => {
  const { code, stdout } = await runExample(name, () => examples(name)[0])
  expect({ code, stdout }).toEqual({
    code: 1,
    stdout: expect.stringContaining('Set `base-ref` and `head-ref`, or `pull-request`, or `generate`.'),
  })
})
