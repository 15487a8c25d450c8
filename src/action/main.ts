// The action's entry point: reads the inputs, runs the command that they name, and hands its result to the runner.

import { OPEN_GATE } from '../event/gate.js'
import { applyLevels, asFindings } from '../findings/finding.js'
import { MAX_COMMENT_SIZE } from '../limits.js'
import { emptyOutcome, NO_REFS } from '../sweep/outcome.js'
import { checkCommand } from './check.js'
import { type Command, type CommandResult, resultFromOutcome } from './command.js'
import { readContext } from './context.js'
import { envCommand } from './env.js'
import { gatherCommand } from './gather.js'
import { type Inputs, readInputs } from './inputs.js'
import { planCommand } from './plan.js'
import { annotate, writeOutputs, writeSummary } from './runner.js'
import { shardCommand } from './shard.js'
import { visualizerCommand } from './visualizer.js'

const COMMANDS: Record<Exclude<Inputs['command'], 'env'>, Command> = {
  plan: (context) => (context.inputs.shard === undefined ? planCommand(context) : shardCommand(context)),
  visualizer: visualizerCommand,
  gather: gatherCommand,
  check: checkCommand,
}

/** The job summary has `MAX_COMMENT_SIZE` bytes left for such a text, and a character takes up to four. */
const MAX_UNPOSTED_CHARS = MAX_COMMENT_SIZE / 4

async function reportResult(result: CommandResult): Promise<void> {
  writeOutputs(result)
  annotate(result.findings)
  if (result.summary) await writeSummary(result.summary)
  if (!result.postComments) return
  const { warnings, unposted } = await result.postComments()
  annotate(applyLevels(warnings, {}))
  if (unposted) await writeSummary(unposted.slice(0, MAX_UNPOSTED_CHARS))
}

async function run(): Promise<void> {
  const inputs = readInputs()
  // Reading a context can take a request, which `env` must do without.
  if (inputs.command === 'env') return reportResult(envCommand(inputs))
  const command = COMMANDS[inputs.command]
  await reportResult(await command(await readContext(inputs)))
}

// A failure still sets every output, as an empty plan. If even that fails, only an annotation is left.
run()
  .catch((thrown) => reportResult(resultFromOutcome(emptyOutcome(OPEN_GATE, NO_REFS, asFindings(thrown)))))
  .catch((thrown) => annotate(asFindings(thrown)))
