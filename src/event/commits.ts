// Works out which two commits an event compares. A base is never guessed: a wrong one would select the wrong keys.
// A "test merge" is the commit that GitHub makes to try merging a pull request into its base branch.

import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Repository } from '../revisions/repository.js'
import type { Commit } from '../revisions/store.js'
import { changesBase, type Event, getEventPullRequest, isNullSha, type PullRequest } from './event.js'

export interface ComparedCommits {
  /** Absent for `generate`, and for `jobs-from` on an event that compares nothing. */
  base?: Commit
  head: Commit
  /** The names under which the outputs report the two sides. */
  baseRef: string
  headRef: string
}

/** The action's inputs that affect what is compared. */
export interface RefInputs {
  baseRef?: string
  headRef?: string
  generate?: string
  jobsFrom?: string
}

/** What the event itself says to compare. */
interface EventRange {
  base?: string
  head: string
  /** Whether to compare from the merge base of the two, and not from `base` itself. */
  fromMergeBase: boolean
}

/** Looks for the pull request's test merge. It may be missing, or be for an older head. */
type FindTestMerge = () => Promise<Commit | undefined>

/** The actions that bring a new head, for which GitHub has just made a test merge. */
const NEW_HEAD_ACTIONS = ['opened', 'synchronize']

/** Whether a commit is a test merge of the pull request's current head. */
export function isTestMergeOfHead(merge: Commit | undefined, pull: PullRequest): merge is Commit {
  return merge?.parents.length === 2 && merge.parents[1] === pull.head.sha
}

/** The commit that the run is about. That is `GITHUB_SHA`, unless the `pull-request` input names a pull request. */
export async function resolveRunCommit({ requestedPull, sha }: Event, findTestMerge: FindTestMerge): Promise<string> {
  if (!requestedPull) return sha
  const merge = await findTestMerge()
  return isTestMergeOfHead(merge, requestedPull) ? merge.sha : requestedPull.head.sha
}

/**
 * Whether a test merge was made with the pull request's present base branch. After a change of base, GitHub may keep
 * the one with the old branch until the next push. The right one's first parent lies between `base.sha` and the
 * branch's tip.
 */
async function isMergedIntoBase(
  { parents: [parentSha = ''] }: Commit,
  event: Event,
  { base }: PullRequest,
  repository: Repository,
): Promise<boolean> {
  if (parentSha === base.sha || NEW_HEAD_ACTIONS.includes(event.payload.action ?? '')) return true
  const [tip, parent] = await Promise.all([
    repository.stores.remote?.findCommit(`heads/${base.ref}`),
    repository.requireCommit(parentSha),
  ])
  if (!tip) return !changesBase(event)
  if (tip.sha === parentSha) return true
  const leadsTo = async (older: Commit, newer: Commit): Promise<boolean> =>
    (await repository.requireMergeBase(older, newer)).sha === older.sha
  const eventBase = await repository.requireCommit(base.sha)
  return (await Promise.all([leadsTo(eventBase, parent), leadsTo(parent, tip)])).every(Boolean)
}

async function getPullRequestRange(
  event: Event,
  pull: PullRequest,
  repository: Repository,
  findTestMerge: FindTestMerge,
): Promise<EventRange> {
  // The event's base can be out of date. The test merge's first parent is the base that the jobs really run on.
  const merge = await findTestMerge()
  if (isTestMergeOfHead(merge, pull) && (await isMergedIntoBase(merge, event, pull, repository))) {
    return { base: merge.parents[0], head: merge.sha, fromMergeBase: false }
  }
  return { base: pull.base.sha, head: pull.head.sha, fromMergeBase: true }
}

function getPushRange({ payload, sha }: Event): EventRange {
  // For an annotated tag, `after` is the tag and not its commit.
  const isTag = payload.ref?.startsWith('refs/tags/')
  const head = !isTag && payload.after ? payload.after : sha
  const isNewRef = isNullSha(payload.before)
  if (isNewRef) return { base: payload.repository?.default_branch, head, fromMergeBase: true }
  // After a force push, `before` need not be an ancestor of the head.
  return { base: payload.before, head, fromMergeBase: payload.forced ?? false }
}

async function getEventRange(event: Event, repository: Repository, findTestMerge: FindTestMerge): Promise<EventRange> {
  const pull = getEventPullRequest(event)
  if (pull) return getPullRequestRange(event, pull, repository, findTestMerge)
  const group = event.payload.merge_group
  if (event.name === 'merge_group' && group) return { base: group.base_sha, head: group.head_sha, fromMergeBase: false }
  if (event.name === 'push') return getPushRange(event)
  return { head: event.sha, fromMergeBase: true }
}

/** A pull request is reported by its base branch and head commit, whichever commits were compared. */
function nameRefs(
  pull: PullRequest | undefined,
  baseRef: string,
  headRef: string,
): Pick<ComparedCommits, 'baseRef' | 'headRef'> {
  return pull ? { baseRef: `origin/${pull.base.ref}`, headRef: pull.head.sha } : { baseRef, headRef }
}

/**
 * A pull request's `base.sha` lags behind its base branch. Compared with a test merge, it would make the
 * branch's newer commits look like the author's, so the commit that was really merged into takes its place.
 */
function replaceStaleBase(baseRef: string, head: Commit, pull: PullRequest | undefined): string {
  if (!pull || baseRef !== pull.base.sha || !isTestMergeOfHead(head, pull)) return baseRef
  return head.parents[0] ?? baseRef
}

/** The inputs `base-ref` and `head-ref` win over the event. Refuses if neither says what to compare. */
export async function resolveCommits(
  event: Event,
  inputs: RefInputs,
  repository: Repository,
  findTestMerge: FindTestMerge,
): Promise<ComparedCommits> {
  const pull = getEventPullRequest(event)
  if (inputs.generate) {
    const ref = inputs.headRef ?? (await resolveRunCommit(event, findTestMerge))
    return { head: await repository.requireCommit(ref), ...nameRefs(pull, '', ref) }
  }

  // Finding the test merge may cost a request, so the event is asked only if the inputs leave something open.
  const range = inputs.baseRef && inputs.headRef ? undefined : await getEventRange(event, repository, findTestMerge)
  const baseRef = inputs.baseRef ?? range?.base
  const headRef = inputs.headRef ?? range?.head ?? ''
  if (!baseRef) {
    if (inputs.jobsFrom) return { head: await repository.requireCommit(headRef), ...nameRefs(pull, '', headRef) }
    const fix = say`Set ${'base-ref'} and ${'head-ref'}, or ${'pull-request'}, or ${'generate'}.`
    refuse('invalid-input', {}, say`The event ${event.name} does not say what to compare.`, fix)
  }

  const head = await repository.requireCommit(headRef)
  const baseTip = await repository.requireCommit(replaceStaleBase(baseRef, head, pull))
  const fromMergeBase = inputs.baseRef || inputs.headRef || range?.fromMergeBase
  const base = fromMergeBase ? await repository.requireMergeBase(baseTip, head) : baseTip
  return { base, head, ...nameRefs(pull, baseRef, headRef) }
}
