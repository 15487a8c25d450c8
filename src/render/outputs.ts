// The plan as data for other programs: the action's outputs, and the plan file.

import { KINDS } from '../jobs/job.js'
import { CANARY_BUCKETS, canariesOf, canaryOf } from '../matrix/canaries.js'
import { isReused, matrixJob, type NamedJob, searchSpace, searchSpaceJob, toRun } from '../matrix/listing.js'
import type { Outcome } from '../sweep/outcome.js'
import { carried, type Fields, isMap, memoize, sum } from '../values.js'

/** The jobs that may start now. A held pull request has none, so a workflow that forgets its `if` spends nothing. */
function listStartableJobs({ gate, shard }: Outcome): NamedJob[] {
  return gate.state === 'open' ? shard : []
}

/** The `matrix` output, ready for a workflow's `strategy.matrix`. */
export function matrixOf(outcome: Outcome): Fields {
  return { include: listStartableJobs(outcome).map(matrixJob) }
}

/** What `search-space-config` holds besides the jobs. */
function getSearchSpaceExtras({ metadata, frame }: Outcome): Fields {
  return { changelog_metadata: metadata, ...frame }
}

/** The `search-space-config` output: the jobs in the lists and buckets that InferenceX's workflow reads. */
export function searchSpaceOf(outcome: Outcome): Fields {
  return searchSpace(listStartableJobs(outcome), getSearchSpaceExtras(outcome))
}

/** InferenceX's workflow reads both buckets that a canary can come from, so they are there even if they are empty. */
function buildRemainingSearchSpace(jobs: NamedJob[], outcome: Outcome): Fields {
  const extras = getSearchSpaceExtras(outcome)
  const emptyBuckets = Object.fromEntries(CANARY_BUCKETS.map((bucket) => [bucket, []]))
  const givenBuckets = isMap(extras.single_node) ? extras.single_node : {}
  return searchSpace(jobs, { ...extras, single_node: { ...emptyBuckets, ...givenBuckets } })
}

/** The outputs for InferenceX's own workflow, which tries one job, the canary, before it starts the rest. */
function buildSearchSpaceOutputs(outcome: Outcome): Fields {
  const jobs = listStartableJobs(outcome)
  const allJobs = searchSpaceOf(outcome)
  // The canary is picked from the whole plan, so that only one shard has it.
  const canary = outcome.gate.canary ? canaryOf(toRun(outcome.jobs)) : undefined
  const otherJobs = jobs.filter((job) => job !== canary)
  const usesCanary = outcome.gate.canary && jobs.length > 0
  return {
    'search-space-config': allJobs,
    'canary-config': jobs.filter((job) => job === canary).map(searchSpaceJob),
    'remaining-search-space-config': usesCanary ? buildRemainingSearchSpace(otherJobs, outcome) : allJobs,
  }
}

/** The outputs with a list for each kind of job. Here each key has a canary of its own. */
function buildByKindOutputs(outcome: Outcome, toMatrixJob: typeof matrixJob): Fields {
  const jobs = listStartableJobs(outcome)
  const canaries = outcome.gate.canary ? canariesOf(toRun(outcome.jobs)) : new Set<NamedJob>()
  const groupByKind = (chosen: NamedJob[]): Fields =>
    Object.fromEntries(KINDS.map((kind) => [kind, chosen.filter((job) => job.kind === kind).map(toMatrixJob)]))
  return {
    'jobs-by-kind': groupByKind(jobs),
    'canary-by-kind': groupByKind(jobs.filter((job) => canaries.has(job))),
    'remaining-by-kind': groupByKind(jobs.filter((job) => !canaries.has(job))),
  }
}

/** The outputs that name the earlier runs whose results are reused. A held pull request reuses nothing yet. */
function buildReuseOutputs({ gate, reuse, jobs }: Outcome): Fields {
  const runs = gate.state === 'open' && reuse ? reuse.runs : []
  const runWithAllJobs = runs.find((run) => run['job-count'] === jobs.length)
  return {
    'reused-count': sum(runs.map((run) => run['job-count'])),
    'reused-runs': runs,
    'source-run-id': runWithAllJobs?.['run-id'] ?? '',
  }
}

/** Every output of the action but `plan-file` and `ticket`, by its name in `action.yml`. */
export function outputsOf(outcome: Outcome): Record<string, unknown> {
  const jobs = listStartableJobs(outcome)
  // Each job appears in three outputs, so it is converted only once.
  const toMatrixJob = memoize(matrixJob)
  const shardCount = outcome.gate.state === 'open' ? outcome.shardCount : 0
  return {
    matrix: { include: jobs.map(toMatrixJob) },
    'has-jobs': jobs.length > 0,
    'job-count': jobs.length,
    reason: outcome.reason,
    'config-keys': outcome.keys,
    changes: outcome.changes,
    'base-sha': outcome.refs.baseSha,
    'head-sha': outcome.refs.headSha,
    ...buildSearchSpaceOutputs(outcome),
    ...buildByKindOutputs(outcome, toMatrixJob),
    shards: Array.from({ length: shardCount }, (_, index) => index + 1),
    'fail-fast': outcome.gate.failFast,
    ...buildReuseOutputs(outcome),
  }
}

function toPlanFileJob(job: NamedJob): Fields {
  return isReused(job) ? { ...matrixJob(job), 'reused-from': job.reusedFrom } : { ...matrixJob(job) }
}

/**
 * The plan file: the whole plan, including jobs that are held or reused.
 * Users store these files, so fields may be added, but any other change needs a new `version`.
 */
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
    jobs: outcome.jobs.map(toPlanFileJob),
    // The fields that are left out are internal, and no part of the file's format.
    findings: outcome.findings.map((finding) => carried(finding, 'stack', 'group', 'fixWithJobsFrom')),
  }
}
