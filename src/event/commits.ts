// Which two commits an event compares. A base is never guessed.

import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Repository } from '../revisions/repository.js'
import type { Commit } from '../revisions/store.js'
import { type Event, isNoCommit, type PullRequest, pullRequestOf } from './event.js'

export interface Commits {
  /** Absent for `generate`, and for `jobs-from` on an event that compares nothing. */
  base?: Commit
  head: Commit
  baseRef: string
  headRef: string
}

export interface RefInputs {
  baseRef?: string
  headRef?: string
  generate?: string
  jobsFrom?: string
}

/** Two refs, and whether the base is to be their merge base. */
interface Range {
  base?: string
  head: string
  fromMergeBase: boolean
}

export const mergesHead = (merge: Commit | undefined, pull: PullRequest): merge is Commit =>
  merge?.parents.length === 2 && merge.parents[1] === pull.head.sha

/** The event's own commit. For a pull request that an input names, that is not `GITHUB_SHA`. */
export async function ownRef({ asked, sha }: Event, findMerge: () => Promise<Commit | undefined>): Promise<string> {
  if (!asked) return sha
  const merge = await findMerge()
  return mergesHead(merge, asked) ? merge.sha : asked.head.sha
}

async function rangeOf(event: Event, findMerge: () => Promise<Commit | undefined>): Promise<Range> {
  const { merge_group: group, before, after, forced, repository } = event.payload
  const pull = pullRequestOf(event)
  if (pull) {
    // The event's base can be stale; the merge commit's first parent is what jobs really run on.
    const merge = await findMerge()
    if (mergesHead(merge, pull)) return { base: merge.parents[0], head: merge.sha, fromMergeBase: false }
    return { base: pull.base.sha, head: pull.head.sha, fromMergeBase: true }
  }
  if (event.name === 'merge_group' && group) return { base: group.base_sha, head: group.head_sha, fromMergeBase: false }
  if (event.name !== 'push') return { head: event.sha, fromMergeBase: true }
  // For an annotated tag, `after` is the tag and not its commit.
  const head = (!event.payload.ref?.startsWith('refs/tags/') && after) || event.sha
  return isNoCommit(before)
    ? { base: repository?.default_branch, head, fromMergeBase: true }
    : { base: before, head, fromMergeBase: forced ?? false }
}

/** `findMerge` gives the commit that should merge a pull request's head into its base. */
export async function commitsOf(
  event: Event,
  inputs: RefInputs,
  repository: Repository,
  findMerge: () => Promise<Commit | undefined>,
): Promise<Commits> {
  const pull = pullRequestOf(event)
  const names = (baseRef: string, headRef: string): Pick<Commits, 'baseRef' | 'headRef'> =>
    pull ? { baseRef: `origin/${pull.base.ref}`, headRef: pull.head.sha } : { baseRef, headRef }
  if (inputs.generate) {
    const ref = inputs.headRef ?? (await ownRef(event, findMerge))
    return { head: await repository.commit(ref), ...names('', ref) }
  }
  const range = inputs.baseRef && inputs.headRef ? undefined : await rangeOf(event, findMerge)
  const [baseRef, headRef = ''] = [inputs.baseRef ?? range?.base, inputs.headRef ?? range?.head]
  if (!baseRef) {
    if (inputs.jobsFrom) return { head: await repository.commit(headRef), ...names('', headRef) }
    const fix = say`Set ${'base-ref'} and ${'head-ref'}, or ${'pull-request'}, or ${'generate'}.`
    refuse('invalid-input', {}, say`The event ${event.name} does not say what to compare.`, fix)
  }
  const head = await repository.commit(headRef)
  // The event's `base.sha` lags behind the branch. Against a test merge, it would pass off the base's news as the author's.
  const mergedInto = pull && baseRef === pull.base.sha && mergesHead(head, pull) && head.parents[0]
  const base = await repository.commit(mergedInto || baseRef)
  const fromMergeBase = inputs.baseRef || inputs.headRef || range?.fromMergeBase
  return { base: fromMergeBase ? await repository.mergeBase(base, head) : base, head, ...names(baseRef, headRef) }
}
