// Whether an event may spend GPU time. When in doubt, it may not.

import { type Finding, finding } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Modifiers } from '../project/modifiers.js'
import type { LabelNames } from '../project/settings.js'
import { type Event, isFork, isNoCommit, labelsOf, type PullRequest, pullRequestOf } from './event.js'

export interface Decision extends Modifiers {
  /** A held pull request is planned and shown, and gets no jobs. An ignored event gets only its errors. */
  state: 'open' | 'held' | 'ignored'
  reason: string
  canary: boolean
  failFast: boolean
  error?: Finding
}

/** What the API says now of a fork's pull request, and of the person who labelled it. */
export interface Approval {
  permission: string
  pull: Pick<PullRequest, 'state' | 'draft' | 'labels'> & { head: { sha: string } }
  hasTestMerge: boolean
}

export interface Facts {
  event: Event
  labelNames: LabelNames
  policyLabels: string[]
  requireLabel: boolean
  headMessage: string
  approval?: Approval
  headRef?: string
}

const SWEEP_LABELS = {
  'sweep-enabled': { trimConc: true },
  'full-sweep-enabled': { canary: true },
  'full-sweep-fail-fast': { canary: true, failFast: true },
  'non-canary-full-sweep-enabled': {},
  'full-sweep-fail-fast-no-canary': { failFast: true },
} satisfies Partial<Record<keyof LabelNames, Partial<Decision>>>

type SweepLabel = keyof typeof SWEEP_LABELS

export const WRITE_ACCESS = ['admin', 'maintain', 'write']
const STARTING_ACTIONS = ['opened', 'reopened', 'synchronize', 'ready_for_review']
const LABEL_ACTIONS = ['labeled', 'unlabeled']

export const OPEN: Decision = {
  state: 'open',
  reason: 'Nothing holds the jobs back.',
  trimConc: false,
  allEvals: false,
  evalsOnly: false,
  canary: false,
  failFast: false,
}

const ignored = (why: string): Decision => ({ ...OPEN, state: 'ignored', reason: `Ignored: ${why}.` })

const isAmong = (label: string | undefined, names: string[]): boolean =>
  names.some((name) => name.toLowerCase() === label?.toLowerCase())

export const sweepLabel = (label: string | undefined, names: LabelNames): SweepLabel | undefined =>
  (Object.keys(SWEEP_LABELS) as SweepLabel[]).find((role) => isAmong(label, names[role]))

export const startsSweep = ({ payload, asked }: Event): boolean =>
  asked !== undefined || STARTING_ACTIONS.includes(payload.action ?? '')

/** The events that are ignored whatever the repository's files say, so that nothing need be read for them. */
export function ignoredUnread(event: Event): Decision | undefined {
  const { action = '', deleted, after } = event.payload
  if (event.name === 'push' && (deleted || (after && isNoCommit(after)))) return ignored('the branch was deleted')
  const pull = pullRequestOf(event)
  if (!pull || event.asked) return undefined
  if (pull.state !== 'open' || action === 'closed') {
    if (![...STARTING_ACTIONS, ...LABEL_ACTIONS].includes(action))
      return ignored(say`the action ${action} starts no sweep`)
  }
  if (event.name === 'pull_request_target' && !isFork(pull)) {
    return ignored(say`a branch of this repository runs on ${'pull_request'}, not on ${'pull_request_target'}`)
  }
  return undefined
}

/** Whether the event could approve a fork, so that the API is worth asking. */
export function mayApprove(event: Event, names: LabelNames): boolean {
  if (event.asked) return isFork(event.asked)
  const { action, label } = event.payload
  return event.name === 'pull_request_target' && action === 'labeled' && sweepLabel(label?.name, names) !== undefined
}

function whyUnapproved({ event, labelNames, approval, headRef }: Facts, pull: PullRequest): string | undefined {
  const { label, sender } = event.payload
  if (!mayApprove(event, labelNames))
    return say`a fork runs only on ${'pull_request_target'}, when someone with write access adds a sweep label after its last push`
  if (!approval) return 'the approval of this fork could not be checked'
  if (!WRITE_ACCESS.includes(approval.permission))
    return say`${sender?.login ?? ''} lacks the write access to approve a fork`
  if (approval.pull.state !== 'open' || approval.pull.draft)
    return 'the fork was approved, and is now closed or a draft'
  // A number alone would approve whatever the fork has pushed since the sender looked.
  if (event.asked && headRef?.toLowerCase() !== pull.head.sha)
    return say`a fork runs only if ${'head-ref'} is the full id of its present head, which is ${pull.head.sha}`
  if (!event.asked && !isAmong(label?.name, labelsOf(approval.pull))) return 'the label that approved this fork is gone'
  if (labelsOf(approval.pull).filter((name) => sweepLabel(name, labelNames)).length > 1)
    return 'the fork now has more than one sweep label'
  if (approval.pull.head.sha !== pull.head.sha) return 'the fork was pushed to after it was approved'
  return approval.hasTestMerge || event.asked
    ? undefined
    : 'the fork has no test merge of the approved commit, as after a conflict'
}

function whyHeld(facts: Facts, pull: PullRequest, hasSweepLabel: boolean): string | undefined {
  if (pull.state !== 'open') return 'the pull request is closed'
  if (pull.draft) return 'the pull request is a draft'
  if (/\[skip-sweep\]/i.test(facts.headMessage)) return say`the head commit's message has ${'[skip-sweep]'}`
  if (facts.requireLabel && !hasSweepLabel) {
    const [example = ''] = Object.keys(SWEEP_LABELS).flatMap((role) => facts.labelNames[role as SweepLabel])
    return say`the pull request needs a sweep label, such as ${example}`
  }
  return isFork(pull) ? whyUnapproved(facts, pull) : undefined
}

function whyIgnored({ event, labelNames, policyLabels }: Facts, hasSweepLabel: boolean): string | undefined {
  const { action = '', label } = event.payload
  if (startsSweep(event)) return undefined
  if (!LABEL_ACTIONS.includes(action)) return say`the action ${action} starts no sweep`
  if (!isAmong(label?.name, [...Object.values(labelNames).flat(), ...policyLabels]))
    return say`the label ${label?.name ?? ''} has no bearing on sweeps`
  return action === 'unlabeled' && !hasSweepLabel ? 'a label was removed, and no sweep label is left' : undefined
}

export function decide(facts: Facts): Decision {
  const { event, labelNames } = facts
  const pull = pullRequestOf(event)
  const early = ignoredUnread(event)
  if (early || !pull) return early ?? OPEN

  const labels = labelsOf(pull)
  const sweepLabels = labels.filter((name) => sweepLabel(name, labelNames))
  const role = sweepLabel(sweepLabels[0], labelNames)
  const has = (names: string[]): boolean => labels.some((name) => isAmong(name, names))
  const evals = { allEvals: has(labelNames['all-evals']), evalsOnly: has(labelNames['evals-only']) }
  const conflict = say`The pull request has the sweep labels ${sweepLabels}.`
  const error = sweepLabels.length > 1 ? finding('conflicting-labels', {}, conflict, 'Keep one of them.') : undefined
  const idle = whyIgnored(facts, role !== undefined)
  // Its errors must be those of the last run that was not ignored.
  if (idle) return { ...ignored(idle), ...evals, trimConc: role === 'sweep-enabled', error }
  if (error) return { ...OPEN, state: 'held', reason: 'Held: the pull request has more than one sweep label.', error }

  const open = { ...OPEN, ...(role && SWEEP_LABELS[role]), ...evals }
  const held = whyHeld(facts, pull, role !== undefined)
  return held ? { ...open, state: 'held', reason: `Held: ${held}.` } : open
}
