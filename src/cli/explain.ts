// The `explain` command: shows one config key in full, and says why the local change does or does not run it.

import type { Command } from 'commander'
import { isError, Refusal, refuse } from '../findings/finding.js'
import { escapeInvisible, say } from '../findings/text.js'
import { readDeprecatedKeys } from '../keys/deprecated.js'
import type { Masters } from '../keys/masters.js'
import { KeyFinder } from '../keys/patterns.js'
import type { Change } from '../plan/change.js'
import { readSubject } from '../plan/select-jobs.js'
import { renderExplanation } from '../render/plan/key-text.js'
import { indent } from '../render/terminal.js'
import { buildExplanation } from '../review/explanation.js'
import { sweep } from '../sweep/sweep.js'
import type { Part } from '../yaml/parts.js'
import { type CommandContext, formatExamples } from './command.js'
import { changelogFileFlag, inputFlag } from './flags.js'
import { describeFilesBehindIds } from './ids.js'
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

/** Refuses unless the pattern matches exactly one key. A key that the change removes counts too, and last a deprecated one. */
function resolveSingleKey(pattern: string, { catalogue, keyChanges }: Change, deprecated: Masters['keys']): string {
  const resolveAmong = (keys: ReadonlyMap<string, unknown>): ReturnType<KeyFinder['resolve']> =>
    new KeyFinder(keys, 'shell').resolve([pattern], () => ({}))
  const current = resolveAmong(new Map<string, unknown>([...catalogue.masters.keys, ...keyChanges.keys]))
  // If a master file cannot be read, the key may well be in there.
  const { keys } = current.keys.length > 0 || catalogue.fileErrors.length > 0 ? current : resolveAmong(deprecated)
  const [key] = keys
  if (!key) throw new Refusal([...catalogue.fileErrors, ...current.findings])
  if (keys.length > 1) refuse('invalid-input', {}, say`${pattern} matches ${keys}.`, 'Name one of them.')
  return key
}

function describeDeprecatedKey(key: string, parts: Part[]): string {
  const places = parts.map(({ file, line }) => `${file}:${line}`)
  return say`${key} is deprecated: it is only in ${places}, which no plan reads. To run it, move it back to a master file and add an entry.`
}

async function printExplanation(workspace: Workspace, pattern: string, flags: SweepFlags): Promise<void> {
  const request = await buildSweepRequest(workspace, flags)
  const outcome = await sweep(request)
  // An outcome holds only what is shown, so the change is read again for the key's details.
  const { change } = await readSubject(request)
  if (!change) throw new Refusal(outcome.findings.filter(isError))

  const deprecated = await readDeprecatedKeys(change.catalogue)
  const key = resolveSingleKey(pattern, change, deprecated)
  const deprecatedParts = change.catalogue.masters.keys.has(key) ? undefined : deprecated.get(key)
  if (deprecatedParts) {
    print(describeDeprecatedKey(key, deprecatedParts))
    // If this change is what retires the key, there is more to say.
    if (!change.keyChanges.keys.has(key)) return
  }
  const explanation = await buildExplanation(key, change, outcome)
  const paint = createPaint(process.stdout)
  print(renderExplanation(explanation, paint))
  const covered = await describeFilesBehindIds(key, change)
  if (covered.length > 0) {
    print(
      [
        '',
        paint('bold', "Files that its jobs' ids cover"),
        ...covered.map((line) => indent(escapeInvisible(line))),
      ].join('\n'),
    )
  }
  printFindings(explanation.findings, { isGrouped: true })
}
