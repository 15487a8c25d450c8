// The pull request of a run that a dispatch or a comment started.

import { type Event, type PullRequest, pullRequestOf } from '../event/event.js'
import { type Finding, finding, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Api } from '../github/api.js'
import { findPull } from '../github/pull.js'
import type { Inputs } from './inputs.js'

const COMPARING_EVENTS = ['push', 'merge_group']

function numberOf({ name, payload: { issue } }: Event, { pullRequest, command, ticket }: Inputs): number | undefined {
  if (command !== 'visualizer') return pullRequest
  const commented = name === 'issue_comment' && issue?.pull_request ? issue.number : undefined
  return pullRequest ?? ticket?.decided?.queue.pullNumber ?? commented
}

export async function askedPull(event: Event, inputs: Inputs, api: Api | undefined): Promise<PullRequest | undefined> {
  const [number, own] = [numberOf(event, inputs), pullRequestOf(event)]
  // A ticket holds all that a shard needs, and nothing is decided again.
  if (number === undefined || number === own?.number || (inputs.ticket && inputs.shard !== undefined)) return undefined
  if (own || COMPARING_EVENTS.includes(event.name)) {
    const message = say`${'pull-request'} is ${String(number)}, and this ${event.name} event has commits of its own.`
    refuse('invalid-input', {}, message, 'Give it only to a run that a dispatch or a comment starts.')
  }
  if (!api)
    refuse(
      'unreadable',
      {},
      'Could not read the pull request: there is no token.',
      say`Pass a ${'token'} with ${'pull-requests: read'}.`,
    )
  const fix = say`Check the number, and that the job has ${'pull-requests: read'}.`
  return (await findPull(api, number)) ?? refuse('invalid-input', {}, `No pull request ${number} was found.`, fix)
}

/** On a comment, `GITHUB_SHA` is the default branch, whichever pull request the comment is on. */
export function defaultBranchWarnings({ name, payload, asked }: Event, { headRef }: Inputs): Finding[] {
  if (name !== 'issue_comment' || !payload.issue?.pull_request || asked || headRef) return []
  // biome-ignore lint/suspicious/noTemplateCurlyInString: this is the runner's syntax.
  const fix = say`Set ${'pull-request: ${{ github.event.issue.number }}'}. If the default branch is meant, name it in ${'head-ref'}.`
  return [
    finding(
      'default-branch',
      {},
      'A comment on a pull request started this run, and it plans the default branch.',
      fix,
    ),
  ]
}
