// Works out what a call is to plan, and whether its jobs may run. The planning call decides that from the event.
// A later call of the same run reads it from the planning call's ticket.

import { resolveCommits } from '../event/commits.js'
import { isFork, listLabelNames } from '../event/event.js'
import { mayApproveFork } from '../event/fork-approval.js'
import { decideGate, type GateDecision, type GateFacts } from '../event/gate.js'
import { canReaderSend } from '../event/sender.js'
import { asFindings, asWarnings, type Finding, isError, Refusal, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { fetchApproval, hasWriteAccess } from '../github/pull.js'
import { readJobsFile } from '../plan/jobs-from/jobs-file.js'
import type { Subject } from '../plan/select-jobs.js'
import { listPolicyLabels, type Policy, readPolicy } from '../project/priority-policy.js'
import type { Settings } from '../project/settings.js'
import type { Snapshot } from '../revisions/revision.js'
import { compareSnapshots } from '../revisions/snapshot.js'
import type { Commit } from '../revisions/store.js'
import { loadSettings } from '../sweep/load-settings.js'
import type { Refs } from '../sweep/outcome.js'
import type { SweepRequest } from '../sweep/request.js'
import type { PlanInputs, TicketPayload } from '../sweep/ticket.js'
import { type Context, findTrustedCommit } from './context.js'
import { prefetchPlanFiles, prefetchPullCommits } from './prefetch.js'
import { warnOfDefaultBranch } from './requested-pull.js'
import { nameBaseForIds } from './reuse-request.js'

interface RunFiles {
  subject: Subject
  /** The revision that the settings, the policy and templates come from. For a fork it is not the head. */
  trusted: Snapshot
  settings: Settings
  policy?: Policy
}

/** What was decided, and the files that were read to decide it. */
export interface RunInputs extends RunFiles {
  payload: TicketPayload
  warnings: Finding[]
}

const FORK_NOTE =
  "A fork's settings and priority policy are read from the base, so a change to them must be merged first."

/** Adds to each error why a fork's own edit of the settings did not help. */
export function addForkNote(findings: Finding[]): Finding[] {
  return findings.map((finding) => (isError(finding) ? { ...finding, fix: `${finding.fix} ${FORK_NOTE}` } : finding))
}

async function readFiles(
  context: Context,
  commits: { base?: Commit; head: Commit; trusted: Commit },
  inputs: Pick<PlanInputs, 'generate' | 'settings'>,
): Promise<RunFiles> {
  const { repository, pull } = context
  await prefetchPlanFiles(context, commits, inputs.settings)
  const [base, head, trusted] = await Promise.all([
    commits.base && repository.openRevision(commits.base),
    repository.openRevision(commits.head),
    repository.openRevision(commits.trusted),
  ])
  const subject = base ? { comparison: compareSnapshots(base, head) } : { revision: head, generate: inputs.generate }
  try {
    const settings = await loadSettings(trusted, inputs.settings)
    return { subject, trusted, settings, policy: await readPolicy(trusted, settings) }
  } catch (thrown) {
    throw pull && isFork(pull) ? new Refusal(addForkNote(asFindings(thrown))) : thrown
  }
}

/** Asks the API who may start jobs, for the events on which that matters. Without an answer, the gate holds the plan. */
async function fetchAccessFacts(
  { event, pull, api, findTestMerge }: Context,
  { labels }: Settings,
): Promise<Pick<GateFacts, 'senderHasWriteAccess' | 'approval'>> {
  const forkToApprove = mayApproveFork(event, labels) ? pull : undefined
  if (!api || (!forkToApprove && !canReaderSend(event))) return {}
  const [senderHasWriteAccess, approval] = await Promise.all([
    hasWriteAccess(api, event.payload.sender?.login ?? ''),
    forkToApprove && findTestMerge().then((merge) => fetchApproval(api, forkToApprove, merge)),
  ])
  return { senderHasWriteAccess, approval }
}

/** Gathers the facts that the gate needs, and asks it. */
async function askGate(context: Context, files: RunFiles): Promise<{ gate: GateDecision; warnings: Finding[] }> {
  const { event, pull, repository, inputs } = context
  const headMessage = pull ? (await repository.requireCommit(pull.head.sha)).message : ''
  let warnings: Finding[] = []
  const accessFacts = await fetchAccessFacts(context, files.settings).catch((thrown) => {
    warnings = asWarnings(thrown)
  })
  const gate = decideGate({
    event,
    labelNames: files.settings.labels,
    policyLabels: listPolicyLabels(files.policy),
    requireLabel: inputs.requireLabel,
    sweepDrafts: inputs.sweepDrafts,
    headRef: inputs.headRef,
    headMessage,
    ...accessFacts,
  })
  return { gate, warnings }
}

/** `onRefs` is called as soon as the commits are known, so that the outputs can name them even after a failure. */
export async function readInputsFromEvent(context: Context, onRefs?: (refs: Refs) => void): Promise<RunInputs> {
  const { event, pull, inputs, repository } = context
  prefetchPullCommits(context)
  const { base, head, baseRef, headRef } = await resolveCommits(event, inputs, repository, context.findTestMerge)
  const refs = { baseSha: base?.sha ?? '', headSha: head.sha, baseRef, headRef }
  onRefs?.(refs)
  const trusted = await findTrustedCommit(context, head.sha)
  const files = await readFiles(context, { base, head, trusted }, inputs)
  const { gate, warnings } = await askGate(context, files)
  const payload: TicketPayload = {
    refs,
    trustedSha: trusted.sha,
    inputs: {
      select: inputs.select,
      modifiers: {
        trimConc: inputs.trimConc || gate.trimConc,
        allEvals: inputs.allEvals || gate.allEvals,
        evalsOnly: inputs.evalsOnly || gate.evalsOnly,
      },
      generate: inputs.generate,
      settings: inputs.settings,
      hasJobsFile: inputs.jobsFrom !== undefined,
      reuse: inputs.reuse && { modes: inputs.reuse, baseBranch: nameBaseForIds(context, refs.baseSha) },
    },
    gate,
    queue: {
      eventName: event.name,
      labels: listLabelNames(pull),
      pullNumber: pull?.number,
      criteria: inputs.priorityCriteria,
    },
  }
  return { ...files, payload, warnings: [...warnings, ...warnOfDefaultBranch(event, inputs)] }
}

export async function readInputsFromTicket(context: Context, payload: TicketPayload): Promise<RunInputs> {
  const { repository } = context
  const { refs, trustedSha, inputs } = payload
  if (inputs.hasJobsFile !== (context.inputs.jobsFrom !== undefined)) {
    const message = say`Only one of the planning call and this one has ${'jobs-from'}.`
    refuse('invalid-input', {}, message, 'Give both the same file. A ticket does not hold the jobs.')
  }
  const [base, head, trusted] = await Promise.all([
    refs.baseSha ? repository.requireCommit(refs.baseSha) : undefined,
    repository.requireCommit(refs.headSha),
    repository.requireCommit(trustedSha),
  ])
  return { ...(await readFiles(context, { base, head, trusted }, inputs)), payload, warnings: [] }
}

export async function buildSweepRequest(context: Context, runInputs: RunInputs): Promise<SweepRequest> {
  const { inputs, disk, pull, runId, runAttempt } = context
  const { payload, subject, settings, policy } = runInputs
  return {
    subject,
    settings,
    policy,
    refs: payload.refs,
    gate: payload.gate,
    select: payload.inputs.select,
    modifiers: payload.inputs.modifiers,
    pullUrl: pull?.html_url,
    jobsFile: inputs.jobsFrom ? await readJobsFile(disk, inputs.jobsFrom) : undefined,
    queue: { ...payload.queue, runId, runAttempt },
    reuse: payload.reuse && { packed: payload.reuse },
  }
}
