import { Refusal, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Runners } from '../project/runners.js'
import type { Config, Row } from './model.js'
import { workerGpus } from './recipe.js'

/** 3 TB, the most that a result may claim. */
const MAX_DRAM_MIB = 2_861_022
const DECIMALS = 15

/** The share of a node's DRAM that a job, or one of its workers, may offload to, in whole GB. */
export function offloadGigabytes(
  config: Config,
  row: Row,
  runners: Runners,
  side: 'prefill' | 'decode',
): number | undefined {
  if (row.fields['kv-offloading'] !== 'dram') return 0
  if (row.dramUtilization === undefined) return undefined
  const { runner } = config.fields
  const { facts, findings } = runners.hardware(runner)
  if (findings.length > 0) throw new Refusal(findings)
  const { 'available-cpu-dram-mib': mib, 'gpus-per-node': perNode } = facts
  if (!mib || !perNode) {
    const fix = say`Give its ${['available-cpu-dram-mib', 'gpus-per-node']} under ${config.layout.hardwareSection} in ${runners.file}.`
    refuse('hardware-facts', row.at(), say`DRAM offload needs the hardware facts of ${runner}.`, fix)
  }
  const worker = row.fields[side]
  const gpus = workerGpus(worker ?? row.fields, config)
  if (worker ? perNode % gpus !== 0 && gpus % perNode !== 0 : gpus > perNode) {
    const fix = worker
      ? `A ${side} replica must divide a node, or be whole nodes.`
      : 'Use fewer GPUs, or another runner.'
    refuse('hardware-facts', row.at(), say`${gpus} GPUs do not fit the ${perNode}-GPU nodes of ${runner}.`, fix)
  }
  // Whole numbers throughout: a float could land just under a whole GB, and change the fingerprint.
  const share = BigInt(row.dramUtilization.toFixed(DECIMALS).replace('.', ''))
  const bytes = BigInt(Math.min(mib, MAX_DRAM_MIB)) * 2n ** 20n
  return Number((bytes * share * BigInt(Math.min(gpus, perNode))) / (BigInt(perNode) * 10n ** BigInt(9 + DECIMALS)))
}
