// `command: visualizer`: after the sweep, posts what became of the jobs, how the results compare with the published
// ones, and the links to the dashboard. Whatever it cannot read is a warning, and the rest is still posted.

import { resolveRunCommit } from '../event/commits.js'
import { decideGate, type GateDecision, ignoreByEventAlone } from '../event/gate.js'
import { applyLevels, asFindings, asWarnings, type Finding, finding, isError, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { listJobsToRun } from '../matrix/listing.js'
import { listPolicyLabels, type Policy, readPolicy } from '../project/priority-policy.js'
import { defaultSettings, type Settings } from '../project/settings.js'
import { describeBrokenRules, describeReadiness } from '../render/job-statuses.js'
import { type RunReport, renderVisualizerComment } from '../render/results/visualizer.js'
import { compareResults, type ResultsComparison } from '../results/comparison.js'
import { readResultSet } from '../results/files.js'
import { listResultFindings } from '../results/findings.js'
import type { RunStatus } from '../reuse/status.js'
import { NAME_THE_JOB } from '../reuse/workflow-warnings.js'
import type { Commit } from '../revisions/store.js'
import { loadSettings } from '../sweep/load-settings.js'
import { distinct } from '../values.js'
import { type CommandResult, MAX_COMMAND_SUMMARY_SIZE, resultForIgnoredEvent } from './command.js'
import { type Context, findTrustedCommit } from './context.js'
import { postComment } from './posting.js'
import { readInputsFromTicket } from './run-inputs.js'
import { readStatusOfThisRun } from './run-status.js'

/** The one repository whose runs the default dashboard looks up. */
const PUBLIC_REPOSITORY = 'SemiAnalysisAI/InferenceX'

interface TeamFiles {
  settings: Settings
  policy?: Policy
  warnings: Finding[]
}

async function findSettingsCommit(context: Context): Promise<Commit> {
  const { inputs, event, repository } = context
  if (inputs.ticket?.payload) return repository.requireCommit(inputs.ticket.payload.trustedSha)
  return findTrustedCommit(context, inputs.headRef ?? (await resolveRunCommit(event, context.findTestMerge)))
}

/** Falls back to the default settings if the commit cannot be reached, since the results exist all the same. */
async function readTeamFiles(context: Context): Promise<TeamFiles> {
  const { inputs, event, repository } = context
  try {
    const trusted = await repository.openRevision(await findSettingsCommit(context))
    const settings = await loadSettings(trusted, (inputs.ticket?.payload?.inputs ?? inputs).settings)
    // The policy only tells whether a label starts a sweep.
    const policy = event.payload.label && (await readPolicy(trusted, settings))
    return { settings, policy, warnings: [] }
  } catch (thrown) {
    const isUnreachable = asFindings(thrown).every(({ rule }) => rule === 'unreadable' || rule === 'unknown-ref')
    if (!isUnreachable) throw thrown
    const consequence =
      'The settings were not read, so the links have the default address, and rules their default levels.'
    return { settings: defaultSettings(), warnings: asWarnings(thrown, consequence) }
  }
}

/** What the planning call decided, or without a ticket what the event alone says. */
function findGateDecision({ event, inputs }: Context, { settings, policy }: TeamFiles): GateDecision {
  if (inputs.ticket?.payload) return inputs.ticket.payload.gate
  const policyLabels = listPolicyLabels(policy)
  return decideGate({ event, labelNames: settings.labels, policyLabels, requireLabel: false, headMessage: '' })
}

/** What became of the planned jobs. Only a call with a ticket can know. */
async function readStatus(context: Context): Promise<{ status?: RunStatus; warnings: Finding[] }> {
  const { ticket } = context.inputs
  if (ticket?.payload?.gate.state !== 'open') return { warnings: [] }
  try {
    const runInputs = await readInputsFromTicket(context, ticket.payload)
    const status = await readStatusOfThisRun(context, runInputs, ticket.digest)
    const expected = status.jobs.filter(({ job }) => listJobsToRun([job]).length > 0)
    if (expected.length > 0 && expected.every(({ state }) => state === 'not started')) {
      refuse('unreadable', {}, 'No job of this run has the name or the id of a planned job.', NAME_THE_JOB)
    }
    return { status, warnings: [] }
  } catch (thrown) {
    return { warnings: asWarnings(thrown, "The comment lacks the jobs' outcomes.") }
  }
}

async function readResults({
  inputs,
  disk,
}: Context): Promise<{ comparison?: ResultsComparison; findings: Finding[] }> {
  if (!inputs.results) {
    const message = say`${'baseline'} has no ${'results'} to be compared with.`
    return { findings: inputs.baseline ? [finding('unusable-results', {}, message, 'Give both.')] : [] }
  }
  const results = await readResultSet(disk, inputs.results)
  const baseline = inputs.baseline && (await readResultSet(disk, inputs.baseline))
  const payload = inputs.ticket?.payload
  const runKind = { isAppendOnly: payload?.isAppendOnly, isTrimmed: payload?.inputs.modifiers.trimConc }
  const comparison = compareResults(results, baseline, runKind)
  return { comparison, findings: listResultFindings(comparison) }
}

/** The runs that the links name. Without the jobs' outcomes, this run is taken to hold results, unless it ran nothing. */
function listLinkedRuns({ inputs, runId }: Context, status: RunStatus | undefined): string[] {
  if (status) return status.runsWithResults.map(String)
  const payload = inputs.ticket?.payload
  const reuse = payload?.gate.state === 'open' ? payload.reuse : undefined
  const reusedIds = reuse?.runs.map((run) => String(run['run-id'])) ?? []
  return reuse?.sourceRunId === undefined ? [runId, ...reusedIds] : reusedIds
}

function describeDashboard({ visualizerUrl }: Settings): Pick<RunReport, 'dashboardUrl' | 'dashboardRepository'> {
  const isPublicDashboard = visualizerUrl === defaultSettings().visualizerUrl
  const isPublicRepository = process.env.GITHUB_REPOSITORY?.toLowerCase() === PUBLIC_REPOSITORY.toLowerCase()
  return {
    dashboardUrl: visualizerUrl,
    dashboardRepository: isPublicDashboard && !isPublicRepository ? PUBLIC_REPOSITORY : undefined,
  }
}

/** The comment's first line. Without the jobs' outcomes it can only say that the results fail the step. */
function describeVerdict({ inputs }: Context, status: RunStatus | undefined, findings: Finding[]): string | undefined {
  const payload = inputs.ticket?.payload
  const brokenRules = distinct(findings.filter(isError).map(({ rule }) => rule))
  if (!status || !payload) {
    return brokenRules.length > 0 ? `❌ **This step fails:** ${describeBrokenRules(brokenRules)}.` : undefined
  }
  const readiness = describeReadiness(status, payload, brokenRules)
  // Jobs that passed say nothing of what they measured, so a green line must not stand alone above bad results.
  const warnedRules = distinct(findings.filter((found) => !isError(found)).map(({ rule }) => rule))
  return warnedRules.length > 0 ? `${readiness} ${say`⚠️ The results have warnings: ${warnedRules}.`}` : readiness
}

async function postReport(context: Context, report: RunReport): Promise<Finding[]> {
  if (!context.pull || context.inputs.shard !== undefined) return []
  const text = (bodies: string[], limit: number): string =>
    renderVisualizerComment(report, bodies, { limit, restIn: "the job summary of the workflow's run" })
  return postComment(context, { name: 'visualizer', isCumulative: true, text })
}

export async function visualizerCommand(context: Context): Promise<CommandResult> {
  const ignored = context.inputs.ticket ? undefined : ignoreByEventAlone(context.event)
  if (ignored) return resultForIgnoredEvent(ignored)
  const teamFiles = await readTeamFiles(context)
  const gate = findGateDecision(context, teamFiles)
  if (gate.state === 'ignored') return resultForIgnoredEvent(gate)

  const { settings } = teamFiles
  const { status, warnings: statusWarnings } = await readStatus({ ...context, ...context.startPhase() })
  const { comparison, findings } = await readResults(context)
  const resultFindings = applyLevels(findings, settings.rules)
  const report: RunReport = {
    run: { id: context.runId, linkedIds: listLinkedRuns(context, status) },
    ...describeDashboard(settings),
    readiness: describeVerdict(context, status, resultFindings),
    status,
    comparison,
  }
  const postingWarnings = await postReport(context, report)
  const summaryLimit = { limit: MAX_COMMAND_SUMMARY_SIZE, restIn: '`sweep-matrix compare`' }
  return {
    reason: 'No jobs: this step only reports on the results.',
    findings: [...resultFindings, ...context.warnings, ...teamFiles.warnings, ...statusWarnings, ...postingWarnings],
    summary: renderVisualizerComment(report, [], summaryLimit),
  }
}
