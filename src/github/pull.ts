// A pull request as it is now, which may not be as the event shows it.

import { setTimeout as sleep } from 'node:timers/promises'
import { mergesHead } from '../event/commits.js'
import type { PullRequest } from '../event/event.js'
import { type Approval, WRITE_ACCESS } from '../event/gate.js'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Repository } from '../revisions/repository.js'
import type { Commit } from '../revisions/store.js'
import { asList, once } from '../values.js'
import type { Api } from './api.js'

const MERGE_PAUSES_MS = [1000, 2000, 4000]
const INDEX_PAUSES_MS = [0, 1000, 2000, 4000, 8000, 15_000]

export const currentPull = (api: Api, { number }: PullRequest) =>
  api.call({ to: 'read the pull request', needs: 'pull-requests: read' }, ({ pulls }, repo) =>
    pulls.get({ ...repo, pull_number: number }),
  )

export const findPull = (api: Api, number: number): Promise<PullRequest | undefined> =>
  api.find({ to: 'read the pull request', needs: 'pull-requests: read' }, ({ pulls }, repo) =>
    pulls.get({ ...repo, pull_number: number }),
  )

/** GitHub's test merge of the event's head. It is made in the background, so it may take a moment. */
export async function testMerge(
  api: Api | undefined,
  repository: Repository,
  pull: PullRequest,
): Promise<Commit | undefined> {
  const merge = await repository.find(`refs/pull/${pull.number}/merge`)
  if (mergesHead(merge, pull) || !api) return merge
  for (const pause of [0, ...MERGE_PAUSES_MS]) {
    await sleep(pause)
    const { mergeable, merge_commit_sha: sha, head, state } = await currentPull(api, pull)
    const latest = sha ? await repository.find(sha) : undefined
    if (mergesHead(latest, pull) || mergeable !== null || head.sha !== pull.head.sha || state !== 'open') return latest
  }
  return undefined
}

async function permissionOf(api: Api, username: string): Promise<string> {
  const purpose = { to: say`look up the access of ${username}`, needs: 'contents: read' } as const
  const access = await api.find(purpose, ({ repos }, repo) =>
    repos.getCollaboratorPermissionLevel({ ...repo, username }),
  )
  return access?.permission ?? 'none'
}

export async function approvalOf(
  api: Api,
  pull: PullRequest,
  username: string,
  merge: Commit | undefined,
): Promise<Approval> {
  const [current, permission] = await Promise.all([currentPull(api, pull), permissionOf(api, username)])
  return {
    permission,
    pull: current,
    hasTestMerge: mergesHead(merge, pull) && current.mergeable !== false,
  }
}

export async function hasWriteAccess(api: Api, username: string): Promise<boolean> {
  return WRITE_ACCESS.includes(await permissionOf(api, username))
}

export async function commitsOfPull(api: Api, { number }: PullRequest): Promise<string[]> {
  const purpose = { to: "list the pull request's commits", needs: 'pull-requests: read' } as const
  const shas: string[] = []
  for (let page = 1; shas.length === (page - 1) * 100; page++) {
    const commits = await api.call(purpose, ({ pulls }, repo) =>
      pulls.listCommits({ ...repo, pull_number: number, per_page: 100, page }),
    )
    shas.push(...commits.map(({ sha }) => sha))
  }
  return shas
}

/** The pull request that a commit merged. GitHub's index of that can lag, so the commit's message is a second way. */
export async function mergedPull(api: Api, { sha, message }: Commit): Promise<PullRequest> {
  const purpose = { to: 'find the merged pull request', needs: 'pull-requests: read' } as const
  const isIt = (pull: { merged_at: string | null; merge_commit_sha?: string | null }): boolean =>
    Boolean(pull.merged_at) && pull.merge_commit_sha === sha
  const [, ...numbers] = /^Merge pull request #(\d{1,9}) |^.*\(#(\d{1,9})\)$/m.exec(message.split('\n')[0] ?? '') ?? []
  const named = once(async () => {
    const number = Number(numbers.find(Boolean))
    return number ? api.find(purpose, ({ pulls }, repo) => pulls.get({ ...repo, pull_number: number })) : undefined
  })
  for (const pause of INDEX_PAUSES_MS) {
    await sleep(pause)
    const pulls = await api.call(purpose, ({ repos }, repo) =>
      repos.listPullRequestsAssociatedWithCommit({ ...repo, commit_sha: sha, per_page: 100 }),
    )
    const pull = pulls.find(isIt) ?? asList(await named()).find(isIt)
    if (pull) return pull
  }
  refuse(
    'unreadable',
    {},
    say`GitHub names no pull request that ${sha.slice(0, 7)} merged.`,
    'After a direct push, that is as it should be.',
  )
}
