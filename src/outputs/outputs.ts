import { KINDS } from '../jobs/job.js'
import type { Outcome } from '../sweep.js'
import type { Fields } from '../values.js'
import { CANARY_LISTS, canaryOf, matrixJob, type NamedJob, searchSpace, searchSpaceJob } from './listing.js'

/** The jobs that may start. A held pull request has none, so a workflow that forgets its `if` spends nothing. */
const released = ({ gate, shard }: Outcome): NamedJob[] => (gate.state === 'open' ? shard : [])

export const matrixOf = (outcome: Outcome): Fields => ({ include: released(outcome).map(matrixJob) })

export const searchSpaceOf = (outcome: Outcome): Fields => searchSpace(released(outcome), outcome.metadata)

/** Every output but `plan-file`. */
export function outputsOf(outcome: Outcome): Record<string, unknown> {
  const { gate, metadata } = outcome
  const jobs = released(outcome)
  const include = jobs.map(matrixJob)
  const canary = gate.canary ? canaryOf(outcome.jobs) : undefined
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
    'remaining-search-space-config': gate.canary && jobs.length > 0 ? searchSpace(rest, metadata, CANARY_LISTS) : whole,
    'jobs-by-kind': Object.fromEntries(KINDS.map((kind) => [kind, include.filter((job) => job.kind === kind)])),
    shards: gate.state === 'open' ? Array.from({ length: outcome.shardCount }, (_, index) => index + 1) : [],
    'fail-fast': gate.failFast,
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
    jobs: outcome.jobs.map(matrixJob),
    findings: outcome.findings,
  }
}
