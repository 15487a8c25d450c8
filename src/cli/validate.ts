// The `validate` command: runs the rules on the files as they are on disk, with no change to compare.

import { setImmediate } from 'node:timers/promises'
import type { Command } from 'commander'
import { count } from '../findings/text.js'
import { renderFindingsByRuleAndKey } from '../render/terminal.js'
import type { Revision } from '../revisions/revision.js'
import { validate } from '../sweep/validate.js'
import { memoize } from '../values.js'
import { type CommandContext, formatExamples } from './command.js'
import { createPaint, print, printFindingLines, showProgress } from './print.js'
import type { FileFlags, Workspace } from './workspace.js'

export function addValidateCommand(program: Command, context: CommandContext): void {
  program
    .command('validate')
    .description('check every key and file, or the given files; needs no git')
    .argument(
      '[files...]',
      'master files, scripts, recipe files, the changelog, runners.yaml, ci-priority.yaml or the settings',
    )
    .addHelpText('after', formatExamples('validate', 'validate configs/nvidia-master.yaml'))
    .action((files: string[]) =>
      validateFiles(context.openWorkspace({ needsGit: false }), files, context.withGlobalFlags({})),
    )
}

/** Shows each file's name as it is read. That tracks the work well, since nearly all the time goes to parsing. */
function withProgress(files: Revision): Revision {
  let filesRead = 0
  let queue = Promise.resolve()
  const read = async (path: string): Promise<Uint8Array | undefined> => {
    // Files that are requested together wait in a queue, so that each is parsed before the next name is shown.
    queue = queue.then(() => setImmediate())
    await queue
    filesRead++
    showProgress(`Checking file ${filesRead}: ${path}`)
    return files.read(path)
  }
  // Many keys ask for the same files, so the disk is asked only once for each.
  return { ...files, read: memoize(read), list: memoize(files.list), has: memoize(files.has) }
}

async function validateFiles(workspace: Workspace, typedPaths: string[], flags: FileFlags): Promise<void> {
  const settings = await workspace.readSettingsWithFlags(workspace.files, flags)
  const validation = validate(withProgress(workspace.files), settings, typedPaths.map(workspace.toRootPath))
  const { keys, entries, findings } = await validation.finally(() => showProgress(''))
  printFindingLines(findings, renderFindingsByRuleAndKey(findings, createPaint(process.stderr)))

  const countLevel = (level: string): string => count(findings.filter((found) => found.level === level).length, level)
  const checked = `${count(keys, 'key')} and ${count(entries, 'entry', 'entries')}`
  print(`Checked ${checked}: ${countLevel('error')}, ${countLevel('warning')}.`)
}
