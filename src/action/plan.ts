import { commitsOf } from '../event/commits.js'
import { isFork, labelsOf } from '../event/event.js'
import { type Approval, type Decision, decide, mayApprove, OPEN } from '../event/gate.js'
import { type Policy, policyLabels, readPolicy } from '../files/priority-policy.js'
import { defaultSettings, readSettings, type Settings } from '../files/settings.js'
import { asFindings, type Finding, isError, Refusal } from '../findings/finding.js'
import { approvalOf, testMerge } from '../github/pull.js'
import { readJobsFile } from '../outside/jobs-file.js'
import type { Comparison, Revision } from '../revisions/revision.js'
import { compare } from '../revisions/snapshot.js'
import type { Commit } from '../revisions/store.js'
import { emptyOutcome, NO_REFS, type Outcome, sweep } from '../sweep.js'
import { once } from '../values.js'
import { type Context, trustedRevision } from './context.js'
import { asWarnings } from './posting.js'

/** An outcome, and as much as was read on the way to it. The comments need both. */
export interface PlanStep {
  outcome: Outcome
  settings: Settings
  comparison?: Comparison
  trusted?: Revision
  /** A label event failed before the gate could tell whether the label matters. */
  mayBeUnrelated?: boolean
}

async function findMerge({ event, pull, api, repository }: Context): Promise<Commit | undefined> {
  return pull && event.name === 'pull_request_target' ? testMerge(api, repository, pull) : repository.commit(event.sha)
}

async function askGate(
  context: Context,
  settings: Settings,
  policy: Policy | undefined,
  merge: () => Promise<Commit | undefined>,
): Promise<{ gate: Decision; warnings: Finding[] }> {
  const { event, pull, api, repository, inputs } = context
  const headMessage = pull ? (await repository.commit(pull.head.sha)).message : ''
  let approval: Approval | undefined
  let warnings: Finding[] = []
  try {
    if (pull && api && mayApprove(event, settings.labels))
      approval = await approvalOf(api, pull, event.payload.sender?.login ?? '', await merge())
  } catch (thrown) {
    warnings = asWarnings(thrown)
  }
  const facts = {
    event,
    labelNames: settings.labels,
    policyLabels: policyLabels(policy),
    requireLabel: inputs.requireLabel,
  }
  return { gate: decide({ ...facts, headMessage, approval }), warnings }
}

const withForkNote = (one: Finding): Finding => ({
  ...one,
  fix: `${one.fix} A fork's settings and priority policy are read from the base, so a change to them must be merged first.`,
})

export async function planEvent(context: Context): Promise<PlanStep> {
  const { event, pull, inputs, repository, runId, runAttempt } = context
  const read: Omit<PlanStep, 'outcome'> = {
    settings: defaultSettings(),
    mayBeUnrelated: event.payload.label !== undefined,
  }
  const isForked = pull !== undefined && isFork(pull)
  const fromBase = (thrown: unknown): never => {
    throw isForked ? new Refusal(asFindings(thrown).map(withForkNote)) : thrown
  }
  let refs = NO_REFS
  try {
    const merge = once(() => findMerge(context))
    const { base, head, baseRef, headRef } = await commitsOf(event, inputs, repository, merge)
    refs = { baseSha: base?.sha ?? '', headSha: head.sha, baseRef, headRef }
    const [before, after, trusted] = await Promise.all([
      base && repository.revision(base),
      repository.revision(head),
      trustedRevision(context, head.sha),
    ])
    const settings = await readSettings(trusted, inputs.settings).catch(fromBase)
    const comparison = before && compare(before, after)
    Object.assign(read, { settings, comparison, trusted })

    const policy = await readPolicy(trusted, settings).catch(fromBase)
    const { gate, warnings } = await askGate(context, settings, policy, merge)
    read.mayBeUnrelated = false
    if (gate.state === 'ignored' || gate.error)
      return { ...read, outcome: emptyOutcome(gate, refs, gate.error ? [gate.error] : []) }
    const outcome = await sweep({
      subject: comparison ? { comparison } : { revision: after, generate: inputs.generate },
      jobsFile: inputs.jobsFrom ? await readJobsFile(context.disk, inputs.jobsFrom) : undefined,
      refs,
      settings,
      policy,
      gate,
      select: inputs.select,
      modifiers: {
        trimConc: inputs.trimConc || gate.trimConc,
        allEvals: inputs.allEvals || gate.allEvals,
        evalsOnly: inputs.evalsOnly || gate.evalsOnly,
      },
      shard: inputs.shard,
      queue: {
        eventName: event.name,
        runId,
        runAttempt,
        labels: labelsOf(pull),
        pullNumber: pull?.number,
        criteria: inputs.criteria,
      },
      pullUrl: pull?.html_url,
    })
    const editsSettings = isForked && comparison?.changedPaths.includes(settings.file)
    const findings = outcome.findings.map((one) => (editsSettings && isError(one) ? withForkNote(one) : one))
    return { ...read, outcome: { ...outcome, findings: [...findings, ...warnings] } }
  } catch (thrown) {
    return { ...read, outcome: emptyOutcome(OPEN, refs, asFindings(thrown)) }
  }
}
