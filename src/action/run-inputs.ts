// Works out what a call is to plan, and whether its jobs may run. The planning call decides that from the event.
// A later call of the same run reads it from the planning call's ticket.

import { resolveCommits } from '../event/commits.js'
import { isFork, listLabelNames } from '../event/event.js'
import { type Approval, mayApproveFork } from '../event/fork-approval.js'
import { decideGate, type GateDecision } from '../event/gate.js'
import { asFindings, asWarnings, type Finding, isError, Refusal, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { fetchApproval } from '../github/pull.js'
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
import { warnOfDefaultBranch } from './asked-pull.js'
import { type Context, findTrustedCommit } from './context.js'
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
  { repository, pull }: Context,
  commits: { base?: Commit; head: Commit; trusted: Commit },
  inputs: Pick<PlanInputs, 'generate' | 'settings'>,
): Promise<RunFiles> {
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

/** Gathers the facts that the gate needs, and asks it. */
async function askGate(context: Context, files: RunFiles): Promise<{ gate: GateDecision; warnings: Finding[] }> {
  const { event, pull, api, repository, inputs } = context
  const headMessage = pull ? (await repository.requireCommit(pull.head.sha)).message : ''
  let approval: Approval | undefined
  let warnings: Finding[] = []
  try {
    if (pull && api && mayApproveFork(event, files.settings.labels)) {
      approval = await fetchApproval(api, pull, event.payload.sender?.login ?? '', await context.findTestMerge())
    }
  } catch (thrown) {
    // Without an approval, the gate holds the fork.
    warnings = asWarnings(thrown)
  }
  const gate = decideGate({
    event,
    labelNames: files.settings.labels,
    policyLabels: listPolicyLabels(files.policy),
    requireLabel: inputs.requireLabel,
    headRef: inputs.headRef,
    headMessage,
    approval,
  })
  return { gate, warnings }
}

/** `onRefs` is called as soon as the commits are known, so that the outputs can name them even after a failure. */
export async function readInputsFromEvent(context: Context, onRefs?: (refs: Refs) => void): Promise<RunInputs> {
  const { event, pull, inputs, repository } = context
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
