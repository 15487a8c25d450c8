// What a call is to plan, and whether its jobs may run: from the event, or from a ticket.

import { commitsOf } from '../event/commits.js'
import { isFork, labelsOf } from '../event/event.js'
import { type Approval, type Decision, decide, mayApprove } from '../event/gate.js'
import { asFindings, asWarnings, type Finding, isError, Refusal, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { approvalOf } from '../github/pull.js'
import { readJobsFile } from '../plan/jobs-from/jobs-file.js'
import type { Subject } from '../plan/reading.js'
import { type Policy, policyLabels, readPolicy } from '../project/priority-policy.js'
import type { Settings } from '../project/settings.js'
import { unpack } from '../reuse/packed.js'
import type { Snapshot } from '../revisions/revision.js'
import { compare } from '../revisions/snapshot.js'
import type { Commit } from '../revisions/store.js'
import { loadSettings } from '../sweep/load-settings.js'
import type { Refs, Request } from '../sweep/sweep.js'
import type { Decided, PlanInputs } from '../sweep/ticket.js'
import { defaultBranchWarnings } from './asked-pull.js'
import { type Context, trustedCommit } from './context.js'

/** A decision, and the files that were read to reach it. */
export interface Setup {
  decided: Decided
  subject: Subject
  trusted: Snapshot
  settings: Settings
  policy?: Policy
  warnings: Finding[]
}

const withForkNote = (one: Finding): Finding => ({
  ...one,
  fix: `${one.fix} A fork's settings and priority policy are read from the base, so a change to them must be merged first.`,
})

export const withForkNotes = (findings: Finding[]): Finding[] =>
  findings.map((one) => (isError(one) ? withForkNote(one) : one))

async function readFiles(
  { repository, pull }: Context,
  commits: { base?: Commit; head: Commit; trusted: Commit },
  inputs: Pick<PlanInputs, 'generate' | 'settings'>,
): Promise<Omit<Setup, 'decided' | 'warnings'>> {
  const [base, head, trusted] = await Promise.all([
    commits.base && repository.revision(commits.base),
    repository.revision(commits.head),
    repository.revision(commits.trusted),
  ])
  const subject = base ? { comparison: compare(base, head) } : { revision: head, generate: inputs.generate }
  try {
    const settings = await loadSettings(trusted, inputs.settings)
    return { subject, trusted, settings, policy: await readPolicy(trusted, settings) }
  } catch (thrown) {
    throw pull && isFork(pull) ? new Refusal(withForkNotes(asFindings(thrown))) : thrown
  }
}

async function askGate(
  context: Context,
  { settings, policy }: Pick<Setup, 'settings' | 'policy'>,
): Promise<[Decision, Finding[]]> {
  const { event, pull, api, repository, inputs } = context
  const headMessage = pull ? (await repository.commit(pull.head.sha)).message : ''
  let approval: Approval | undefined
  let warnings: Finding[] = []
  try {
    if (pull && api && mayApprove(event, settings.labels))
      approval = await approvalOf(api, pull, event.payload.sender?.login ?? '', await context.merge())
  } catch (thrown) {
    warnings = asWarnings(thrown)
  }
  const facts = {
    event,
    labelNames: settings.labels,
    policyLabels: policyLabels(policy),
    requireLabel: inputs.requireLabel,
    headRef: inputs.headRef,
  }
  return [decide({ ...facts, headMessage, approval }), warnings]
}

/** `onRefs` is told the commits as soon as they are known, so that even a failure can name them. */
export async function setupFromEvent(context: Context, onRefs: (refs: Refs) => void): Promise<Setup> {
  const { event, pull, inputs, repository } = context
  const { base, head, baseRef, headRef } = await commitsOf(event, inputs, repository, context.merge)
  const refs = { baseSha: base?.sha ?? '', headSha: head.sha, baseRef, headRef }
  onRefs(refs)
  const trusted = await trustedCommit(context, head.sha)
  const files = await readFiles(context, { base, head, trusted }, inputs)
  const [gate, warnings] = await askGate(context, files)
  const { select, generate, settings, jobsFrom, priorityCriteria: criteria } = inputs
  const modifiers = {
    trimConc: inputs.trimConc || gate.trimConc,
    allEvals: inputs.allEvals || gate.allEvals,
    evalsOnly: inputs.evalsOnly || gate.evalsOnly,
  }
  const decided = {
    refs,
    trustedSha: trusted.sha,
    inputs: { select, modifiers, generate, settings, hasJobsFile: jobsFrom !== undefined },
    gate,
    queue: { eventName: event.name, labels: labelsOf(pull), pullNumber: pull?.number, criteria },
  }
  return { ...files, decided, warnings: [...warnings, ...defaultBranchWarnings(event, inputs)] }
}

export async function setupFromTicket(context: Context, decided: Decided): Promise<Setup> {
  const { repository } = context
  const { refs, trustedSha, inputs } = decided
  if (inputs.hasJobsFile !== (context.inputs.jobsFrom !== undefined)) {
    const message = say`Only one of the planning call and this one has ${'jobs-from'}.`
    refuse('invalid-input', {}, message, 'Give both the same file. A ticket does not hold the jobs.')
  }
  const [base, head, trusted] = await Promise.all([
    refs.baseSha ? repository.commit(refs.baseSha) : undefined,
    repository.commit(refs.headSha),
    repository.commit(trustedSha),
  ])
  return { ...(await readFiles(context, { base, head, trusted }, inputs)), decided, warnings: [] }
}

export async function requestOf(context: Context, { decided, subject, settings, policy }: Setup): Promise<Request> {
  const { inputs, disk, pull, runId, runAttempt } = context
  const { refs, gate, queue, reuse } = decided
  return {
    ...{ subject, settings, policy, refs, gate, pullUrl: pull?.html_url },
    ...{ select: decided.inputs.select, modifiers: decided.inputs.modifiers },
    jobsFile: inputs.jobsFrom ? await readJobsFile(disk, inputs.jobsFrom) : undefined,
    queue: { ...queue, runId, runAttempt },
    reuse: reuse && (async (jobs) => unpack(jobs, reuse)),
  }
}
