// Asks GitHub about a pull request as it is now. The event's payload shows it as it was when the run was queued.

import { setTimeout as sleep } from 'node:timers/promises'
import { isTestMergeOfHead } from '../event/commits.js'
import type { PullRequest } from '../event/event.js'
import type { Approval } from '../event/fork-approval.js'
import { refuse } from '../findings/finding.js'
import { say, shortenSha } from '../findings/text.js'
import { normalizeLabel } from '../project/labels.js'
import type { LabelEvent } from '../reuse/github.js'
import type { Repository } from '../revisions/repository.js'
import type { Commit } from '../revisions/store.js'
import { once } from '../values.js'
import type { Api, Purpose } from './api.js'

/** How long to wait before each look at the test merge, which GitHub makes in the background. */
const TEST_MERGE_DELAYS_MS = [0, 1000, 2000, 4000]
/** How long to wait before each look for a commit's pull request. GitHub's index of those can lag after a merge. */
const MERGED_PULL_DELAYS_MS = [0, 1000, 2000, 4000, 8000, 15_000]
const PAGE_SIZE = 100

/** The subject of a merge commit: `Merge pull request #12 from fork/branch`. */
const MERGE_SUBJECT = /^Merge pull request #(\d{1,9}) /
/** The subject of a squashed pull request: `Update the image (#12)`. It may end in a carriage return. */
const SQUASH_SUBJECT = /\(#(\d{1,9})\)$/m

const WRITE_PERMISSIONS = ['admin', 'maintain', 'write']

const READ_PULL: Purpose = { to: 'read the pull request', needs: 'pull-requests: read' }
const FIND_MERGED_PULL: Purpose = { to: 'find the merged pull request', needs: 'pull-requests: read' }

/** Fetches the present state of a pull request that an event names. */
export function fetchCurrentPull(api: Api, { number }: PullRequest) {
  return api.call(READ_PULL, ({ pulls }, repo) => pulls.get({ ...repo, pull_number: number }))
}

/** Returns nothing if the repository has no pull request with this number. */
export function findPull(api: Api, number: number): Promise<PullRequest | undefined> {
  return api.find(READ_PULL, ({ pulls }, repo) => pulls.get({ ...repo, pull_number: number }))
}

/**
 * Finds the test merge: the commit in which GitHub merges a pull request's head into its base, to test it.
 * It waits a few seconds for one that has the event's head. The commit that it returns may still be the merge of
 * another head, so the caller must check that.
 */
export async function waitForTestMerge(
  api: Api | undefined,
  repository: Repository,
  pull: PullRequest,
): Promise<Commit | undefined> {
  const knownMerge = await repository.findCommit(`refs/pull/${pull.number}/merge`)
  if (isTestMergeOfHead(knownMerge, pull) || !api) return knownMerge
  for (const delay of TEST_MERGE_DELAYS_MS) {
    await sleep(delay)
    const current = await fetchCurrentPull(api, pull)
    const merge = current.merge_commit_sha ? await repository.findCommit(current.merge_commit_sha) : undefined
    // `mergeable` is null while GitHub is still working. After a newer push or a close, waiting cannot help.
    const isPending = current.mergeable === null && current.head.sha === pull.head.sha && current.state === 'open'
    if (isTestMergeOfHead(merge, pull) || !isPending) return merge
  }
  return undefined
}

export async function hasWriteAccess(api: Api, username: string): Promise<boolean> {
  const purpose: Purpose = { to: say`look up the access of ${username}`, needs: 'contents: read' }
  const access = await api.find(purpose, ({ repos }, repo) =>
    repos.getCollaboratorPermissionLevel({ ...repo, username }),
  )
  return WRITE_PERMISSIONS.includes(access?.permission ?? 'none')
}

/** Fetches the facts from which the gate decides whether a fork's approval still holds. */
export async function fetchApproval(api: Api, pull: PullRequest, merge: Commit | undefined): Promise<Approval> {
  const current = await fetchCurrentPull(api, pull)
  return { pull: current, hasTestMerge: isTestMergeOfHead(merge, pull) && current.mergeable !== false }
}

/** All items of a list for which GitHub gives no total. */
async function fetchUntilShortPage<T>(fetchPage: (page: number) => Promise<T[]>): Promise<T[]> {
  const items: T[] = []
  for (let page = 1; ; page++) {
    const pageItems = await fetchPage(page)
    items.push(...pageItems)
    if (pageItems.length !== PAGE_SIZE) return items
  }
}

/** The ids of a pull request's commits, the oldest first. */
export async function fetchPullCommitShas(api: Api, { number }: PullRequest): Promise<string[]> {
  const purpose: Purpose = { to: "list the pull request's commits", needs: 'pull-requests: read' }
  const commits = await fetchUntilShortPage((page) =>
    api.call(purpose, ({ pulls }, repo) =>
      pulls.listCommits({ ...repo, pull_number: number, per_page: PAGE_SIZE, page }),
    ),
  )
  return commits.map(({ sha }) => sha)
}

/** Each time that a label was added to the pull request, or removed from it. */
export async function fetchLabelEvents(api: Api, { number }: PullRequest): Promise<LabelEvent[]> {
  const purpose: Purpose = { to: "read the history of the pull request's labels", needs: 'pull-requests: read' }
  const events = await fetchUntilShortPage((page) =>
    api.call(purpose, ({ issues }, repo) =>
      issues.listEvents({ ...repo, issue_number: number, per_page: PAGE_SIZE, page }),
    ),
  )
  const labelEvents: LabelEvent[] = []
  for (const event of events) {
    if (!('label' in event)) continue
    const createdAt = Date.parse(event.created_at)
    labelEvents.push({ label: normalizeLabel(event.label.name), isAdded: event.event === 'labeled', createdAt })
  }
  return labelEvents
}

/** The pull requests that a commit came from, by GitHub's index. */
export function fetchPullsOfCommit(api: Api, sha: string) {
  return api.call(FIND_MERGED_PULL, ({ repos }, repo) =>
    repos.listPullRequestsAssociatedWithCommit({ ...repo, commit_sha: sha, per_page: PAGE_SIZE }),
  )
}

/** The number of the pull request that a commit's subject names, in either of the forms that GitHub writes. */
function parsePullNumber(commitMessage: string): number | undefined {
  const [subject = ''] = commitMessage.split('\n')
  const match = MERGE_SUBJECT.exec(subject) ?? SQUASH_SUBJECT.exec(subject)
  return match ? Number(match[1]) : undefined
}

/** Finds the pull request that a commit merged. While GitHub's index lags, it tries the one that the message names. */
export async function fetchMergedPull(
  api: Api,
  { sha, message }: Pick<Commit, 'sha' | 'message'>,
): Promise<PullRequest> {
  const wasMergedByCommit = (pull: { merged_at: string | null; merge_commit_sha?: string | null }): boolean =>
    Boolean(pull.merged_at) && pull.merge_commit_sha === sha
  const fetchNamedPull = once(async () => {
    const number = parsePullNumber(message)
    return number
      ? api.find(FIND_MERGED_PULL, ({ pulls }, repo) => pulls.get({ ...repo, pull_number: number }))
      : undefined
  })

  for (const delay of MERGED_PULL_DELAYS_MS) {
    await sleep(delay)
    const associatedPulls = await fetchPullsOfCommit(api, sha)
    const indexedPull = associatedPulls.find(wasMergedByCommit)
    if (indexedPull) return indexedPull
    // Anyone can write a number in a message, so the named pull request must pass the same test.
    const namedPull = await fetchNamedPull()
    if (namedPull && wasMergedByCommit(namedPull)) return namedPull
  }
  refuse(
    'unreadable',
    {},
    say`GitHub names no pull request that ${shortenSha(sha)} merged.`,
    'After a direct push, that is as it should be.',
  )
}
