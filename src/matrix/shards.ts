import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { stableFields } from '../jobs/job.js'
import { MAX_MATRIX_JOBS, MAX_OUTPUT_CHARS } from '../limits.js'
import { matrixFields, type NamedJob } from './listing.js'

/** GitHub's limit is on all outputs of a job together, and five of ours hold each job, three with a name. */
const COPIES = 5
const NAMED_COPIES = 3
/** Queue fields differ from run to run, and shards must not, so each job is given the most that they can take. */
const QUEUE_CHARS = 110
const ID_CHARS = 140
/** For the short outputs, and the brackets and list names of the long ones. */
const SPARE_CHARS = 10_000
const LEAST_ROOM = 100_000

const sizeOf = (job: NamedJob): number =>
  COPIES * (JSON.stringify(stableFields(job)).length + QUEUE_CHARS + (job.id ? ID_CHARS : 0)) +
  NAMED_COPIES * JSON.stringify(matrixFields(job)).length

/** Cuts the plan, in order, into runs that fit beside `otherChars` of output that every shard repeats. */
export function shardsOf(jobs: NamedJob[], otherChars: number): NamedJob[][] {
  const room = Math.max(LEAST_ROOM, MAX_OUTPUT_CHARS - SPARE_CHARS - otherChars)
  const shards: NamedJob[][] = []
  let used = 0
  for (const job of jobs) {
    const [last, size] = [shards.at(-1), sizeOf(job)]
    if (last && last.length < MAX_MATRIX_JOBS && used + size <= room) {
      last.push(job)
      used += size
    } else {
      shards.push([job])
      used = size
    }
  }
  return shards
}

export function pickShard(shards: NamedJob[][], number: number): NamedJob[] {
  const shard = shards.length === 0 && number === 1 ? [] : shards[number - 1]
  const fix = say`Pass a number from ${'shards'}, with the planning call's ${'ticket'}.`
  return (
    shard ??
    refuse(
      'invalid-input',
      {},
      say`${'shard'} is ${number}, and ` +
        (shards.length > 0 ? say`the last shard is ${shards.length}.` : 'the plan has no jobs.'),
      fix,
    )
  )
}
