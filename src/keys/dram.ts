// An agentic job can offload its KV cache to the host's DRAM. This file computes how much DRAM it may use.

import { Refusal, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Runners } from '../project/runners.js'
import type { Config, Row } from './model.js'
import { countWorkerGpus } from './recipe.js'

/** 3 TB, the most that a result may claim. */
const MAX_DRAM_MIB = 2_861_022
const BYTES_PER_MIB = 2n ** 20n
const BYTES_PER_GB = 10n ** 9n
/** How many decimals of `dram-utilization` count. */
const DECIMALS = 15

interface NodeSize {
  dramMib: number
  gpus: number
}

function requireNodeSize(config: Config, row: Row, runners: Runners): NodeSize {
  const { runner } = config.fields
  const { facts, findings } = runners.hardware(runner)
  if (findings.length > 0) throw new Refusal(findings)
  const { 'available-cpu-dram-mib': dramMib, 'gpus-per-node': gpus } = facts
  if (!dramMib || !gpus) {
    const fix = say`Give its ${['available-cpu-dram-mib', 'gpus-per-node']} under ${config.layout.hardwareSection} in ${runners.file}.`
    refuse('hardware-facts', row.at(), say`DRAM offload needs the hardware facts of ${runner}.`, fix)
  }
  return { dramMib, gpus }
}

/** Uses integers throughout: a float could land just under a whole GB, and so change the fingerprint. */
function computeShareInGigabytes(node: NodeSize, gpus: number, utilization: number): number {
  const nodeBytes = BigInt(Math.min(node.dramMib, MAX_DRAM_MIB)) * BYTES_PER_MIB
  const scaledUtilization = BigInt(utilization.toFixed(DECIMALS).replace('.', ''))
  const scale = 10n ** BigInt(DECIMALS)
  const gpusOnNode = BigInt(Math.min(gpus, node.gpus))
  return Number((nodeBytes * scaledUtilization * gpusOnNode) / (BigInt(node.gpus) * scale * BYTES_PER_GB))
}

/**
 * The DRAM that a single-node job, or one worker in `role`, may offload to, in whole GB: `dram-utilization` of the
 * node's DRAM, times its share of the node's GPUs. It is 0 without offloading, and unknown without `dram-utilization`.
 */
export function computeOffloadGigabytes(
  config: Config,
  row: Row,
  runners: Runners,
  role: 'prefill' | 'decode',
): number | undefined {
  if (row.fields['kv-offloading'] !== 'dram') return 0
  if (row.dramUtilization === undefined) return undefined
  const node = requireNodeSize(config, row, runners)
  const worker = row.fields[role]
  const gpus = countWorkerGpus(worker ?? row.fields, config)
  const fitsNodes = worker ? node.gpus % gpus === 0 || gpus % node.gpus === 0 : gpus <= node.gpus
  if (!fitsNodes) {
    const message = say`${gpus} GPUs do not fit the ${node.gpus}-GPU nodes of ${config.fields.runner}.`
    const fix = worker
      ? `A ${role} replica must divide a node, or be whole nodes.`
      : 'Use fewer GPUs, or another runner.'
    refuse('hardware-facts', row.at(), message, fix)
  }
  return computeShareInGigabytes(node, gpus, row.dramUtilization)
}
