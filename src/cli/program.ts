// The command line's global flags, and its list of commands. A command's own flags and help are in its own file.

import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { Command, InvalidArgumentError } from 'commander'
import { VERSION } from '../version.js'
import { addBumpCommand } from './bump.js'
import { addChangelogCommands } from './changelog.js'
import { type CommandContext, formatExamples } from './command.js'
import { addCompareCommand } from './compare.js'
import { addEnvCommand } from './env.js'
import { addExplainCommand } from './explain.js'
import { addGenerateCommands } from './generate.js'
import { addInitCommand } from './init/init.js'
import { addKeysCommand } from './keys.js'
import { addPlanCommand } from './plan.js'
import { addValidateCommand } from './validate.js'
import { Workspace } from './workspace.js'

/** In the order in which `--help` lists them. */
const COMMANDS: ((program: Command, context: CommandContext) => void)[] = [
  addInitCommand,
  addPlanCommand,
  addValidateCommand,
  addKeysCommand,
  addExplainCommand,
  addEnvCommand,
  addGenerateCommands,
  addCompareCommand,
  addBumpCommand,
  addChangelogCommands,
]

function parseFolder(path: string): string {
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory()
  if (!isFolder) throw new InvalidArgumentError('There is no such folder.')
  return resolve(path)
}

function createContext(program: Command): CommandContext {
  const workingDirectory = (): string => program.opts().C ?? process.cwd()
  return {
    workingDirectory,
    openWorkspace: ({ needsGit }) => new Workspace(workingDirectory(), needsGit),
    withGlobalFlags: (flags) => ({ ...flags, settings: program.opts().settings }),
  }
}

export function createProgram(): Command {
  const program = new Command('sweep-matrix')
    .description('Plans the benchmark jobs for a change to InferenceX configs.')
    .version(VERSION)
    .option('-C <dir>', 'run in this folder', parseFolder)
    .option('--settings <file>', 'settings file (default: .github/sweep-matrix.yaml)')
    .option('--debug', 'show the stack of an internal error')
    // The same switch that GitHub sets when a job is re-run with debug logging.
    .on('option:debug', () => {
      process.env.RUNNER_DEBUG = '1'
    })
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('(--help lists the flags)')
    // Throw instead of exiting, so that main.ts chooses the exit code.
    .exitOverride()
    .addHelpText(
      'after',
      formatExamples('plan', 'validate', 'changelog add --description "Move to vLLM 0.12"', 'plan --help'),
    )
    .addHelpText('after', '\nExit codes: 0 success, 1 errors were found, 2 wrong usage.')

  const context = createContext(program)
  for (const addCommand of COMMANDS) addCommand(program, context)
  return program
}
