// Finds the pull request that the input `pull-request` names. A run that is started by `workflow_dispatch` or by a
// comment needs that input, because its event has no pull request.

import { type Event, getEventPullRequest, type PullRequest } from '../event/event.js'
import { type Finding, finding, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Api } from '../github/api.js'
import { findPull } from '../github/pull.js'
import type { Inputs } from './inputs.js'

/** These events say which commits to compare, so naming a pull request as well would be a contradiction. */
const EVENTS_WITH_COMMITS = ['push', 'merge_group']

function findRequestedNumber(event: Event, { pullRequest, command, ticket }: Inputs): number | undefined {
  if (command === 'check') return pullRequest ?? ticket?.payload?.queue.pullNumber
  if (command !== 'visualizer') return pullRequest
  // The visualizer only needs somewhere to post, so it also takes the planning call's pull request, or the commented one.
  const { issue } = event.payload
  const commented = event.name === 'issue_comment' && issue?.pull_request ? issue.number : undefined
  return pullRequest ?? ticket?.payload?.queue.pullNumber ?? commented
}

/** The pull request that the inputs ask for, as the API has it now. Undefined if they ask for none, or for the event's. */
export async function findRequestedPull(
  event: Event,
  inputs: Inputs,
  api: Api | undefined,
): Promise<PullRequest | undefined> {
  const number = findRequestedNumber(event, inputs)
  const eventPull = getEventPullRequest(event)
  if (number === undefined || number === eventPull?.number) return undefined
  // A shard takes all that it needs from its ticket.
  if (inputs.ticket && inputs.shard !== undefined) return undefined
  if (eventPull || EVENTS_WITH_COMMITS.includes(event.name)) {
    const message = say`${'pull-request'} is ${String(number)}, and this ${event.name} event has commits of its own.`
    refuse('invalid-input', {}, message, 'Give it only to a run that a dispatch or a comment starts.')
  }
  if (!api) {
    const fix = say`Pass a ${'token'} with ${'pull-requests: read'}.`
    refuse('unreadable', {}, 'Could not read the pull request: there is no token.', fix)
  }
  const fix = say`Check the number, and that the job has ${'pull-requests: read'}.`
  return (await findPull(api, number)) ?? refuse('invalid-input', {}, `No pull request ${number} was found.`, fix)
}

/** On a comment, `GITHUB_SHA` is the default branch's tip. A workflow that forgets this plans the wrong commit. */
export function warnOfDefaultBranch({ name, payload, requestedPull }: Event, { headRef }: Inputs): Finding[] {
  if (name !== 'issue_comment' || !payload.issue?.pull_request || requestedPull || headRef) return []
  const message = 'A comment on a pull request started this run, and it plans the default branch.'
  // biome-ignore lint/suspicious/noTemplateCurlyInString: this is the runner's syntax.
  const fix = say`Set ${'pull-request: ${{ github.event.issue.number }}'}. If the default branch is meant, name it in ${'head-ref'}.`
  return [finding('default-branch', {}, message, fix)]
}
