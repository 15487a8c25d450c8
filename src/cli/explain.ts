// The `explain` command: shows one config key in full, and says why the local change does or does not run it.

import type { Command } from 'commander'
import { isError, Refusal, refuse } from '../findings/finding.js'
import { escapeInvisible, say } from '../findings/text.js'
import { KeyFinder } from '../keys/patterns.js'
import type { Change } from '../plan/change.js'
import { readSubject } from '../plan/select-jobs.js'
import { renderExplanation } from '../render/plan/key-text.js'
import { indent } from '../render/terminal.js'
import { buildExplanation } from '../review/explanation.js'
import { sweep } from '../sweep/sweep.js'
import { type CommandContext, formatExamples } from './command.js'
import { changelogFileFlag, inputFlag } from './flags.js'
import { listFilesBehindIds } from './ids.js'
import { createPaint, print, printFindings } from './print.js'
import { buildSweepRequest, type SweepFlags } from './sweep-request.js'
import type { Workspace } from './workspace.js'

export function addExplainCommand(program: Command, context: CommandContext): void {
  const command = program
    .command('explain')
    .description("show a key's points, launch files and last entries, and why this change does or does not run it")
    .argument('<key>', 'a key, or a pattern that matches one')
  for (const field of ['select', 'baseRef', 'headRef', 'trimConc', 'allEvals', 'evalsOnly']) {
    command.addOption(inputFlag(field))
  }
  command
    .addOption(changelogFileFlag())
    .addHelpText('after', formatExamples('explain dsr1-fp8-h200-sglang'))
    .action((key: string, flags: SweepFlags) =>
      printExplanation(context.openWorkspace({ needsGit: true }), key, context.withGlobalFlags(flags)),
    )
}

/** Refuses unless the pattern matches exactly one key. A key that the change removes counts too. */
function resolveSingleKey(pattern: string, { catalogue, keyChanges }: Change): string {
  const knownKeys = new Map<string, unknown>([...catalogue.masters.keys, ...keyChanges.keys])
  const { keys, findings } = new KeyFinder(knownKeys, 'shell').resolve([pattern], () => ({}))
  const [key] = keys
  if (!key) throw new Refusal([...catalogue.fileErrors, ...findings])
  if (keys.length > 1) refuse('invalid-input', {}, say`${pattern} matches ${keys}.`, 'Name one of them.')
  return key
}

async function printExplanation(workspace: Workspace, pattern: string, flags: SweepFlags): Promise<void> {
  const request = await buildSweepRequest(workspace, flags)
  const outcome = await sweep(request)
  // An outcome holds only what is shown, so the change is read again for the key's details.
  const { change } = await readSubject(request)
  if (!change) throw new Refusal(outcome.findings.filter(isError))

  const key = resolveSingleKey(pattern, change)
  const explanation = await buildExplanation(key, change, outcome)
  const paint = createPaint(process.stdout)
  print(renderExplanation(explanation, paint))
  const covered = await listFilesBehindIds(key, change)
  if (covered.length > 0) {
    print(
      [
        '',
        paint('bold', "Files that its jobs' ids cover"),
        ...covered.map((path) => indent(escapeInvisible(path))),
      ].join('\n'),
    )
  }
  printFindings(explanation.findings, true)
}
