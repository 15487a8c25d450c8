import { OPEN } from '../event/gate.js'
import { applyLevels, asFindings } from '../findings/finding.js'
import { MAX_COMMENT_SIZE } from '../limits.js'
import { emptyOutcome, NO_REFS } from '../sweep/sweep.js'
import { type Command, type Result, resultOf } from './command.js'
import { readContext } from './context.js'
import { type Inputs, readInputs } from './inputs.js'
import { planCommand } from './plan.js'
import { annotate, writeOutputs, writeSummary } from './runner.js'
import { shardCommand } from './shard.js'
import { visualizerCommand } from './visualizer.js'

const COMMANDS: Record<Inputs['command'], Command> = {
  plan: (context) => (context.inputs.shard === undefined ? planCommand : shardCommand)(context),
  visualizer: visualizerCommand,
}

async function handOver(result: Result): Promise<void> {
  writeOutputs(result)
  annotate(result.findings)
  await writeSummary(result.summary)
  const { warnings = [], unposted } = (await result.comment?.()) ?? {}
  annotate(applyLevels(warnings, {}))
  if (unposted) await writeSummary(unposted.slice(0, MAX_COMMENT_SIZE / 4))
}

async function run(): Promise<void> {
  const context = await readContext(readInputs())
  await handOver(await COMMANDS[context.inputs.command](context))
}

run()
  .catch((thrown) => handOver(resultOf(emptyOutcome(OPEN, NO_REFS, asFindings(thrown)))))
  .catch((thrown) => annotate(asFindings(thrown)))
