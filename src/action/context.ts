// What the runner tells us of the event and the repository.

import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { mergesHead } from '../event/commits.js'
import { type Event, isFork, type PullRequest, pullRequestOf } from '../event/event.js'
import type { Finding } from '../findings/finding.js'
import { asWarnings } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { Api } from '../github/api.js'
import { apiStore } from '../github/api-store.js'
import { testMerge } from '../github/pull.js'
import { apiRuns } from '../github/runs.js'
import type { Runs } from '../reuse/runs.js'
import { Git } from '../revisions/git-process.js'
import { gitStore } from '../revisions/git-store.js'
import { Repository } from '../revisions/repository.js'
import type { Revision } from '../revisions/revision.js'
import type { Commit } from '../revisions/store.js'
import { folderRevision } from '../revisions/work-tree.js'
import { once } from '../values.js'
import { askedPull } from './asked-pull.js'
import type { Inputs } from './inputs.js'

export interface Context {
  inputs: Inputs
  event: Event
  pull?: PullRequest
  runId: string
  runAttempt: string
  /** Absent without a token. */
  api?: Api
  runs?: Runs
  repository: Repository
  /** The files that earlier steps left in the workspace. */
  disk: Revision
  /** The commit that should merge the pull request's head into its base. */
  merge(): Promise<Commit | undefined>
  /** What could not be read, and the visualizer does without. */
  warnings: Finding[]
}

export async function readContext(inputs: Inputs): Promise<Context> {
  const { env } = process
  const payload = env.GITHUB_EVENT_PATH ? JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, 'utf8')) : {}
  const event: Event = { name: env.GITHUB_EVENT_NAME ?? '', payload, sha: env.GITHUB_SHA ?? '' }
  const [owner = '', repo = ''] = (env.GITHUB_REPOSITORY ?? '').split('/')
  const api = inputs.token ? new Api(inputs.token, { owner, repo }, env.GITHUB_GRAPHQL_URL) : undefined
  let warnings: Finding[] = []
  try {
    event.asked = await askedPull(event, inputs, api)
  } catch (thrown) {
    if (inputs.command !== 'visualizer') throw thrown
    api?.resume()
    warnings = asWarnings(thrown, 'No comment is posted.')
  }
  const workspace = env.GITHUB_WORKSPACE ?? '.'
  const stores = {
    local: existsSync(join(workspace, '.git')) ? gitStore(new Git(workspace)) : undefined,
    remote: api && apiStore(api, event.sha),
  }
  const access = api
    ? say`The job needs the permission ${'contents: read'}.`
    : say`Pass a ${'token'} with ${'contents: read'}, or check out with ${'fetch-depth: 0'}.`
  const run = { runId: env.GITHUB_RUN_ID ?? '0', runAttempt: env.GITHUB_RUN_ATTEMPT ?? '1' }
  const [pull, repository] = [pullRequestOf(event), new Repository(stores, access)]
  const merge = once(() =>
    pull && event.name !== 'pull_request' ? testMerge(api, repository, pull) : repository.commit(event.sha),
  )
  return {
    inputs,
    event,
    pull,
    ...run,
    api,
    runs: api && apiRuns(api, Number(run.runId), env.GITHUB_WORKFLOW_REF),
    disk: folderRevision(workspace),
    repository,
    merge,
    warnings,
  }
}

/** Where settings, templates and the priority policy come from. A fork may not choose its own, nor those of an old base. */
export async function trustedCommit({ pull, repository, merge }: Context, head: string): Promise<Commit> {
  if (!pull || !isFork(pull)) return repository.commit(head)
  const tip = await repository.stores.remote?.commit(`heads/${pull.base.ref}`)
  if (tip) return tip
  const merged = await merge()
  return repository.commit((mergesHead(merged, pull) && merged.parents[0]) || pull.base.sha)
}
