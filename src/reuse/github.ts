// Everything that reuse asks of GitHub. src/github/reader.ts answers through the API, and tests answer from memory.

import type { PullRequest } from '../event/event.js'
import type { Commit } from '../revisions/store.js'
import type { Runs } from './runs.js'

export interface PullComment {
  id: number
  author?: string
  body: string
}

export interface GitHubReader extends Runs {
  /** The pull request that a commit on the default branch merged. Refuses if there is none. */
  findMergedPull(commit: Commit): Promise<PullRequest>
  listPullCommits(pull: PullRequest): Promise<string[]>
  listComments(pull: PullRequest): Promise<PullComment[]>
  hasWriteAccess(login: string): Promise<boolean>
}
