// Shorthands for tests: a change to the sample repository, planned by the command line or by the action.
import { startGitHub } from './github.mjs'
import { Repository } from './repository.mjs'
import { plainEvent, pullRequestEvent, runAction, runCli } from './runner.mjs'
import { edited, SAMPLE } from './sample.mjs'

/** The sample, with `edits` made before its first commit. */
export const sampleWith = (edits = {}, files = SAMPLE) => Repository.create(edited(files, edits))

export const chain =
  (...edits) =>
  (text) =>
    edits.reduce((edited, edit) => edit(edited), text)

export async function planIn(dir, ...args) {
  const result = await runCli(dir, 'plan', '--format', 'json', ...args)
  const plan = JSON.parse(result.stdout)
  return {
    ...result,
    ...plan,
    keys: plan['config-keys'],
    names: plan.jobs.map(({ name }) => name),
    rules: plan.findings.map(({ rule }) => rule),
  }
}

/** Starts the stand-in API. The server does not keep the process alive, so tests need not close it. */
export const serve = startGitHub

/** An open pull request with a stand-in API. `run` runs the action on it, by default with a full clone. */
export async function pullRequest(edits, { files, base, message, ...pull } = {}) {
  const repository = sampleWith(base, files)
  const commits = repository.propose(edits, message)
  const event = pullRequestEvent(commits, pull)
  const github = await serve(repository)
  github.showPull(event, commits.merge)
  const run = (inputs = {}, step = {}) =>
    runAction({ workspace: repository.dir, event, sha: commits.merge, github, inputs, ...step })
  const bodies = (kind) =>
    github.comments.map(({ body }) => body).filter((body) => body.startsWith(`<!-- sweep-matrix:${kind} -->`))
  return { repository, commits, event, github, run, bodies }
}

/** Pushes `edits` to that pull request's branch. Its `run`, `commits` and `event` then are the new push's. */
export function pushTo({ repository, commits, event, github }, edits) {
  repository.commit(edits)
  Object.assign(commits, repository.pullRequest())
  event.pull_request.head.sha = commits.head
  github.showPull(event, commits.merge)
}

/** Squashes that pull request into main, and gives the step of the push. */
export function squash({ repository, github }, message = 'Squashed (#7)') {
  repository.git('checkout', '-q', 'main')
  const before = repository.sha('HEAD')
  repository.git('merge', '-q', '--squash', 'topic')
  const after = repository.commit({}, message)
  Object.assign(github.pull, { state: 'closed', merged_at: new Date().toISOString(), merge_commit_sha: after })
  return { eventName: 'push', event: plainEvent({ ref: 'refs/heads/main', before, after }), sha: after }
}

export const NO_CHANGES = { added: [], removed: [], modified: [] }

const NO_JOBS = {
  single_node: {},
  multi_node: {},
  evals: [],
  agentic_evals: [],
  multinode_evals: [],
  multinode_agentic_evals: [],
}
export const KINDS = ['single-node', 'multi-node', 'agentic', 'multi-node-agentic'].flatMap((kind) => [
  kind,
  `${kind}-eval`,
])

/** The job outputs of a run, to compare with EMPTY_OUTPUTS. */
export function jobOutputs({ json }) {
  const space = (name) => ({ ...json(name), changelog_metadata: undefined })
  const plain = ['matrix', 'has-jobs', 'job-count', 'canary-config', 'jobs-by-kind', 'shards'].map(json)
  return [...plain, space('search-space-config'), space('remaining-search-space-config')]
}

export const EMPTY_OUTPUTS = [
  { include: [] },
  false,
  0,
  [],
  Object.fromEntries([...KINDS, 'video', 'other'].map((kind) => [kind, []])),
  [],
  NO_JOBS,
  NO_JOBS,
]

/** Inputs for a test that has no interest in comments. */
export const NO_COMMENTS = { comments: 'none' }

/** A pull request whose base has been changed by `baseEdits` since the event named it. */
export async function pullRequestBehindBase(edits, baseEdits, options) {
  const pull = await pullRequest(edits, options)
  const { repository, github, event } = pull
  repository.git('checkout', '-q', 'main')
  // With the branch's message, the same edits in the same second would give the branch's own commit.
  repository.commit(baseEdits, 'Change the base')
  const { merge } = repository.pullRequest()
  github.showPull(event, merge)
  return { ...pull, merge, run: (inputs, step) => pull.run(inputs, { sha: merge, ...step }) }
}
