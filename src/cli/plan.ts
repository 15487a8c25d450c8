import { OPEN } from '../event/gate.js'
import { asFindings } from '../findings/finding.js'
import { MAX_SUMMARY_SIZE } from '../limits.js'
import { readJobsFile } from '../plan/jobs-from/jobs-file.js'
import type { Subject } from '../plan/select-jobs.js'
import type { Modifiers, Selector } from '../plan/selection.js'
import { readPolicy } from '../project/priority-policy.js'
import { matrixOf, planFileOf, searchSpaceOf } from '../render/outputs.js'
import { planMarkdown } from '../render/plan-comment.js'
import { planText } from '../render/terminal.js'
import type { Revision } from '../revisions/revision.js'
import type { SweepRequest } from '../sweep/request.js'
import { emptyOutcome, NO_REFS, type Outcome, type Refs, sweep } from '../sweep/sweep.js'
import { paintFor, print, printFindings } from './print.js'
import type { FileFlags, Workspace } from './workspace.js'

const FORMATS = {
  markdown: (outcome) => planMarkdown(outcome, { limit: MAX_SUMMARY_SIZE, restIn: '`--format json`' }),
  json: (outcome) => JSON.stringify(planFileOf(outcome)),
  matrix: (outcome) => JSON.stringify(matrixOf(outcome)),
  'search-space': (outcome) => JSON.stringify(searchSpaceOf(outcome)),
} satisfies Record<string, (outcome: Outcome) => string>

export interface PlanFlags extends FileFlags, Partial<Modifiers> {
  select: Selector[]
  baseRef?: string
  headRef?: string
  generate?: string
  jobsFrom?: string
  shard?: number
  priorityCriteria?: string[]
  format: 'text' | keyof typeof FORMATS
}

async function subjectOf(
  workspace: Workspace,
  { generate, baseRef, headRef }: PlanFlags,
): Promise<[Subject, Revision, Refs]> {
  if (!generate) {
    const { comparison, refs } = await workspace.compare(baseRef, headRef)
    return [{ comparison }, comparison.head, refs]
  }
  const head = headRef ? await workspace.repository().commit(headRef) : undefined
  const revision = head ? await workspace.repository().revision(head) : workspace.files
  return [{ revision, generate }, revision, { ...NO_REFS, headSha: head?.sha ?? '', headRef: headRef || 'HEAD' }]
}

export async function buildSweepRequest(workspace: Workspace, flags: PlanFlags): Promise<SweepRequest> {
  const { select, shard, priorityCriteria: criteria, trimConc = false, allEvals = false, evalsOnly = false } = flags
  const [subject, head, refs] = await subjectOf(workspace, flags)
  const settings = await workspace.settings(head, flags)
  // Priorities are those of a pull request with no labels.
  const queue = { eventName: 'pull_request', runId: '0', runAttempt: '1', labels: [], criteria }
  const policy = await readPolicy(head, settings)
  return {
    subject,
    jobsFile: flags.jobsFrom ? await readJobsFile(workspace.files, workspace.path(flags.jobsFrom)) : undefined,
    refs,
    settings,
    policy,
    gate: OPEN,
    select,
    modifiers: { trimConc, allEvals, evalsOnly },
    shard,
    queue,
  }
}

export async function plan(workspace: Workspace, flags: PlanFlags): Promise<void> {
  const outcome = await buildSweepRequest(workspace, flags).then(sweep, (thrown) =>
    emptyOutcome(OPEN, NO_REFS, asFindings(thrown)),
  )
  const { before, after = '' } =
    flags.format === 'text' ? planText(outcome, paintFor(process.stdout)) : { before: FORMATS[flags.format](outcome) }
  print(before)
  printFindings(outcome.findings, flags.format === 'text')
  if (after) print(after)
}
