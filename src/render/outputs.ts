import { KINDS } from '../jobs/job.js'
import { CANARY_BUCKETS, canariesOf, canaryOf } from '../matrix/canaries.js'
import { isReused, matrixJob, type NamedJob, searchSpace, searchSpaceJob, toRun } from '../matrix/listing.js'
import type { Outcome } from '../sweep/sweep.js'
import { carried, type Fields, isMap, memoize, sum } from '../values.js'

/** The jobs that may start. A held pull request has none, so a workflow that forgets its `if` spends nothing. */
const released = ({ gate, shard }: Outcome): NamedJob[] => (gate.state === 'open' ? shard : [])

export const matrixOf = (outcome: Outcome): Fields => ({ include: released(outcome).map(matrixJob) })

const frameOf = ({ metadata, frame }: Outcome): Fields => ({ changelog_metadata: metadata, ...frame })

export const searchSpaceOf = (outcome: Outcome): Fields => searchSpace(released(outcome), frameOf(outcome))

/** InferenceX's workflow reads both canary buckets, whether or not they have jobs. */
function remainingSpace(jobs: NamedJob[], frame: Fields): Fields {
  const buckets = Object.fromEntries(CANARY_BUCKETS.map((bucket) => [bucket, []]))
  return searchSpace(jobs, {
    ...frame,
    single_node: { ...buckets, ...(isMap(frame.single_node) && frame.single_node) },
  })
}

/** Every output but `plan-file` and `ticket`. */
export function outputsOf(outcome: Outcome): Record<string, unknown> {
  const { gate } = outcome
  const jobs = released(outcome)
  const inMatrix = memoize(matrixJob)
  const include = jobs.map(inMatrix)
  const byKind = (some: NamedJob[]): Fields =>
    Object.fromEntries(KINDS.map((kind) => [kind, some.filter((job) => job.kind === kind).map(inMatrix)]))
  const [canary, canaries] = gate.canary ? [canaryOf(toRun(outcome.jobs)), canariesOf(toRun(outcome.jobs))] : []
  const runs = (gate.state === 'open' && outcome.reuse?.runs) || []
  const whole = searchSpaceOf(outcome)
  const rest = jobs.filter((job) => job !== canary)
  return {
    matrix: { include },
    'has-jobs': jobs.length > 0,
    'job-count': jobs.length,
    reason: outcome.reason,
    'config-keys': outcome.keys,
    changes: outcome.changes,
    'base-sha': outcome.refs.baseSha,
    'head-sha': outcome.refs.headSha,
    'search-space-config': whole,
    'canary-config': jobs.filter((job) => job === canary).map(searchSpaceJob),
    'remaining-search-space-config': gate.canary && jobs.length > 0 ? remainingSpace(rest, frameOf(outcome)) : whole,
    'jobs-by-kind': byKind(jobs),
    'canary-by-kind': byKind(jobs.filter((job) => canaries?.has(job))),
    'remaining-by-kind': byKind(jobs.filter((job) => !canaries?.has(job))),
    shards: gate.state === 'open' ? Array.from({ length: outcome.shardCount }, (_, index) => index + 1) : [],
    'fail-fast': gate.failFast,
    'reused-count': sum(runs.map((run) => run['job-count'])),
    'reused-runs': runs,
    'source-run-id': runs.find((run) => run['job-count'] === outcome.jobs.length)?.['run-id'] ?? '',
  }
}

/** The whole plan, held or not. Users store it: fields may be added, and any other change needs a new `version`. */
export function planFileOf(outcome: Outcome): Fields {
  return {
    version: 1,
    gate: outcome.gate.state,
    reason: outcome.reason,
    'base-sha': outcome.refs.baseSha,
    'head-sha': outcome.refs.headSha,
    'config-keys': outcome.keys,
    changes: outcome.changes,
    entries: outcome.metadata.entries,
    jobs: outcome.jobs.map((job) => ({ ...matrixJob(job), ...(isReused(job) && { 'reused-from': job.reusedFrom }) })),
    findings: outcome.findings.map((one) => carried(one, 'stack', 'group', 'fixWithJobsFrom')),
  }
}
