// Answers the questions of the reuse stage through GitHub's API.

import type { GitHubReader } from '../reuse/github.js'
import type { Api } from './api.js'
import { fetchMergedPull, fetchPullCommitShas, hasWriteAccess } from './pull.js'
import { apiRuns } from './runs.js'

export function createGitHubReader(api: Api, thisRunId: number, workflowRef?: string): GitHubReader {
  return {
    ...apiRuns(api, thisRunId, workflowRef),
    findMergedPull: (commit) => fetchMergedPull(api, commit),
    listPullCommits: (pull) => fetchPullCommitShas(api, pull),
    hasWriteAccess: (login) => hasWriteAccess(api, login),
    async listComments({ number }) {
      const comments = await api.comments({ to: 'list the comments', needs: 'pull-requests: read' }, number)
      return comments.map(({ id, user, body = '' }) => ({ id, author: user?.login, body }))
    },
  }
}
