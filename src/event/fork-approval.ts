// A fork's code runs on the team's GPU nodes only if someone with write access has approved that very commit.
// They approve by adding a sweep label, or by starting a run that names the pull request and its head commit.

import { say } from '../findings/text.js'
import type { LabelNames } from '../project/settings.js'
import { type Event, getChangedLabel, isFork, listLabelNames, type PullRequest } from './event.js'
import { explainMissingAccess, type SenderFacts } from './sender.js'
import { filterSweepLabels, findSweepLabelRole } from './sweep-labels.js'

/** What the API says now. The event may be old, since a run can wait in the queue or be re-run days later. */
export interface Approval {
  pull: Pick<PullRequest, 'state' | 'draft' | 'labels'> & { head: { sha: string } }
  /** Whether GitHub has made a test merge of the approved commit. */
  hasTestMerge: boolean
}

export interface ApprovalFacts extends SenderFacts {
  labelNames: LabelNames
  /** Whether a draft runs once it has a sweep label. */
  sweepDrafts?: boolean
  /** Missing if the API was not asked, or did not answer. */
  approval?: Approval
  /** The `head-ref` input. */
  headRef?: string
}

/** Whether the event could approve a fork. Only then is the API asked for an `Approval`. */
export function mayApproveFork(event: Event, names: LabelNames): boolean {
  if (event.requestedPull) return isFork(event.requestedPull)
  const addsSweepLabel =
    event.payload.action === 'labeled' && findSweepLabelRole(getChangedLabel(event), names) !== undefined
  return event.name === 'pull_request_target' && addsSweepLabel
}

/** Why a fork's pull request may not run, as a clause for a message. Undefined if it is approved. */
export function explainMissingApproval(facts: ApprovalFacts, pull: PullRequest): string | undefined {
  const { event, labelNames, approval, headRef } = facts
  if (!mayApproveFork(event, labelNames)) {
    return say`a fork runs only on ${'pull_request_target'}, when someone with write access adds a sweep label after its last push`
  }
  if (!approval) return 'the approval of this fork could not be checked'
  if (!facts.senderHasWriteAccess) return explainMissingAccess(facts)

  const current = approval.pull
  const currentLabels = listLabelNames(current)
  const isApprovedByLabel = !event.requestedPull
  const isHeldDraft = current.draft && !facts.sweepDrafts
  if (current.state !== 'open' || isHeldDraft) return 'the fork was approved, and is now closed or a draft'
  // A pull request's number alone would approve whatever the fork has pushed since the sender looked.
  if (!isApprovedByLabel && headRef?.toLowerCase() !== pull.head.sha) {
    return say`a fork runs only if ${'head-ref'} is the full id of its present head, which is ${pull.head.sha}`
  }
  if (isApprovedByLabel && !currentLabels.includes(getChangedLabel(event))) {
    return 'the label that approved this fork is gone'
  }
  if (filterSweepLabels(currentLabels, labelNames).length > 1) return 'the fork now has more than one sweep label'
  if (current.head.sha !== pull.head.sha) return 'the fork was pushed to after it was approved'
  if (isApprovedByLabel && !approval.hasTestMerge) {
    return 'the fork has no test merge of the approved commit, as after a conflict'
  }
  return undefined
}
