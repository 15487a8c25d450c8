// Everything that reuse asks of GitHub, and the form of the answers.
// src/github/reader.ts answers through the API, and tests answer from memory. Times are milliseconds since 1970.

import type { PullRequest } from '../event/event.js'

/** One run of a workflow. */
export interface Run {
  id: number
  attempt: number
  url: string
  /** For a pull request this is its head, not the test merge that the jobs ran on. */
  headSha: string
  branch: string
  event: string
  createdAt: number
  isCompleted: boolean
  /** A fork chooses the names of its jobs and artifacts, so they prove nothing. It cannot fake this field. */
  isFromFork: boolean
}

/** A job as GitHub lists it for a run's latest attempt. GitHub does not tell us its matrix values, only its name. */
export interface RunJob {
  name: string
  url: string
  /** Such as `success` or `cancelled`. Absent until the job has ended. */
  conclusion?: string
  /** The labels of its `runs-on`. */
  labels: string[]
  /** Absent if the job never got a runner. */
  ran?: { runner: string; from: number; to?: number }
}

export interface Artifact {
  id: number
  name: string
  createdAt: number
  isExpired: boolean
}

export interface PullComment {
  id: number
  author?: string
  body: string
}

export interface LabelEvent {
  label: string
  isAdded: boolean
  createdAt: number
}

export interface RunFilter {
  branch?: string
  headSha?: string
  event?: string
  since?: number
  /** List the runs of all the repository's workflows. */
  anyWorkflow?: boolean
}

/** A list is always complete: where it cannot be read to its end, the method refuses. */
export interface GitHubReader {
  /** By default, the runs of the workflow that we are running in. In any order. It may return more than the filter asks for. */
  listRuns(filter: RunFilter): Promise<Run[]>
  /** A run of any workflow of the repository. */
  findRun(id: number): Promise<Run | undefined>
  listJobs(runId: number): Promise<RunJob[]>
  listArtifacts(runId: number): Promise<Artifact[]>
  /** The text of the one file in a small artifact. */
  readArtifactText(artifact: Artifact): Promise<string>
  findPull(number: number): Promise<PullRequest | undefined>
  /** The pull request that a commit on the default branch merged. Refuses if there is none. */
  findMergedPull(commit: { sha: string; message: string }): Promise<PullRequest>
  /** The numbers of the pull requests that a commit came from. */
  listPullsOfCommit(sha: string): Promise<number[]>
  listPullCommits(pull: PullRequest): Promise<string[]>
  listComments(pull: PullRequest): Promise<PullComment[]>
  listLabelEvents(pull: PullRequest): Promise<LabelEvent[]>
  hasWriteAccess(login: string): Promise<boolean>
}
