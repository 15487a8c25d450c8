// The flags of `full-sweep` and `test-config`, for the command line and for the `generate` input.

import { Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import { parseArgsStringToArgv } from 'string-argv'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { SCENARIO_TYPES, type ScenarioType } from '../keys/rows.js'

/** Each field is the flag of the same name. The help texts below say what they do. */
export interface GeneratorOptions {
  /** Set for `test-config` only. */
  configKeys?: string[]
  conc?: number[]
  configFiles?: string[]
  runnerConfig?: string
  scenarioType?: ScenarioType[]
  seqLens?: string[]
  runnerNodeFilter?: string
  /** False with `--no-evals`. */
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

/** A whole number that is short enough to be exact in JavaScript. */
const WHOLE_NUMBER = /^\d{1,15}$/

/** Flags of InferenceX's newer generator that we do not have. They are declared only to give a helpful error. */
const UNSUPPORTED_FLAGS = ['smoke', 'exp-names', 'trim-conc']
const USE_JOBS_FROM = 'Run your own generator, and give its output to jobs-from.'

function parseWholeNumber(text: string, min: number): number {
  if (WHOLE_NUMBER.test(text) && Number(text) >= min) return Number(text)
  throw new InvalidArgumentError(`Give a whole number of ${min} or more.`)
}

const parsePositive = (text: string): number => parseWholeNumber(text, 1)
const parseStepSize = (text: string): number => parseWholeNumber(text, 2)

// Commander calls the parser of a list flag once per value, with the list so far.
const collectConcurrency = (text: string, previous: number[] = []): number[] => [...previous, parsePositive(text)]

function collectScenarioType(text: string, previous: ScenarioType[] = []): ScenarioType[] {
  const type = SCENARIO_TYPES.find((known) => known === text)
  if (!type) throw new InvalidArgumentError(`The choices are ${SCENARIO_TYPES.join(', ')}. For another, use jobs-from.`)
  return [...previous, type]
}

function addSharedFlags(command: Command): Command {
  for (const flag of UNSUPPORTED_FLAGS) {
    command.addOption(new Option(`--${flag} [values...]`).hideHelp())
    command.on(`option:${flag}`, () => command.error(`error: --${flag} is not supported here. ${USE_JOBS_FROM}`))
  }
  return command
    .option('--config-files <files...>', 'master files (default: all of the config folder)')
    .option('--runner-config <file>', 'runners file (default: runners.yaml of the config folder)')
    .option(
      '--scenario-type <types...>',
      `of ${SCENARIO_TYPES.join(', ')} (default: all but video)`,
      collectScenarioType,
    )
    .addOption(new Option('--seq-lens <lengths...>', 'only these fixed lengths').choices(['1k1k', '8k1k']))
    .option('--runner-node-filter <text>', 'repeat each job on every node of its label whose name has this text')
    .addOption(new Option('--no-evals', 'mark no job for evals').conflicts(['evalsOnly', 'allEvals']))
    .option('--evals-only', 'print only eval jobs')
    .option('--all-evals', 'print only eval jobs, one for every job that can have one')
}

/** Adds both commands to a program. The one that the user types calls `run` with its flags. */
export function addGeneratorCommands(program: Command, run: (options: GeneratorOptions) => unknown): Command[] {
  const fullSweep = program
    .command('full-sweep')
    .description('print the jobs of all keys, as JSON')
    .option('--model-prefix <prefixes...>', 'only keys that start with one of these')
    .option('--precision <precisions...>', 'only these precisions')
    .option('--framework <frameworks...>', 'only these frameworks')
    .option('--runner-type <labels...>', 'only these runner labels')
    .option('--single-node', 'only single-node keys')
    .option('--multi-node', 'only multi-node keys')
    .option('--step-size <n>', 'factor between the concurrencies of a range (default: 2)', parseStepSize)
    .option('--min-conc <n>', 'lowest concurrency', parsePositive)
    .option('--max-conc <n>', 'highest concurrency', parsePositive)
    .option('--max-tp <n>', 'drop single-node fixed rows with a higher tp', parsePositive)
    .option('--max-ep <n>', 'lower the ep of single-node fixed rows to this', parsePositive)
  const testConfig = program
    .command('test-config')
    .description('print the jobs of some keys, as JSON')
    .requiredOption('--config-keys <keys...>', 'keys, or shell-style patterns')
    .option('--conc <n...>', 'only these concurrencies', collectConcurrency)
  return [fullSweep, testConfig].map((command) =>
    addSharedFlags(command).action(async (options: GeneratorOptions) => {
      const { minConc = 0, maxConc = Infinity } = options
      if (minConc > maxConc) command.error(`error: --min-conc ${minConc} is above --max-conc ${maxConc}`)
      await run(options)
    }),
  )
}

/** Splits a command line into words as a shell would. No shell sees it. */
function splitCommandLine(line: string): string[] {
  // A backslash at the end of a line continues the command.
  const oneLine = line.replace(/\\\r?\n/g, ' ')
  // string-argv would keep the quotes of `--flag="value"`, so that becomes `--flag "value"`.
  return parseArgsStringToArgv(oneLine.replace(/(--[a-z-]+)=(?=["'])/g, '$1 '))
}

/** Parses the `generate` input, such as `test-config --config-keys my-key`. Throws a refusal if it is invalid. */
export async function parseGeneratorCommand(line: string): Promise<GeneratorOptions> {
  let parsed: GeneratorOptions | undefined
  const silent = { writeOut: (): void => {}, writeErr: (): void => {} }
  const program = new Command().exitOverride().configureOutput(silent).helpOption(false).helpCommand(false)
  addGeneratorCommands(program, (options) => {
    parsed = options
  })
  try {
    await program.parseAsync(splitCommandLine(line), { from: 'user' })
  } catch (thrown) {
    if (!(thrown instanceof CommanderError)) throw thrown
    const cause = thrown.message.replace(/^error: /, '').replaceAll('\n', ' ')
    const fix = say`Give a ${'full-sweep'} or ${'test-config'} command line, such as ${'test-config --config-keys my-key'}.`
    refuse('invalid-input', {}, say`${'generate'} cannot be read: ${cause}.`, fix)
  }
  return parsed as GeneratorOptions
}
