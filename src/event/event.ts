// The parts of GitHub's event payloads that we read.
interface Branch {
  ref: string
  sha: string
  repo?: { full_name: string } | null
}

export interface PullRequest {
  number: number
  state: string
  draft?: boolean
  created_at?: string
  html_url: string
  labels?: { name: string }[]
  base: Branch
  head: Branch
}

export interface Payload {
  action?: string
  label?: { name: string }
  sender?: { login: string }
  repository?: { full_name: string; default_branch?: string }
  pull_request?: PullRequest
  issue?: { number: number; pull_request?: object }
  merge_group?: { base_sha: string; head_sha: string }
  ref?: string
  before?: string
  after?: string
  forced?: boolean
  deleted?: boolean
}

export interface Event {
  name: string
  payload: Payload
  /** `GITHUB_SHA` */
  sha: string
  /** The pull request that an input names, as the API has it now. */
  asked?: PullRequest
}

/** Reviews and comments carry a pull request too, but say nothing of what to compare. */
export const pullRequestOf = ({ name, payload, asked }: Event): PullRequest | undefined =>
  name === 'pull_request' || name === 'pull_request_target' ? payload.pull_request : asked

/** A deleted fork has no `head.repo`. */
export function isFork({ head, base }: PullRequest): boolean {
  return !head.repo || head.repo.full_name.toLowerCase() !== base.repo?.full_name.toLowerCase()
}

export const labelsOf = (pull: Pick<PullRequest, 'labels'> | undefined): string[] =>
  pull?.labels?.map(({ name }) => name.toLowerCase()) ?? []

export const isNoCommit = (sha: string | undefined): boolean => !sha || /^0+$/.test(sha)
