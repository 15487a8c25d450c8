// GitHub in memory: a repository's commits, and one pull request with its runs, comments and labels.
import { createHash } from 'node:crypto'
import { Repository } from '../../../src/revisions/repository.ts'

const sha1 = (text) => createHash('sha1').update(text).digest('hex')

export function createGitHub() {
  const commits = new Map()
  let lastId = 100

  const store = {
    findCommit: async (sha) => commits.get(sha),
    listFiles: async ({ files }) =>
      Object.entries(files).map(([path, text]) => ({ path, id: sha1(text), mode: '100644', text })),
    readBlob: async ({ text }) => Buffer.from(text),
    // Main only grows, so a branch's merge base is the commit that it was started from or last rebased on.
    findMergeBase: async (_base, head) => head.branchPoint,
  }

  const github = {
    now: Date.parse('2026-09-01T00:00:00Z'),
    /** Each has the fields of a `Run`, and its `jobs` and `artifacts`. */
    runs: [],
    comments: [],
    labelEvents: [],
    pull: undefined,
    repository: new Repository({ local: store }, ''),
    nextId: () => ++lastId,
    /** Lets a minute pass, and returns the time. */
    tick() {
      github.now += 60_000
      return github.now
    },
    commit(files, parents = [], branchPoint = undefined) {
      const sha = sha1(String(commits.size))
      commits.set(sha, { sha, tree: sha, parents, message: 'Edit', files, branchPoint })
      return sha
    },
  }

  const findRun = (id) => github.runs.find((run) => run.id === id)
  github.reader = {
    listRuns: async () => [...github.runs],
    findRun: async (id) => findRun(id),
    listJobs: async (id) => [...findRun(id).jobs],
    listArtifacts: async (id) => [...findRun(id).artifacts],
    readArtifactText: async ({ text }) => text,
    findMergedPull: async () => github.pull,
    listComments: async () => github.comments,
    listLabelEvents: async () => github.labelEvents,
    hasWriteAccess: async (login) => login === 'maintainer',
  }
  return github
}
