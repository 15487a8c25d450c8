// The gate decides whether an event may spend GPU time, and reads from the labels how the sweep is to run.
// When in doubt, it starts no jobs.

import { type Finding, finding } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { type Modifiers, NO_MODIFIERS } from '../project/modifiers.js'
import {
  changesBase,
  type Event,
  getChangedLabel,
  getEventPullRequest,
  isFork,
  isNullSha,
  listLabelNames,
  type PullRequest,
} from './event.js'
import { type ApprovalFacts, explainMissingApproval } from './fork-approval.js'
import { canReaderSend, explainMissingAccess } from './sender.js'
import { filterSweepLabels, findSweepLabelRole, SWEEP_LABEL_EFFECTS, suggestSweepLabel } from './sweep-labels.js'

export interface GateDecision extends Modifiers {
  /**
   * - `open`: the jobs run.
   * - `held`: the pull request is planned and its plan is shown, but no job runs.
   * - `ignored`: the event has nothing to do with sweeps, so only the change's errors are reported.
   */
  state: 'open' | 'held' | 'ignored'
  /** One sentence that tells the user why. */
  reason: string
  /** Whether a few trial jobs must pass before the rest start. */
  canary: boolean
  /** Whether the first failed job cancels the rest. */
  failFast: boolean
  /** Set if the labels contradict each other. */
  error?: Finding
}

/** All that the gate decides from. Label names are normalized. */
export interface GateFacts extends ApprovalFacts {
  /** The labels that the priority policy reads. Adding or removing one changes the jobs' priorities. */
  policyLabels: string[]
  /** Whether a pull request needs a sweep label to run. */
  requireLabel: boolean
  /** The message of the head commit. */
  headMessage: string
}

const STARTING_ACTIONS = ['opened', 'reopened', 'synchronize', 'ready_for_review']
const LABEL_ACTIONS = ['labeled', 'unlabeled']

/** The decision that lets jobs run, before any label is applied to it. */
export const OPEN_GATE: GateDecision = {
  state: 'open',
  reason: 'Nothing holds the jobs back.',
  ...NO_MODIFIERS,
  canary: false,
  failFast: false,
}

const ignore = (why: string): GateDecision => ({ ...OPEN_GATE, state: 'ignored', reason: `Ignored: ${why}.` })

const hold = (why: string, decision: GateDecision): GateDecision => ({
  ...decision,
  state: 'held',
  reason: `Held: ${why}.`,
})

/** Whether the event asks for a sweep by itself, as a push or a new base does. A change of labels does not count. */
export function startsSweep(event: Event): boolean {
  return (
    event.requestedPull !== undefined || changesBase(event) || STARTING_ACTIONS.includes(event.payload.action ?? '')
  )
}

/** The decision for an event that is ignored whatever the repository's files say, so that none need be read. */
export function ignoreByEventAlone(event: Event): GateDecision | undefined {
  const { action = '', deleted, after } = event.payload
  const deletesBranch = event.name === 'push' && (deleted || (after && isNullSha(after)))
  if (deletesBranch) return ignore('the branch was deleted')

  const pull = getEventPullRequest(event)
  if (!pull || event.requestedPull) return undefined
  const isClosed = pull.state !== 'open' || action === 'closed'
  if (isClosed && !STARTING_ACTIONS.includes(action) && !LABEL_ACTIONS.includes(action)) {
    return ignore(say`the action ${action} starts no sweep`)
  }
  // A workflow that listens to both events would otherwise run the same jobs twice.
  if (event.name === 'pull_request_target' && !isFork(pull)) {
    return ignore(say`a branch of this repository runs on ${'pull_request'}, not on ${'pull_request_target'}`)
  }
  return undefined
}

function findReasonToIgnore(
  { event, labelNames, policyLabels, requireLabel }: GateFacts,
  hasSweepLabel: boolean,
): string | undefined {
  if (startsSweep(event)) return undefined
  const { action = '', label } = event.payload
  if (action === 'edited') return say`the action ${action} starts a sweep only if the base branch changes`
  if (!LABEL_ACTIONS.includes(action)) return say`the action ${action} starts no sweep`
  const relevantLabels = [...Object.values(labelNames).flat(), ...policyLabels]
  if (!relevantLabels.includes(getChangedLabel(event))) {
    return say`the label ${label?.name ?? ''} has no bearing on sweeps`
  }
  if (action === 'labeled' || hasSweepLabel) return undefined
  // To remove the last sweep label is to ask for no more runs, even where none is required.
  const removesSweepLabel = findSweepLabelRole(getChangedLabel(event), labelNames) !== undefined
  return removesSweepLabel || requireLabel ? 'a label was removed, and no sweep label is left' : undefined
}

function findReasonToHold(facts: GateFacts, pull: PullRequest | undefined, hasSweepLabel: boolean): string | undefined {
  if (canReaderSend(facts.event) && !facts.senderHasWriteAccess) return explainMissingAccess(facts)
  if (!pull) return undefined
  if (pull.state !== 'open') return 'the pull request is closed'
  if (pull.draft && !facts.sweepDrafts) return 'the pull request is a draft'
  if (/\[skip-sweep\]/i.test(facts.headMessage)) return say`the head commit's message has ${'[skip-sweep]'}`
  if ((facts.requireLabel || pull.draft) && !hasSweepLabel) {
    const needsLabel = say`needs a sweep label, such as ${suggestSweepLabel(facts.labelNames)}`
    return `${pull.draft ? 'a draft' : 'the pull request'} ${needsLabel}`
  }
  return isFork(pull) ? explainMissingApproval(facts, pull) : undefined
}

function checkLabelConflict(sweepLabels: string[]): Finding | undefined {
  if (sweepLabels.length <= 1) return undefined
  const message = say`The pull request has the sweep labels ${sweepLabels}.`
  return finding('conflicting-labels', {}, message, 'Keep one of them.')
}

/** Only a pull request, or an event that a reader can send, can be held. Any other is open, unless it deletes a branch. */
export function decideGate(facts: GateFacts): GateDecision {
  const { event, labelNames } = facts
  const ignoredEarly = ignoreByEventAlone(event)
  if (ignoredEarly) return ignoredEarly
  const pull = getEventPullRequest(event)
  const labels = listLabelNames(pull)
  const sweepLabels = filterSweepLabels(labels, labelNames)
  const hasSweepLabel = sweepLabels.length > 0
  const role = findSweepLabelRole(sweepLabels[0], labelNames)
  const allEvals = labels.some((label) => labelNames['all-evals'].includes(label))
  const evalsOnly = labels.some((label) => labelNames['evals-only'].includes(label))
  const error = checkLabelConflict(sweepLabels)

  const reasonToIgnore = pull && findReasonToIgnore(facts, hasSweepLabel)
  if (reasonToIgnore) {
    // Keep the modifiers and the error, so that an unrelated label cannot turn a red check green.
    return { ...ignore(reasonToIgnore), allEvals, evalsOnly, trimConc: role === 'sweep-enabled', error }
  }
  if (error) return hold('the pull request has more than one sweep label', { ...OPEN_GATE, error })

  const labelEffects = role ? SWEEP_LABEL_EFFECTS[role] : {}
  const open = { ...OPEN_GATE, ...labelEffects, allEvals, evalsOnly }
  const reasonToHold = findReasonToHold(facts, pull, hasSweepLabel)
  return reasonToHold ? hold(reasonToHold, open) : open
}
