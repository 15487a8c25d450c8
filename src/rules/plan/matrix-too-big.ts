import { say } from '../../findings/text.js'
import { MAX_MATRIX_JOBS, MAX_OUTPUT_CHARS } from '../../limits.js'
import { matrixJob } from '../../matrix/listing.js'
import { report, warning } from '../rule.js'

/** Jobs are never dropped to fit. */
export const matrixTooBig = warning({
  name: 'matrix-too-big',
  about: "A plan is past GitHub's limits for one matrix.",
  *check({ outputs }) {
    if (!outputs || outputs.isSharded) return
    const { jobs, shardCount } = outputs
    const chars = jobs.length > MAX_MATRIX_JOBS ? 0 : JSON.stringify({ include: jobs.map(matrixJob) }).length
    if (jobs.length <= MAX_MATRIX_JOBS && chars <= MAX_OUTPUT_CHARS) return
    const message = chars
      ? say`${'matrix'} has ${chars} characters, and GitHub passes on about ${MAX_OUTPUT_CHARS}.`
      : say`${'matrix'} has ${jobs.length} jobs, and GitHub runs at most ${MAX_MATRIX_JOBS} from one matrix.`
    const split = shardCount > MAX_MATRIX_JOBS ? ', more than one matrix holds: select fewer keys' : ''
    yield report({}, message, `${say`Run the plan through ${'shards'}, of which it has ${shardCount}`}${split}.`)
  },
})
