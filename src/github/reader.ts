// Answers the questions of the reuse stage through GitHub's API.

import type { GitHubReader } from '../reuse/github.js'
import type { Api } from './api.js'
import {
  fetchLabelEvents,
  fetchMergedPull,
  fetchPullCommitShas,
  fetchPullsOfCommit,
  findPull,
  hasWriteAccess,
} from './pull.js'
import { RunsApi } from './runs.js'

export function createGitHubReader(api: Api, thisRunId: number, workflowRef?: string): GitHubReader {
  const runs = new RunsApi(api, thisRunId, workflowRef)
  return {
    listRuns: (filter) => runs.listRuns(filter),
    findRun: (id) => runs.findRun(id),
    listJobs: (runId) => runs.listJobs(runId),
    listArtifacts: (runId) => runs.listArtifacts(runId),
    readArtifactText: (artifact) => runs.readArtifactText(artifact),
    findPull: (number) => findPull(api, number),
    findMergedPull: (commit) => fetchMergedPull(api, commit),
    listPullsOfCommit: async (sha) => (await fetchPullsOfCommit(api, sha)).map(({ number }) => number),
    listPullCommits: (pull) => fetchPullCommitShas(api, pull),
    listLabelEvents: (pull) => fetchLabelEvents(api, pull),
    hasWriteAccess: (login) => hasWriteAccess(api, login),
    async listComments({ number }) {
      const comments = await api.comments({ to: 'list the comments', needs: 'pull-requests: read' }, number)
      return comments.map(({ id, user, body = '' }) => ({ id, author: user?.login, body }))
    },
  }
}
