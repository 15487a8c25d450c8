// The `init` command: writes a repository's two workflows and its settings, and says what is left to do.

import { existsSync, lstatSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join, posix } from 'node:path'
import { type Command, InvalidArgumentError } from 'commander'
import { refuse } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { isLauncher, launcherFolders } from '../../launch/launchers.js'
import { findLocations } from '../../project/locations.js'
import { listPolicyLabels, readPolicy } from '../../project/priority-policy.js'
import { DEFAULT_SETTINGS_FILE, defaultSettings } from '../../project/settings.js'
import { distinct } from '../../values.js'
import { type CommandContext, formatExamples } from '../command.js'
import { print } from '../print.js'
import type { FileFlags, Workspace } from '../workspace.js'
import { BENCHMARK_WORKFLOW_FILE, PLACEHOLDER_STEP, renderBenchmarkWorkflow } from './benchmark-workflow.js'
import { SCRIPTS, type Setup } from './setup.js'
import { renderSweepWorkflow, SWEEP_WORKFLOW_FILE } from './sweep-workflow.js'

const ACTION_ADDRESS = /^\w[\w-]*(?:\/[\w.-]+)+@\w[\w.+/-]*$/

const SETTINGS = `# Settings of sweep-matrix. Every field is optional, and docs/settings.md of sweep-matrix lists them.
version: 1

# Fields of your own. Each reaches the job as a variable: warmup-steps is WARMUP_STEPS.
# extra-fields:
#   config: [warmup-steps]

# Turn a warning off, or make it an error that turns the check red.
rules:
  matrix-too-big: off # sweep.yml runs a big plan in shards.
  unusual-kind: off # It runs every kind of job.
  # slower-curve: error

# A larger plan is refused, so that a stray wildcard cannot book the cluster for a week.
# max-jobs: 1000
`

interface InitFlags extends FileFlags {
  action: string
}

function parseAction(text: string): string {
  if (ACTION_ADDRESS.test(text)) return text
  throw new InvalidArgumentError('Give what follows "uses:", such as example/sweep-matrix@v1.')
}

export function addInitCommand(program: Command, context: CommandContext): void {
  program
    .command('init')
    .description('write the workflows and the settings for this repository')
    .requiredOption('--action <address>', 'where the action is published, as OWNER/sweep-matrix@REF', parseAction)
    .addHelpText('after', formatExamples('init --action example/sweep-matrix@v1'))
    .action((flags: InitFlags) => initialize(context.openWorkspace({ needsGit: true }), context.withGlobalFlags(flags)))
}

async function findDefaultBranchName(workspace: Workspace): Promise<string> {
  if (!existsSync(join(workspace.root, '.git'))) return 'main'
  const name = (await workspace.findDefaultBranch())?.name.replace(/^(?:upstream|origin)\//, '')
  // A remote's `HEAD` need not point to a branch.
  if (name && name !== 'HEAD') return name
  // A new repository has no remote, and perhaps no commit. Its only branch is the current one.
  const current = await workspace.git.run('symbolic-ref', '--quiet', '--short', 'HEAD')
  return current?.trim() || 'main'
}

/** Where the settings go. The workflow reads them from the repository, so they must be in it. */
function chooseSettingsFile(workspace: Workspace, typedPath: string | undefined): string {
  if (!typedPath) return DEFAULT_SETTINGS_FILE
  const path = workspace.toRootPath(typedPath)
  if (path.split('/')[0] !== '..') return path
  const message = say`Nothing was written, because the workflow could not read ${typedPath}.`
  refuse('invalid-input', {}, message, say`Give ${'--settings'} a path inside the repository.`)
}

async function readSetup(workspace: Workspace, flags: InitFlags): Promise<Setup> {
  const { files } = workspace
  const settings = defaultSettings()
  const policyLabels = listPolicyLabels(await readPolicy(files, settings))
  const folders = launcherFolders(findLocations(files, settings).root)
  const launcherFolder = folders.find((folder) => files.walk(folder).some(isLauncher))
  const projectFolder = launcherFolder ? posix.dirname(launcherFolder) : '.'
  return {
    action: flags.action,
    defaultBranch: await findDefaultBranchName(workspace),
    labels: distinct([...Object.values(settings.labels).flat(), ...policyLabels]),
    settingsFile: chooseSettingsFile(workspace, flags.settings),
    hasLaunchers: launcherFolder !== undefined,
    projectFolder,
    hasScript: (path) => files.has(posix.join(projectFolder, path)),
  }
}

/** Writes all of the files or none. */
function writeNewFiles(root: string, texts: Record<string, string>): void {
  const existing = Object.keys(texts).filter((file) => lstatSync(join(root, file), { throwIfNoEntry: false }))
  if (existing.length > 0) {
    const message = say`Nothing was written, because this repository already has ${existing}.`
    refuse('invalid-input', {}, message, say`Move what you have aside, run ${'init'} again, and merge the two.`)
  }
  const written: string[] = []
  try {
    for (const [file, text] of Object.entries(texts)) {
      const path = join(root, file)
      mkdirSync(dirname(path), { recursive: true })
      written.push(path)
      writeFileSync(path, text)
    }
  } catch (thrown) {
    for (const path of written) rmSync(path, { force: true })
    throw thrown
  }
}

function listNextSteps(setup: Setup, { files }: Workspace): string[] {
  const { hasLaunchers, hasScript, defaultBranch, settingsFile, projectFolder } = setup
  const steps: string[] = []
  if (findLocations(files, defaultSettings()).masters.length === 0) {
    steps.push(`Add a master file, such as configs/nvidia-master.yaml, or set config-dir in ${settingsFile}.`)
  }
  if (hasLaunchers) {
    const launcher = posix.join(projectFolder, 'runners/launch_h200-a.sh')
    steps.push(`Name each runner after its launcher: h200-a_0 runs ${launcher}.`)
    steps.push('Add the secret HF_TOKEN.')
    steps.push(`Check HF_HUB_CACHE in ${BENCHMARK_WORKFLOW_FILE}, and add any other constant that your launchers read.`)
  } else {
    steps.push(`Fill in the step "${PLACEHOLDER_STEP}" of ${BENCHMARK_WORKFLOW_FILE}. It fails until you do.`)
  }
  if (hasLaunchers && !hasScript(SCRIPTS.processResult)) {
    steps.push(`Add a step that processes results, if they need one: there is no ${SCRIPTS.processResult}.`)
  }
  return [
    ...steps,
    `List your models in the step "Fetch the published results" of ${SWEEP_WORKFLOW_FILE}.`,
    'Set require-label: true in its job "plan", if a pull request should wait for a label such as full-sweep-enabled.',
    'Turn off any other workflow that benchmarks pull requests, or each job will run twice.',
    `Commit the files, and make "check" a required check of the branch ${defaultBranch}.`,
  ]
}

async function initialize(workspace: Workspace, flags: InitFlags): Promise<void> {
  const setup = await readSetup(workspace, flags)
  const texts = {
    [SWEEP_WORKFLOW_FILE]: renderSweepWorkflow(setup),
    [BENCHMARK_WORKFLOW_FILE]: renderBenchmarkWorkflow(setup),
    [setup.settingsFile]: SETTINGS,
  }
  writeNewFiles(workspace.root, texts)
  const writtenLines = Object.keys(texts).map((file) => `Wrote ${file}`)
  const stepLines = listNextSteps(setup, workspace).map((step, index) => `  ${index + 1}. ${step}`)
  print([...writtenLines, '', 'Left to do:', ...stepLines].join('\n'))
}
