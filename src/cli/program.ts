// The commands and their flags.

import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { Command, InvalidArgumentError, Option } from 'commander'
import { addGenerators } from '../jobs/generator-options.js'
import { VERSION } from '../version.js'
import { type AddFlags, addEntry } from './changelog-add.js'
import { type FixFlags, fixChangelog } from './changelog-fix.js'
import { type CompareFlags, compareFiles } from './compare.js'
import { explainKey } from './explain.js'
import { flagFor, planFlags } from './flags.js'
import { printJobs } from './generate.js'
import { type KeysFlags, listKeys } from './keys.js'
import { type PlanFlags, plan } from './plan.js'
import { validateFiles } from './validate.js'
import { type FileFlags, Workspace } from './workspace.js'

const examples = (...lines: string[]): string =>
  `\nExamples:\n${lines.map((line) => `  sweep-matrix ${line}`).join('\n')}`

const formatFlag = (names: string[]): Option =>
  new Option('--format <format>', 'how to print it').choices(names).default('text')

function folder(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new InvalidArgumentError('There is no such folder.')
  return resolve(path)
}

function describe(text: string, known: string[] = []): string[] {
  if (!text.trim()) throw new InvalidArgumentError('Say what changed.')
  return [...known, text]
}

function link(text: string): string {
  if (!/^https?:\/\/\S+$/i.test(text.trim())) throw new InvalidArgumentError("Give the pull request's whole address.")
  return text.trim()
}

export function createProgram(): Command {
  const program = new Command('sweep-matrix')
    .description('Plans the benchmark jobs that a change to InferenceX configs means.')
    .version(VERSION)
    .option('-C <dir>', 'run in this folder', folder)
    .option('--settings <file>', 'settings file (default: .github/sweep-matrix.yaml)')
    .option('--debug', 'show the stack of an internal error')
    .on('option:debug', () => Object.assign(process.env, { RUNNER_DEBUG: '1' }))
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('(--help lists the flags)')
    .exitOverride()
    .addHelpText(
      'after',
      examples('plan', 'validate', 'changelog add --description "Move to vLLM 0.12"', 'plan --help'),
    )
    .addHelpText('after', '\nExit codes: 0 success, 1 errors were found, 2 wrong usage.')
  const workspace = (needsGit: boolean): Workspace => new Workspace(program.opts().C ?? process.cwd(), needsGit)
  const globals = (): FileFlags => ({ settings: program.opts().settings })
  const changelogFile = ['--changelog-file <file>', 'the changelog (default: perf-changelog.yaml)'] as const

  const planning = program.command('plan').description('show the jobs that a change means')
  for (const flag of planFlags()) planning.addOption(flag)
  planning
    .option(...changelogFile)
    .addOption(formatFlag(['text', 'markdown', 'json', 'matrix', 'search-space']))
    .addHelpText(
      'after',
      examples(
        'plan',
        'plan --base-ref origin/main --head-ref HEAD --format markdown',
        'plan --select changelog,config,scripts --trim-conc',
        'plan --format matrix | jq -r ".include[].name"',
      ),
    )
    .action((flags: PlanFlags) => plan(workspace(!flags.generate || !!flags.headRef), { ...flags, ...globals() }))

  program
    .command('validate')
    .description('check every key and file, or the given files; needs no git')
    .argument(
      '[files...]',
      'master files, scripts, recipe files, the changelog, runners.yaml, ci-priority.yaml or the settings',
    )
    .addHelpText('after', examples('validate', 'validate configs/nvidia-master.yaml'))
    .action((files: string[]) => validateFiles(workspace(false), files, globals()))

  program
    .command('keys')
    .description('list keys with their runner, image, jobs and launch files; needs no git')
    .argument('[patterns...]', 'keys, or patterns with * and ?')
    .option('--image <text>', 'only keys whose image holds this text')
    .option('--uses <file>', 'only keys that use this script, recipe file or launcher')
    .addOption(formatFlag(['text', 'json']))
    .addHelpText(
      'after',
      examples('keys "*-h200-*"', 'keys --image vllm --format json', 'keys --uses runners/launch_h200-east.sh'),
    )
    .action((patterns: string[], flags: KeysFlags) => listKeys(workspace(false), patterns, { ...flags, ...globals() }))

  const explaining = program
    .command('explain')
    .description("show a key's points, launch files and last entries, and why this change does or does not run it")
    .argument('<key>', 'a key, or a pattern that matches one')
  for (const field of ['select', 'baseRef', 'headRef', 'trimConc', 'allEvals', 'evalsOnly'])
    explaining.addOption(flagFor(field))
  explaining
    .option(...changelogFile)
    .addHelpText('after', examples('explain dsr1-fp8-h200-sglang'))
    .action((key: string, flags: PlanFlags) => explainKey(workspace(true), key, { ...flags, ...globals() }))

  const [fullSweep, testConfig] = addGenerators(program, (flags) =>
    printJobs(workspace(false), { ...flags, ...globals() }),
  )
  fullSweep?.addHelpText('after', examples('full-sweep --single-node --precision fp8 --max-conc 64 --no-evals'))
  testConfig?.addHelpText('after', examples('test-config --config-keys "*-fp8-h200-*" --conc 4 16'))

  program
    .command('compare')
    .description('say which curves of some results are faster or slower than a baseline')
    .argument('<results...>', 'JSON files of results, or folders of them')
    .option('--baseline <paths...>', 'the same for the rows to compare with')
    .addOption(formatFlag(['text', 'markdown', 'json']))
    .addHelpText('after', examples('compare agg_bmk.json --baseline published.json'))
    .action((paths: string[], flags: CompareFlags) => compareFiles(program.opts().C ?? process.cwd(), paths, flags))

  const changelog = program.command('changelog').description('add an entry to the changelog, or resolve its conflict')
  changelog
    .command('add')
    .description('append an entry for the changed keys that lack one')
    .requiredOption('--description <text>', 'what changed; repeat it for more lines', describe)
    .option('--pr-link <url>', "the pull request's link", 'XXX')
    .option('--keys <keys...>', 'name these keys or patterns instead')
    .option('--append-only', 'run only the points that the change adds')
    .addOption(flagFor('baseRef'))
    .option(...changelogFile)
    .addHelpText(
      'after',
      examples(
        'changelog add --description "Add ep 8" --pr-link https://github.com/OWNER/REPO/pull/12',
        'changelog add --description "New driver" --keys "*-h200-*"',
      ),
    )
    .action((flags: AddFlags) => addEntry(workspace(true), { ...flags, ...globals() }))
  changelog
    .command('fix')
    .description("rewrite it as the base's entries and then this branch's; resolves and stages a conflict")
    .option('--pr-link <url>', "put this link in place of the new entries' placeholders", link)
    .option('--restore', 'put back old entries that were edited or removed, and keep the edited ones as new')
    .addOption(flagFor('baseRef'))
    .option(...changelogFile)
    .addHelpText('after', examples('changelog fix', 'changelog fix --pr-link https://github.com/OWNER/REPO/pull/12'))
    .action((flags: FixFlags) => fixChangelog(workspace(true), { ...flags, ...globals() }))
  return program
}
