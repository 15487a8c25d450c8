// Catches a plan with more jobs, or more text, than GitHub takes for one matrix. The workflow would fail to start any.
// Jobs are never dropped to make a plan fit: the way out is to run it in shards, which are matrices of a legal size.

import { say } from '../../findings/text.js'
import { MAX_MATRIX_JOBS, MAX_OUTPUT_CHARS } from '../../limits.js'
import { type NamedJob, toMatrixJob } from '../../matrix/listing.js'
import { anyWorkflowMatches } from '../../project/workflows.js'
import { report, warning } from '../rule.js'

const READS_SHARDS = /\.outputs\.shards(?![\w-])/

function describeExceededLimit(jobs: NamedJob[]): string | undefined {
  if (jobs.length > MAX_MATRIX_JOBS) {
    return say`${'matrix'} has ${jobs.length} jobs, and GitHub runs at most ${MAX_MATRIX_JOBS} from one matrix.`
  }
  const characters = JSON.stringify({ include: jobs.map(toMatrixJob) }).length
  if (characters > MAX_OUTPUT_CHARS) {
    return say`${'matrix'} has ${characters} characters, and GitHub passes on about ${MAX_OUTPUT_CHARS}.`
  }
  return undefined
}

export const matrixTooBig = warning({
  name: 'matrix-too-big',
  about: "A plan is past GitHub's limits for one matrix.",
  except: 'a repository with a workflow that reads `shards`, unless there are too many of those too',
  async *check({ outputs, catalogue }) {
    if (!outputs || outputs.isSharded) return
    const message = describeExceededLimit(outputs.jobs)
    if (!message) return
    const useShards = say`Run the plan through ${'shards'}, of which it has ${outputs.shardCount}`
    // The list of shards is itself a matrix, with the same limit.
    const hasTooManyShards = outputs.shardCount > MAX_MATRIX_JOBS
    if (!hasTooManyShards && (await anyWorkflowMatches(READS_SHARDS, catalogue.revision))) return
    const fix = hasTooManyShards ? `${useShards}, more than one matrix holds: select fewer keys.` : `${useShards}.`
    yield report({}, message, fix)
  },
})
