// The GitHub event that started the run: the parts of its payload that we read, and simple questions about it.
// The payload's fields keep GitHub's names.

import { normalizeLabel } from '../project/labels.js'

interface Branch {
  ref: string
  sha: string
  /** Null if the repository, a fork, has been deleted. */
  repo?: { full_name: string } | null
}

export interface PullRequest {
  number: number
  state: string
  draft?: boolean
  created_at?: string
  updated_at?: string
  html_url: string
  labels?: { name: string }[]
  base: Branch
  head: Branch
}

export interface Payload {
  /** What happened, such as `opened` or `labeled`. */
  action?: string
  /** The label that was just added or removed. */
  label?: { name: string }
  sender?: { login: string }
  repository?: { full_name: string; default_branch?: string }
  pull_request?: PullRequest
  issue?: { number: number; pull_request?: object }
  merge_group?: { base_sha: string; head_sha: string; base_ref: string; head_ref: string }
  /** What an `edited` event changed, with the values from before. */
  changes?: { base?: { ref?: { from: string } } }

  // The remaining fields belong to a push. A push to a pull request has `before` and `after` too.
  ref?: string
  /** The commits that the ref pointed to before and after the push. */
  before?: string
  after?: string
  forced?: boolean
  deleted?: boolean
}

export interface Event {
  /** Such as `pull_request` or `push`. */
  name: string
  payload: Payload
  /** `GITHUB_SHA` */
  sha: string
  /** The pull request that the `pull-request` input names, as the API has it now. */
  requestedPull?: PullRequest
}

/**
 * The pull request that the run is for. Review and comment events carry a pull request too, but it is not
 * used, since they do not say which commits to compare.
 */
export function getEventPullRequest({ name, payload, requestedPull }: Event): PullRequest | undefined {
  return name === 'pull_request' || name === 'pull_request_target' ? payload.pull_request : requestedPull
}

/** A pull request whose head repository has been deleted also counts as a fork's. */
export function isFork({ head, base }: PullRequest): boolean {
  return !head.repo || head.repo.full_name.toLowerCase() !== base.repo?.full_name.toLowerCase()
}

/** The normalized names of a pull request's labels. */
export function listLabelNames(pull: Pick<PullRequest, 'labels'> | undefined): string[] {
  return pull?.labels?.map(({ name }) => normalizeLabel(name)) ?? []
}

/** The normalized name of the label that the event added or removed. Empty for other events. */
export function getChangedLabel({ payload }: Event): string {
  return normalizeLabel(payload.label?.name ?? '')
}

/** Whether the event gives a pull request another base branch. An edit of its title or text has the same action. */
export function changesBase({ payload }: Event): boolean {
  return payload.action === 'edited' && payload.changes?.base !== undefined
}

/** GitHub sends a commit id of all zeros for the side of a push on which the branch does not exist. */
export function isNullSha(sha: string | undefined): boolean {
  return !sha || /^0+$/.test(sha)
}
