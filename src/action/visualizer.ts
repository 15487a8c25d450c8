import { resolveRunCommit } from '../event/commits.js'
import { decideGate, ignoreByEventAlone } from '../event/gate.js'
import { asFindings, asWarnings, type Finding, finding, Refusal, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { MAX_COMMENT_SIZE, MAX_SUMMARY_SIZE } from '../limits.js'
import { listJobsToRun } from '../matrix/listing.js'
import { listPolicyLabels, type Policy, readPolicy } from '../project/priority-policy.js'
import { defaultSettings, type Settings } from '../project/settings.js'
import { describeReadiness } from '../render/job-statuses.js'
import { visualizerText } from '../render/results/visualizer.js'
import type { Comparing } from '../results/curves.js'
import { compareResults } from '../results/curves.js'
import { readRows, wasRead } from '../results/files.js'
import type { RunStatus } from '../reuse/status.js'
import { loadSettings } from '../sweep/load-settings.js'
import { type CommandResult, resultForIgnoredEvent } from './command.js'
import { type Context, findTrustedCommit } from './context.js'
import { postComment } from './posting.js'
import { readInputsFromTicket } from './run-inputs.js'
import { readStatusOfThisRun } from './run-status.js'

// biome-ignore lint/suspicious/noTemplateCurlyInString: this is the runner's syntax.
const NAME_LINE = 'name: ${{ matrix.name }}'

/** The results exist whether or not the settings can be reached, so then the links get the default address. */
async function readFiles(context: Context): Promise<{ settings: Settings; policy?: Policy; warnings: Finding[] }> {
  const { inputs, event, repository } = context
  try {
    const { payload: decided } = inputs.ticket ?? {}
    const commit = await (decided
      ? repository.requireCommit(decided.trustedSha)
      : findTrustedCommit(context, inputs.headRef ?? (await resolveRunCommit(event, context.findTestMerge))))
    const trusted = await repository.openRevision(commit)
    const settings = await loadSettings(trusted, (decided?.inputs ?? inputs).settings)
    return { settings, policy: event.payload.label && (await readPolicy(trusted, settings)), warnings: [] }
  } catch (thrown) {
    if (!asFindings(thrown).every(({ rule }) => rule === 'unreadable' || rule === 'unknown-ref')) throw thrown
    return {
      settings: defaultSettings(),
      warnings: asWarnings(thrown, 'The settings were not read, so the links have the default address.'),
    }
  }
}

type Read<T> = [found: T | undefined, warnings: Finding[]]

/** What became of the planned jobs. Only a call with a ticket can know. */
async function readStatus(context: Context): Promise<Read<RunStatus>> {
  const { ticket } = context.inputs
  if (ticket?.payload?.gate.state !== 'open') return [undefined, []]
  try {
    const status = await readStatusOfThisRun(
      context,
      await readInputsFromTicket(context, ticket.payload),
      ticket.digest,
    )
    const started = status.jobs.filter(({ job }) => listJobsToRun([job]).length > 0)
    if (started.length > 0 && started.every(({ state }) => state === 'not started')) {
      const fix = say`Put ${NAME_LINE} on the benchmark job.`
      refuse('unreadable', {}, 'No job of this run has the name or the id of a planned job.', fix)
    }
    return [status, []]
  } catch (thrown) {
    return [undefined, asWarnings(thrown, "The comment lacks the jobs' outcomes.")]
  }
}

async function readResults({ inputs: { results, baseline }, disk }: Context): Promise<Read<Comparing>> {
  if (!results) {
    const lack = finding('api-warning', {}, say`${'baseline'} has no ${'results'} to be compared with.`, 'Give both.')
    return [undefined, baseline ? [lack] : []]
  }
  const [own, old] = [await readRows(disk, results), baseline && (await readRows(disk, baseline))]
  const faults = [...own.faults, ...(old?.faults ?? [])]
  const comparing = wasRead(own) ? compareResults(own, old) : undefined
  return [comparing, asWarnings(new Refusal(faults), 'The comment is made without it.')]
}

/** `command: visualizer`. Whatever it cannot read is a warning, and leaves the links. */
export async function visualizerCommand(context: Context): Promise<CommandResult> {
  const { event, pull, runId, inputs } = context
  const ignored = inputs.ticket ? undefined : ignoreByEventAlone(event)
  if (ignored) return resultForIgnoredEvent(ignored)
  const { settings, policy, warnings } = await readFiles(context)
  const gate =
    inputs.ticket?.payload?.gate ??
    decideGate({
      event,
      labelNames: settings.labels,
      policyLabels: listPolicyLabels(policy),
      requireLabel: false,
      headMessage: '',
    })
  if (gate.state === 'ignored') return resultForIgnoredEvent(gate)
  const [[status, ofEnds], [comparing, ofResults]] = [
    await readStatus({ ...context, ...context.startPhase() }),
    await readResults(context),
  ]
  const payload = inputs.ticket?.payload
  const reusedRunIds = gate.state === 'open' ? (payload?.reuse?.runs.map((run) => run['run-id']) ?? []) : []
  // Without the jobs' outcomes, this run is taken to hold results, unless one earlier run stands for the plan.
  const guessedRunIds = payload?.reuse?.sourceRunId === undefined ? [runId, ...reusedRunIds] : reusedRunIds
  const runIds = (status?.runsWithResults ?? guessedRunIds).map(String)
  const readiness = status && payload && describeReadiness(status, payload)
  const report = { url: settings.visualizerUrl, runId, runIds, status, readiness, comparing }
  const text = (bodies: string[], limit: number): string =>
    visualizerText(report, bodies, { limit, restIn: "the job summary of the workflow's run" })
  const unposted =
    pull && inputs.shard === undefined ? await postComment(context, { name: 'visualizer', addsUp: true, text }) : []
  return {
    reason: 'No jobs: this step only gives the links to the results.',
    findings: [...context.warnings, ...warnings, ...ofEnds, ...ofResults, ...unposted],
    summary: visualizerText(report, [], {
      limit: MAX_SUMMARY_SIZE - MAX_COMMENT_SIZE,
      restIn: '`sweep-matrix compare`',
    }),
  }
}
