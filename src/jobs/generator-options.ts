// The flags of `full-sweep` and `test-config`, for the command line and for the `generate` input.

import { Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import { parseArgsStringToArgv } from 'string-argv'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { SCENARIO_TYPES, type ScenarioType } from '../keys/rows.js'

export interface GeneratorOptions {
  /** Set for `test-config` only. */
  configKeys?: string[]
  conc?: number[]
  configFiles?: string[]
  runnerConfig?: string
  scenarioType?: ScenarioType[]
  seqLens?: string[]
  runnerNodeFilter?: string
  evals: boolean
  evalsOnly?: boolean
  allEvals?: boolean
  modelPrefix?: string[]
  precision?: string[]
  framework?: string[]
  runnerType?: string[]
  singleNode?: boolean
  multiNode?: boolean
  stepSize?: number
  minConc?: number
  maxConc?: number
  maxTp?: number
  maxEp?: number
}

const atLeast =
  (least: number) =>
  (text: string): number => {
    if (/^\d{1,15}$/.test(text) && Number(text) >= least) return Number(text)
    throw new InvalidArgumentError(`Give a whole number of ${least} or more.`)
  }

const USE_JOBS_FROM = 'Run your own generator, and give its output to jobs-from.'

function scenarioType(text: string, known: ScenarioType[] = []): ScenarioType[] {
  const type = SCENARIO_TYPES.find((one) => one === text)
  if (!type) throw new InvalidArgumentError(`The choices are ${SCENARIO_TYPES.join(', ')}. For another, use jobs-from.`)
  return [...known, type]
}

function withSharedFlags(command: Command): Command {
  for (const flag of ['smoke', 'exp-names', 'trim-conc']) {
    command.addOption(new Option(`--${flag} [values...]`).hideHelp())
    command.on(`option:${flag}`, () => command.error(`error: --${flag} is not supported here. ${USE_JOBS_FROM}`))
  }
  return command
    .option('--config-files <files...>', 'master files (default: all of the config folder)')
    .option('--runner-config <file>', 'runners file (default: runners.yaml of the config folder)')
    .option('--scenario-type <types...>', `of ${SCENARIO_TYPES.join(', ')} (default: all but video)`, scenarioType)
    .addOption(new Option('--seq-lens <lengths...>', 'only these fixed lengths').choices(['1k1k', '8k1k']))
    .option('--runner-node-filter <text>', 'repeat each job on every node of its label whose name has this text')
    .addOption(new Option('--no-evals', 'mark no job for evals').conflicts(['evalsOnly', 'allEvals']))
    .option('--evals-only', 'print only eval jobs')
    .option('--all-evals', 'print only eval jobs, one for every job that can have one')
}

/** Adds both commands to a program. */
export function addGenerators(program: Command, run: (options: GeneratorOptions) => unknown): Command[] {
  const fullSweep = program
    .command('full-sweep')
    .description('print the jobs of all keys, as JSON')
    .option('--model-prefix <prefixes...>', 'only keys that start with one of these')
    .option('--precision <precisions...>', 'only these precisions')
    .option('--framework <frameworks...>', 'only these frameworks')
    .option('--runner-type <labels...>', 'only these runner labels')
    .option('--single-node', 'only single-node keys')
    .option('--multi-node', 'only multi-node keys')
    .option('--step-size <n>', 'factor between the concurrencies of a range (default: 2)', atLeast(2))
    .option('--min-conc <n>', 'lowest concurrency', atLeast(1))
    .option('--max-conc <n>', 'highest concurrency', atLeast(1))
    .option('--max-tp <n>', 'drop single-node fixed rows with a higher tp', atLeast(1))
    .option('--max-ep <n>', 'lower the ep of single-node fixed rows to this', atLeast(1))
  const testConfig = program
    .command('test-config')
    .description('print the jobs of some keys, as JSON')
    .requiredOption('--config-keys <keys...>', 'keys, or shell-style patterns')
    .option('--conc <n...>', 'only these concurrencies', (text, known: number[] = []) => [...known, atLeast(1)(text)])
  return [fullSweep, testConfig].map((command) =>
    withSharedFlags(command).action(async (options: GeneratorOptions) => {
      const { minConc = 0, maxConc = Infinity } = options
      if (minConc > maxConc) command.error(`error: --min-conc ${minConc} is above --max-conc ${maxConc}`)
      await run(options)
    }),
  )
}

/** Reads a command line as a shell would split it. No shell sees it. */
export async function parseGenerator(line: string): Promise<GeneratorOptions> {
  let parsed: GeneratorOptions | undefined
  const silent = { writeOut: (): void => {}, writeErr: (): void => {} }
  const program = new Command().exitOverride().configureOutput(silent).helpOption(false).helpCommand(false)
  addGenerators(program, (options) => {
    parsed = options
  })
  try {
    // string-argv keeps the quotes of --flag="value".
    const words = parseArgsStringToArgv(line.replace(/\\\r?\n/g, ' ').replace(/(--[a-z-]+)=(?=["'])/g, '$1 '))
    await program.parseAsync(words, { from: 'user' })
  } catch (thrown) {
    if (!(thrown instanceof CommanderError)) throw thrown
    const cause = thrown.message.replace(/^error: /, '').replaceAll('\n', ' ')
    const fix = say`Give a ${'full-sweep'} or ${'test-config'} command line, such as ${'test-config --config-keys my-key'}.`
    refuse('invalid-input', {}, say`${'generate'} cannot be read: ${cause}.`, fix)
  }
  return parsed as GeneratorOptions
}
