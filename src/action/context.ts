// What the runner tells us of the event and the repository.

import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Event, isFork, type PullRequest, pullRequestOf } from '../event/event.js'
import { say } from '../findings/text.js'
import { Api } from '../github/api.js'
import { apiStore } from '../github/api-store.js'
import { gitStore } from '../revisions/git-store.js'
import { Repository } from '../revisions/repository.js'
import type { Revision, Snapshot } from '../revisions/revision.js'
import { folderRevision } from '../revisions/work-tree.js'
import type { Inputs } from './inputs.js'

export interface Context {
  inputs: Inputs
  event: Event
  pull?: PullRequest
  runId: string
  runAttempt: string
  /** Absent without a token. */
  api?: Api
  repository: Repository
  /** The files that earlier steps left in the workspace. */
  disk: Revision
}

export function readContext(inputs: Inputs): Context {
  const { env } = process
  const payload = env.GITHUB_EVENT_PATH ? JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, 'utf8')) : {}
  const event = { name: env.GITHUB_EVENT_NAME ?? '', payload, sha: env.GITHUB_SHA ?? '' }
  const [owner = '', repo = ''] = (env.GITHUB_REPOSITORY ?? '').split('/')
  const api = inputs.token ? new Api(inputs.token, { owner, repo }, env.GITHUB_GRAPHQL_URL) : undefined
  const workspace = env.GITHUB_WORKSPACE ?? '.'
  const stores = [existsSync(join(workspace, '.git')) && gitStore(workspace), api && apiStore(api, event.sha)].filter(
    (store) => !!store,
  )
  const access = api
    ? say`The job needs the permission ${'contents: read'}.`
    : say`Pass a ${'token'} with ${'contents: read'}, or check out with ${'fetch-depth: 0'}.`
  const run = { runId: env.GITHUB_RUN_ID ?? '0', runAttempt: env.GITHUB_RUN_ATTEMPT ?? '1' }
  return {
    inputs,
    event,
    pull: pullRequestOf(event),
    ...run,
    api,
    disk: folderRevision(workspace),
    repository: new Repository(stores, access),
  }
}

/** Where settings, templates and the priority policy come from. A fork may not choose its own. */
export async function trustedRevision({ pull, repository }: Context, head: string): Promise<Snapshot> {
  return repository.revision(await repository.commit(pull && isFork(pull) ? pull.base.sha : head))
}
