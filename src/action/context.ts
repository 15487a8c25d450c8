// What a step of the action works with: its inputs, the event, and ways to read the repository and GitHub.

import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { isTestMergeOfHead } from '../event/commits.js'
import { type Event, getEventPullRequest, isFork, type PullRequest } from '../event/event.js'
import { asWarnings, type Finding } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { Api, Connection } from '../github/api.js'
import { createApiStore } from '../github/api-store.js'
import { waitForTestMerge } from '../github/pull.js'
import { createGitHubReader } from '../github/reader.js'
import type { GitHubReader } from '../reuse/github.js'
import { openFolderRevision } from '../revisions/folder.js'
import { Git } from '../revisions/git-process.js'
import { createGitStore } from '../revisions/git-store.js'
import { Repository } from '../revisions/repository.js'
import type { Revision } from '../revisions/revision.js'
import type { Commit, Store } from '../revisions/store.js'
import { once } from '../values.js'
import type { Inputs } from './inputs.js'
import { findRequestedPull } from './requested-pull.js'

/**
 * A step's requests are grouped into phases, such as planning, looking for earlier runs, and posting comments.
 * Each phase has clients of its own, so that a failed request ends only that phase.
 */
export interface Phase {
  /** Absent without a token, as is `github`. */
  api?: Api
  github?: GitHubReader
  /** Reads commits from the checkout if there is one, and otherwise through the API. */
  repository: Repository
}

/** The `api`, `github` and `repository` of a context are those of the step's main phase. */
export interface Context extends Phase {
  inputs: Inputs
  event: Event
  pull?: PullRequest
  runId: string
  runAttempt: string
  /** The files that earlier steps left in the workspace. */
  disk: Revision
  /** GitHub's test merge of the pull request's head into its base, which is `refs/pull/<number>/merge`. */
  findTestMerge(): Promise<Commit | undefined>
  /** Starts another phase, for work that the step can do without, with a budget of requests if one is given. */
  startPhase(maxRequests?: number): Phase
  /** What could not be read while this context was made. Only the visualizer goes on after that. */
  warnings: Finding[]
}

function readEvent(): Event {
  const { GITHUB_EVENT_PATH: path, GITHUB_EVENT_NAME: name = '', GITHUB_SHA: sha = '' } = process.env
  return { name, sha, payload: path ? JSON.parse(readFileSync(path, 'utf8')) : {} }
}

function connect(token: string): Connection {
  const [owner = '', repo = ''] = (process.env.GITHUB_REPOSITORY ?? '').split('/')
  return new Connection(token, { owner, repo }, process.env.GITHUB_GRAPHQL_URL)
}

function openPhase(connection: Connection | undefined, local: Store | undefined, maxRequests?: number): Phase {
  if (!connection) {
    const advice = say`Pass a ${'token'} with ${'contents: read'}, or check out with ${'fetch-depth: 0'}.`
    return { repository: new Repository({ local }, advice) }
  }
  const { GITHUB_SHA: sha = '', GITHUB_RUN_ID: runId = '0', GITHUB_WORKFLOW_REF: workflowRef } = process.env
  const api = new Api(connection, maxRequests)
  const advice = say`The job needs the permission ${'contents: read'}.`
  return {
    api,
    github: createGitHubReader(api, Number(runId), workflowRef),
    repository: new Repository({ local, remote: createApiStore(api, sha) }, advice),
  }
}

export async function readContext(inputs: Inputs): Promise<Context> {
  const workspace = process.env.GITHUB_WORKSPACE ?? '.'
  const connection = inputs.token ? connect(inputs.token) : undefined
  const checkout = existsSync(join(workspace, '.git')) ? createGitStore(new Git(workspace)) : undefined
  const startPhase = (maxRequests?: number): Phase => openPhase(connection, checkout, maxRequests)
  const mainPhase = startPhase()

  const event = readEvent()
  let warnings: Finding[] = []
  try {
    event.requestedPull = await findRequestedPull(event, inputs, mainPhase.api)
  } catch (thrown) {
    // The visualizer can still write its summary without the pull request.
    if (inputs.command !== 'visualizer') throw thrown
    warnings = asWarnings(thrown, 'No comment is posted.')
  }
  const pull = getEventPullRequest(event)

  // On `pull_request`, the event's own commit is the test merge. On other events it has to be looked up.
  const findTestMerge = once(() => {
    const { api, repository } = mainPhase
    return pull && event.name !== 'pull_request'
      ? waitForTestMerge(api, repository, pull)
      : repository.requireCommit(event.sha)
  })
  return {
    ...mainPhase,
    inputs,
    event,
    pull,
    runId: process.env.GITHUB_RUN_ID ?? '0',
    runAttempt: process.env.GITHUB_RUN_ATTEMPT ?? '1',
    disk: openFolderRevision(workspace),
    findTestMerge,
    startPhase,
    warnings,
  }
}

/**
 * The commit to read the settings, templates and the priority policy from. That is the head, except for a fork:
 * it must not choose its own settings, nor old ones by branching from an old commit, so it gets the base branch's tip.
 */
export async function findTrustedCommit({ pull, repository, findTestMerge }: Context, head: string): Promise<Commit> {
  if (!pull || !isFork(pull)) return repository.requireCommit(head)
  const tip = await repository.stores.remote?.findCommit(`heads/${pull.base.ref}`)
  if (tip) return tip
  const merge = await findTestMerge()
  const mergedInto = isTestMergeOfHead(merge, pull) ? merge.parents[0] : undefined
  return repository.requireCommit(mergedInto ?? pull.base.sha)
}
