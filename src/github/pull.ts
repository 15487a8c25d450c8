// A pull request as it is now, which may not be as the event shows it.

import { setTimeout as sleep } from 'node:timers/promises'
import { mergesHead } from '../event/commits.js'
import type { PullRequest } from '../event/event.js'
import type { Approval } from '../event/gate.js'
import { say } from '../findings/text.js'
import type { Repository } from '../revisions/repository.js'
import type { Commit } from '../revisions/store.js'
import type { Api } from './api.js'

const MERGE_PAUSES_MS = [1000, 2000, 4000]

export const currentPull = (api: Api, { number }: PullRequest) =>
  api.call({ to: 'read the pull request', needs: 'pull-requests: read' }, ({ pulls }, repo) =>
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

export async function approvalOf(
  api: Api,
  pull: PullRequest,
  username: string,
  merge: Commit | undefined,
): Promise<Approval> {
  const purpose = { to: say`look up the access of ${username}`, needs: 'contents: read' } as const
  const [current, access] = await Promise.all([
    currentPull(api, pull),
    api.find(purpose, ({ repos }, repo) => repos.getCollaboratorPermissionLevel({ ...repo, username })),
  ])
  return {
    permission: access?.permission ?? 'none',
    pull: current,
    hasTestMerge: mergesHead(merge, pull) && current.mergeable !== false,
  }
}
