// Reading commits from a full clone, a shallow clone or the API gives the same plan.
import { expect, test } from 'vitest'
import { Repository } from '../support/repository.mjs'
import { plainEvent, pullRequestEvent, runAction } from '../support/runner.mjs'
import {
  AGENTIC,
  addEntry,
  CHANGELOG,
  entry,
  MASTER,
  MULTI,
  OTHER,
  OTHER_MASTER,
  POLICY,
  replace,
  SCRIPT,
  SETTINGS,
  SHOWCASE,
  SINGLE,
} from '../support/sample.mjs'
import { chain, pullRequest, sampleWith, serve } from '../support/scenarios.mjs'

/** Two branches from the commit `start`: main has `ahead`, and topic has `first` and then `head`. */
function history() {
  const repository = sampleWith()
  const start = repository.sha('main')
  const ahead = repository.commit({
    [MASTER]: replace('vllm:v1.0', 'vllm:v9'),
    [CHANGELOG]: (text) => entry(SINGLE) + text,
  })
  repository.git('checkout', '-q', '-b', 'topic', start)
  const first = repository.commit({ [CHANGELOG]: addEntry(MULTI) })
  repository.commit({ [OTHER_MASTER]: replace('v3.0', 'v3.1') })
  return { repository, start, ahead, first, ...repository.pullRequest() }
}

const BOTH_KEYS = [MULTI, OTHER]
const push = (commits, fields) => ({
  eventName: 'push',
  event: plainEvent({ after: commits.head, ...fields }),
  sha: commits.head,
})

test.each([
  [
    'a branch behind its base',
    BOTH_KEYS,
    'ahead',
    (commits) => ({ event: pullRequestEvent(commits), sha: commits.merge }),
  ],
  [
    'a stale base in the event',
    BOTH_KEYS,
    'ahead',
    (commits) => ({ event: pullRequestEvent({ ...commits, base: commits.start }), sha: commits.merge }),
  ],
  [
    'a GITHUB_SHA that is no merge of the head',
    BOTH_KEYS,
    'start',
    (commits) => ({ event: pullRequestEvent(commits), sha: commits.ahead }),
  ],
  [
    'pull_request_target',
    BOTH_KEYS,
    'ahead',
    (commits) => ({
      eventName: 'pull_request_target',
      event: pullRequestEvent(commits, { fork: true }),
      sha: commits.ahead,
    }),
  ],
  ['a push', [OTHER], 'first', (commits) => push(commits, { before: commits.first })],
  ['a force push', BOTH_KEYS, 'start', (commits) => push(commits, { before: commits.ahead, forced: true })],
  ['a new branch', BOTH_KEYS, 'start', (commits) => push(commits, { before: '0'.repeat(40), created: true })],
  [
    'merge_group',
    BOTH_KEYS,
    'ahead',
    (commits) => ({
      eventName: 'merge_group',
      event: plainEvent({ merge_group: { base_sha: commits.ahead, head_sha: commits.merge } }),
      sha: commits.merge,
    }),
  ],
  [
    'refs',
    BOTH_KEYS,
    'start',
    (commits) => ({
      eventName: 'workflow_dispatch',
      event: plainEvent(),
      sha: commits.ahead,
      inputs: { 'base-ref': 'origin/main', 'head-ref': 'topic' },
    }),
  ],
  [
    'HEAD, and steps back from it',
    [OTHER],
    'first',
    (commits) => ({
      eventName: 'workflow_dispatch',
      event: plainEvent(),
      sha: commits.merge,
      inputs: { 'base-ref': 'HEAD^2~1', 'head-ref': 'HEAD^2' },
    }),
  ],
])('%s', async (_, keys, base, stepOf) => {
  const commits = history()
  const step = stepOf(commits)
  const github = await serve(commits.repository)
  const results = await Promise.all(
    ['full', 'none', 'shallow', 'partial'].map(async (kind) => {
      const clone = new Repository(commits.repository.checkout(kind, step.sha))
      const objects = () => kind !== 'none' && clone.git('count-objects', '-v')
      const before = objects()
      const { code, outputs, plan, summary } = await runAction({
        ...step,
        workspace: clone.dir,
        github,
        inputs: { comments: 'none', ...step.inputs },
      })
      expect(objects(), 'nothing is fetched into the clone').toEqual(before)
      return { code, plan, summary, outputs: { ...outputs, 'plan-file': '' } }
    }),
  )
  expect(results[0]).toMatchObject({ code: 0, plan: { 'config-keys': keys, 'base-sha': commits[base] } })
  for (const result of results.slice(1)) expect(result).toEqual(results[0])
})

test('a shallow clone is not trusted for a merge base that it may hide', async () => {
  // The side branch is a short way from topic back to start; the true merge base lies deeper than the clone.
  const repository = sampleWith()
  repository.git('branch', 'side')
  const fork = repository.commit({ [CHANGELOG]: addEntry(SINGLE) })
  repository.git('checkout', '-q', '-b', 'topic')
  for (const file of ['a', 'b', 'c', 'd']) repository.commit({ [file]: file })
  repository.git('checkout', '-q', 'side')
  repository.commit({ side: 'side' })
  repository.git('checkout', '-q', 'topic')
  repository.git('merge', '-q', '--no-ff', '-m', 'Merge', 'side')
  repository.git('checkout', '-q', 'main')
  const tip = repository.commit({ e: 'e' })
  const clone = new Repository(repository.checkout('shallow', tip))
  clone.git('fetch', '-q', '--depth=3', 'origin', '+refs/heads/*:refs/remotes/origin/*')
  expect(clone.git('merge-base', 'origin/main', 'origin/topic')).not.toBe(fork)

  const inputs = { 'base-ref': 'main', 'head-ref': 'topic' }
  const { outputs } = await runAction({
    workspace: clone.dir,
    eventName: 'workflow_dispatch',
    event: plainEvent(),
    sha: tip,
    github: await serve(repository),
    inputs,
  })
  expect(outputs).toMatchObject({ 'base-sha': fork, 'job-count': '0' })
})

test('a full clone needs no token and no request', async () => {
  const { run, github, commits } = await pullRequest(SHOWCASE)
  const { code, json } = await run({ token: '', comments: 'none' })
  expect({ code, jobCount: json('job-count'), requests: github.requests }).toEqual({
    code: 0,
    jobCount: 10,
    requests: [],
  })
  expect(json('search-space-config').changelog_metadata).toMatchObject({
    base_ref: 'origin/main',
    head_ref: commits.head,
  })
})

test('a pull request of three keys takes at most 30 requests, comments included', async () => {
  const edits = {
    [MASTER]: chain(SHOWCASE[MASTER], replace('[4, 8]', '[4, 8, 16]')),
    [OTHER_MASTER]: replace('v3.0', 'v3.1'),
    [CHANGELOG]: addEntry([SINGLE, AGENTIC, OTHER]),
    ...Object.fromEntries(
      [
        SCRIPT,
        'benchmarks/single_node/agentic/heron_fp8_h200.sh',
        'benchmarks/single_node/fixed_seq_len/wren_fp4_mi355x.sh',
      ].map((path) => [path, (text) => `${text}# ${path}\n`]),
    ),
  }
  const { run, github, repository } = await pullRequest(edits, {
    base: { [SETTINGS]: 'max-jobs: 99', 'configs/ci-priority.yaml': POLICY },
  })
  expect((await run({}, { workspace: repository.checkout('none') })).json('config-keys')).toHaveLength(3)
  expect(github.requests.length).toBeLessThanOrEqual(30)
})

test('a master file that is a symbolic link is read through it', async () => {
  const repository = sampleWith()
  repository.git('mv', OTHER_MASTER, 'amd.yaml')
  repository.write({ link: '../amd.yaml' })
  repository.git(
    'update-index',
    '--add',
    '--cacheinfo',
    `120000,${repository.git('hash-object', '-w', 'link')},${OTHER_MASTER}`,
  )
  repository.git('checkout', '--', OTHER_MASTER)
  repository.commit({ link: null })
  const commits = repository.propose({ 'amd.yaml': replace('v3.0', 'v3.1') })
  const { json } = await runAction({
    workspace: repository.dir,
    event: pullRequestEvent(commits),
    sha: commits.merge,
    inputs: { comments: 'none' },
  })
  expect(json('config-keys')).toEqual([OTHER])
})
