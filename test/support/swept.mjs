// A pull request with earlier runs, for the tests of reuse, `gather` and `check`.
import { addRun, ranJob } from './runs.mjs'
import { addEntry, CHANGELOG, OTHER, SINGLE } from './sample.mjs'
import { pullRequest } from './scenarios.mjs'

export const REUSE = { reuse: 'pull-request, merge, command', comments: 'none' }
export const COMMAND = { ...REUSE, reuse: 'command' }
export const DOCS = { 'README.md': 'More words.\n' }
export const MAINTAINER = { login: 'maintainer', type: 'User' }

export const rules = ({ plan }) => plan.findings.map(({ rule }) => rule)

export const counts = ({ outputs }) => ({
  toRun: Number(outputs['job-count']),
  reused: Number(outputs['reused-count']),
  sourceRun: Number(outputs['source-run-id']) || undefined,
})

export const firstFails = (index) => (index === 0 ? { conclusion: 'failure' } : {})

/**
 * By default the pull request has 12 `jobs`. `record(edit, fields, some)` adds a run of its present head with `some` of
 * them. `edit(index, job)` gives the fields in which a job differs from one that passed.
 */
export async function swept(options, edits = { [CHANGELOG]: addEntry([SINGLE, OTHER]) }) {
  const pull = await pullRequest(edits, options)
  pull.github.permissions.maintainer = 'write'
  const { jobs } = (await pull.run({ ...REUSE, token: '' })).plan
  const record = (edit = () => ({}), fields = {}, some = jobs) =>
    addRun(pull.github, {
      head_sha: pull.commits.head,
      jobs: some.map((job, index) => ranJob(job, edit(index, job))),
      artifacts: [{ name: 'results_bmk' }],
      ...fields,
    })
  return { ...pull, jobs, record }
}

/** Commits `edits` on main, and returns the pull request's new test merge. */
export function moveMain({ repository, commits, event, github }, edits) {
  repository.git('checkout', '-q', 'main')
  repository.commit(edits)
  Object.assign(commits, repository.pullRequest())
  github.showPull(event, commits.merge)
  return commits.merge
}
