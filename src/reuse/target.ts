// Which pull request's runs an event may reuse, and in which of the three modes of the input `reuse`.

import { type Event, getChangedLabel, getEventPullRequest, isFork, type PullRequest } from '../event/event.js'
import { findSweepLabelRole } from '../event/sweep-labels.js'
import type { LabelNames } from '../project/settings.js'
import type { Repository } from '../revisions/repository.js'
import { once } from '../values.js'
import type { GitHubReader } from './github.js'

export const REUSE_MODES = ['pull-request', 'merge', 'command'] as const
export type ReuseMode = (typeof REUSE_MODES)[number]

/** Each commit of a rebase merge costs a request. */
const MAX_COMMITS_TO_CHECK = 30
/** A merge queue's branch, such as `refs/heads/gh-readonly-queue/main/pr-7-<commit>`. */
const QUEUE_BRANCH = /\/pr-(\d{1,9})-[\da-f]+$/

/** The branch that a change goes into. */
export function findBaseBranch(event: Event): string {
  const { ref, merge_group: group } = event.payload
  return getEventPullRequest(event)?.base.ref ?? (group?.base_ref ?? ref ?? '').replace(/^refs\/heads\//, '')
}

/** The modes that an event allows. */
export function listAllowedModes(event: Event, runAttempt: string, labels: LabelNames): ReuseMode[] {
  const { action, ref, repository } = event.payload
  if (event.name === 'push') return ref === `refs/heads/${repository?.default_branch}` ? ['merge', 'command'] : []
  if (event.name !== 'pull_request' && event.name !== 'merge_group') return []
  // Adding a sweep label asks for a fresh run, even if the pull request has a reuse command.
  if (action === 'labeled' && findSweepLabelRole(getChangedLabel(event), labels)) return []
  // So does "Re-run all jobs", unless there is a reuse command.
  return runAttempt === '1' ? ['pull-request', 'command'] : ['command']
}

export interface Target {
  pull: PullRequest
  /** Whether the compared commits are all this pull request's. A push or a merge group can hold several. */
  holdsOnlyThisPull(): Promise<boolean>
}

export interface TargetContext {
  event: Event
  refs: { baseSha: string; headSha: string }
  github: GitHubReader
  repository: Repository
}

/** The head is known to be the pull request's. Walks from there to the base, and asks about each commit in between. */
async function belongsToPull(pull: PullRequest, { refs, github, repository }: TargetContext): Promise<boolean> {
  const listOwnCommits = once(() => github.listPullCommits(pull))
  let commit = await repository.requireCommit(refs.headSha)
  for (let checked = 0; checked < MAX_COMMITS_TO_CHECK; checked++) {
    const [parent] = commit.parents
    if (parent === undefined) return false
    if (parent === refs.baseSha) return true
    const isOwn =
      (await listOwnCommits()).includes(parent) || (await github.listPullsOfCommit(parent)).includes(pull.number)
    if (!isOwn) return false
    commit = await repository.requireCommit(parent)
  }
  return false
}

async function findPull({ event, refs, github, repository }: TargetContext): Promise<PullRequest | undefined> {
  if (event.name === 'push') return github.findMergedPull(await repository.requireCommit(refs.headSha))
  const queued = QUEUE_BRANCH.exec(event.payload.merge_group?.head_ref ?? '')?.[1]
  return queued ? github.findPull(Number(queued)) : getEventPullRequest(event)
}

/** Undefined if nothing may be reused: a fork's runs prove nothing, and only the default branch's results are published. */
export async function findTarget(context: TargetContext): Promise<Target | undefined> {
  const { event } = context
  const pull = await findPull(context)
  if (!pull || isFork(pull) || pull.base.ref !== event.payload.repository?.default_branch) return undefined
  const holdsOnlyThisPull = once(async () => getEventPullRequest(event) !== undefined || belongsToPull(pull, context))
  if (event.name === 'merge_group' && !(await holdsOnlyThisPull())) return undefined
  return { pull, holdsOnlyThisPull }
}
