// The `plan` command: runs the same sweep as the action on a local change, and prints its jobs and findings.

import type { Command } from 'commander'
import { OPEN_GATE } from '../event/gate.js'
import { asFindings } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { MAX_SUMMARY_SIZE } from '../limits.js'
import { buildMatrixOutput, buildPlanFile, buildSearchSpaceOutput } from '../render/outputs.js'
import { renderPlanMarkdown } from '../render/plan/plan-comment.js'
import { renderPlanText } from '../render/plan/plan-text.js'
import { emptyOutcome, NO_REFS, type Outcome } from '../sweep/outcome.js'
import { sweep } from '../sweep/sweep.js'
import { type CommandContext, formatExamples } from './command.js'
import { changelogFileFlag, formatFlag, planFlags } from './flags.js'
import { nameBaseBranch } from './ids.js'
import { createPaint, print, printFindings } from './print.js'
import { buildSweepRequest, type SweepFlags } from './sweep-request.js'
import type { Workspace } from './workspace.js'

/** The formats other than `text`. Each prints one document, which can be piped to a file or a program. */
const DOCUMENT_FORMATS = {
  markdown: (outcome) => renderPlanMarkdown(outcome, { limit: MAX_SUMMARY_SIZE, restIn: '`--format json`' }),
  json: (outcome) => JSON.stringify(buildPlanFile(outcome)),
  matrix: (outcome) => JSON.stringify(buildMatrixOutput(outcome)),
  'search-space': (outcome) => JSON.stringify(buildSearchSpaceOutput(outcome)),
} satisfies Record<string, (outcome: Outcome) => string>

interface PlanFlags extends SweepFlags {
  ids?: boolean
  format: 'text' | keyof typeof DOCUMENT_FORMATS
}

export function addPlanCommand(program: Command, context: CommandContext): void {
  const command = program.command('plan').description('show the jobs that a change would run')
  for (const flag of planFlags()) command.addOption(flag)
  command
    .option('--ids', 'give each job the id that it has with reuse, and list them')
    .addOption(changelogFileFlag())
    .addOption(formatFlag(['text', ...Object.keys(DOCUMENT_FORMATS)]))
    .addHelpText(
      'after',
      formatExamples(
        'plan',
        'plan --base-ref origin/main --head-ref HEAD --format markdown',
        'plan --select changelog,config,scripts --trim-conc',
        'plan --format matrix | jq -r ".include[].name"',
      ),
    )
    .action((flags: PlanFlags) => {
      // `--generate` compares nothing, so it needs git only to read a named commit.
      const needsGit = !flags.generate || Boolean(flags.headRef || flags.ids)
      return printPlan(context.openWorkspace({ needsGit }), context.withGlobalFlags(flags))
    })
}

async function runSweep(workspace: Workspace, flags: PlanFlags): Promise<Outcome> {
  const request = await buildSweepRequest(workspace, flags)
  if (!flags.ids) return sweep(request)
  // With `--generate`, an id covers the whole commit, so `headSha` is needed even for the work tree.
  const headSha =
    request.refs.headSha || (flags.generate ? (await workspace.repository().requireCommit('HEAD')).sha : '')
  const baseBranch = await nameBaseBranch(workspace, request.refs.baseRef)
  return sweep({ ...request, refs: { ...request.refs, headSha }, reuse: { baseBranch } })
}

async function printPlan(workspace: Workspace, flags: PlanFlags): Promise<void> {
  // A failure becomes an empty plan with errors, so that `--format json` still prints valid JSON.
  const outcome = await runSweep(workspace, flags).catch((thrown) =>
    emptyOutcome(OPEN_GATE, NO_REFS, asFindings(thrown)),
  )
  if (flags.format !== 'text') {
    print(DOCUMENT_FORMATS[flags.format](outcome))
    printFindings(outcome.findings)
    return
  }
  const { before: beforeFindings, after: afterFindings } = renderPlanText(outcome, createPaint(process.stdout))
  const { baseRef } = outcome.refs
  if (baseRef && !flags.baseRef) print(say`Compared with ${baseRef}.`)
  print(beforeFindings)
  printFindings(outcome.findings, { isGrouped: true })
  if (afterFindings) print(afterFindings)
  if (flags.ids && outcome.jobs.length > 0) {
    print(['', ...outcome.jobs.map(({ id, name }) => `${id} ${name}`)].join('\n'))
  }
}
