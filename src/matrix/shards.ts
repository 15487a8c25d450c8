// Splits a plan into shards: consecutive groups of jobs, each small enough for GitHub's limits on a matrix and on a
// job's outputs. A workflow runs a big plan by calling the action once more for each shard.

import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { omitQueueFields } from '../jobs/job.js'
import { MAX_MATRIX_JOBS, MAX_OUTPUT_CHARS } from '../limits.js'
import { getMatrixOnlyFields, type NamedJob } from './listing.js'

/** GitHub limits all outputs together, and each job appears in this many of ours. */
const OUTPUTS_PER_JOB = 5
/** In this many of those, the job also has the fields that `matrix` adds. */
const MATRIX_OUTPUTS_PER_JOB = 3
/** Queue fields differ from run to run, and shards must not. So count the most that they can take. */
const MAX_QUEUE_FIELD_CHARS = 110
/** Likewise for the id and title that a job has when reuse is on. */
const MAX_REUSE_FIELD_CHARS = 140
/** Room for the short outputs, and for the brackets and list names of the long ones. */
const RESERVED_CHARS = 10_000
/** The room for jobs however long the other outputs are, so that a plan never falls apart into tiny shards. */
const MIN_SHARD_CHARS = 100_000

/** The most characters that a job adds to all outputs together. */
function estimateOutputChars(job: NamedJob): number {
  const reuseChars = job.id ? MAX_REUSE_FIELD_CHARS : 0
  const jobChars = JSON.stringify(omitQueueFields(job)).length + MAX_QUEUE_FIELD_CHARS + reuseChars
  const matrixChars = JSON.stringify(getMatrixOnlyFields(job)).length
  return OUTPUTS_PER_JOB * jobChars + MATRIX_OUTPUTS_PER_JOB * matrixChars
}

/** Splits jobs into shards, in order. `repeatedChars` is the size of the other outputs, which every shard repeats. */
export function packIntoShards(jobs: NamedJob[], repeatedChars: number): NamedJob[][] {
  const availableChars = Math.max(MIN_SHARD_CHARS, MAX_OUTPUT_CHARS - RESERVED_CHARS - repeatedChars)
  const shards: NamedJob[][] = []
  let usedChars = 0
  for (const job of jobs) {
    const shard = shards.at(-1)
    const jobChars = estimateOutputChars(job)
    if (shard && shard.length < MAX_MATRIX_JOBS && usedChars + jobChars <= availableChars) {
      shard.push(job)
      usedChars += jobChars
    } else {
      shards.push([job])
      usedChars = jobChars
    }
  }
  return shards
}

/** The jobs of one shard, counting from 1. A plan with no jobs has no shards, but may still be asked for the first. */
export function pickShard(shards: NamedJob[][], shardNumber: number): NamedJob[] {
  if (shards.length === 0 && shardNumber === 1) return []
  const shard = shards[shardNumber - 1]
  if (shard) return shard
  const reason = shards.length > 0 ? say`the last shard is ${shards.length}.` : 'the plan has no jobs.'
  const fix = say`Pass a number from ${'shards'}, with the planning call's ${'ticket'}.`
  refuse('invalid-input', {}, say`${'shard'} is ${shardNumber}, and ` + reason, fix)
}
