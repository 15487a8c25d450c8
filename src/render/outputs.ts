// The plan as data for other programs: the action's outputs, and the plan file.

import { describeRelatedPlaces, type Finding } from '../findings/finding.js'
import { JOB_KINDS } from '../jobs/job.js'
import { CANARY_BUCKETS, pickKeyCanaries, pickPlanCanary } from '../matrix/canaries.js'
import {
  buildSearchSpace,
  isReused,
  listJobsToRun,
  type NamedJob,
  toMatrixJob,
  toSearchSpaceJob,
} from '../matrix/listing.js'
import { splitIntoGatherParts } from '../reuse/gather.js'
import type { Outcome } from '../sweep/outcome.js'
import { type Fields, isMap, memoize, omitNulls, sum } from '../values.js'

/** The jobs that may start now. A held pull request has none, so a workflow that forgets its `if` spends nothing. */
function listStartableJobs({ gate, shard }: Outcome): NamedJob[] {
  return gate.state === 'open' ? shard : []
}

/** The `matrix` output, ready for a workflow's `strategy.matrix`. */
export function buildMatrixOutput(outcome: Outcome): Fields {
  return { include: listStartableJobs(outcome).map(toMatrixJob) }
}

/** What `search-space-config` holds besides the jobs. */
function getSearchSpaceExtras({ metadata, searchSpaceExtras }: Outcome): Fields {
  return { changelog_metadata: metadata, ...searchSpaceExtras }
}

/** The `search-space-config` output: the jobs in the lists and buckets that InferenceX's workflow reads. */
export function buildSearchSpaceOutput(outcome: Outcome): Fields {
  return buildSearchSpace(listStartableJobs(outcome), getSearchSpaceExtras(outcome))
}

/** InferenceX's workflow reads both buckets that a canary can come from, so they are there even if they are empty. */
function buildRemainingSearchSpace(jobs: NamedJob[], outcome: Outcome): Fields {
  const extras = getSearchSpaceExtras(outcome)
  const emptyBuckets = Object.fromEntries(CANARY_BUCKETS.map((bucket) => [bucket, []]))
  const givenBuckets = isMap(extras.single_node) ? extras.single_node : {}
  return buildSearchSpace(jobs, { ...extras, single_node: { ...emptyBuckets, ...givenBuckets } })
}

/** The outputs for InferenceX's own workflow, which tries one job, the canary, before it starts the rest. */
function buildSearchSpaceOutputs(outcome: Outcome): Fields {
  const jobs = listStartableJobs(outcome)
  const allJobs = buildSearchSpaceOutput(outcome)
  // The canary is picked from the whole plan, so that only one shard has it.
  const canary = outcome.gate.canary ? pickPlanCanary(listJobsToRun(outcome.jobs)) : undefined
  const otherJobs = jobs.filter((job) => job !== canary)
  const usesCanary = outcome.gate.canary && jobs.length > 0
  return {
    'search-space-config': allJobs,
    'canary-config': jobs.filter((job) => job === canary).map(toSearchSpaceJob),
    'remaining-search-space-config': usesCanary ? buildRemainingSearchSpace(otherJobs, outcome) : allJobs,
  }
}

/** The outputs with a list for each kind of job. Here each key has a canary of its own. */
function buildByKindOutputs(outcome: Outcome, convertJob: typeof toMatrixJob): Fields {
  const jobs = listStartableJobs(outcome)
  const canaries = outcome.gate.canary ? pickKeyCanaries(listJobsToRun(outcome.jobs)) : new Set<NamedJob>()
  const groupByKind = (chosen: NamedJob[]): Fields =>
    Object.fromEntries(JOB_KINDS.map((kind) => [kind, chosen.filter((job) => job.kind === kind).map(convertJob)]))
  return {
    'jobs-by-kind': groupByKind(jobs),
    'canary-by-kind': groupByKind(jobs.filter((job) => canaries.has(job))),
    'remaining-by-kind': groupByKind(jobs.filter((job) => !canaries.has(job))),
  }
}

/** The outputs that name the earlier runs whose results are reused. A held pull request reuses nothing yet. */
function buildReuseOutputs({ gate, reuse, jobs }: Outcome): Fields {
  const { runs = [], sourceRunId = '' } = gate.state === 'open' && reuse ? reuse : {}
  const gatherParts = gate.state === 'open' ? splitIntoGatherParts(jobs) : []
  return {
    'reused-count': sum(runs.map((run) => run['job-count'])),
    'reused-runs': runs,
    'source-run-id': sourceRunId,
    'gather-parts': gatherParts.map((_, index) => index + 1),
  }
}

/** Every output of the action but `plan-file` and `ticket`, by its name in `action.yml`. */
export function buildOutputs(outcome: Outcome): Record<string, unknown> {
  const jobs = listStartableJobs(outcome)
  // Each job appears in three outputs, so it is converted only once.
  const convertJob = memoize(toMatrixJob)
  const shardCount = outcome.gate.state === 'open' ? outcome.shardCount : 0
  return {
    matrix: { include: jobs.map(convertJob) },
    'has-jobs': jobs.length > 0,
    'job-count': jobs.length,
    reason: outcome.reason,
    'config-keys': outcome.keys,
    changes: outcome.changes,
    'base-sha': outcome.refs.baseSha,
    'head-sha': outcome.refs.headSha,
    ...buildSearchSpaceOutputs(outcome),
    ...buildByKindOutputs(outcome, convertJob),
    shards: Array.from({ length: shardCount }, (_, index) => index + 1),
    'fail-fast': outcome.gate.failFast,
    ...buildReuseOutputs(outcome),
  }
}

function toPlanFileJob(job: NamedJob): Fields {
  if (isReused(job)) return { ...toMatrixJob(job), 'reused-from': job.reusedFrom }
  return job.failedIn === undefined ? toMatrixJob(job) : { ...toMatrixJob(job), 'failed-in': job.failedIn }
}

function toPlanFileFinding(finding: Finding): Partial<Finding> {
  // A program that shows only `message` must not take a merged finding for one about a single place.
  const message = finding.isMerged ? `${finding.message} ${describeRelatedPlaces(finding)}` : finding.message
  // The fields that are left out are internal, and no part of the file's format.
  return omitNulls({ ...finding, message }, 'stack', 'group', 'cause', 'stopsJob', 'isMerged', 'fixWithJobsFrom')
}

/**
 * The plan file: the whole plan, including jobs that are held or reused.
 * Users store these files, so fields may be added, but any other change needs a new `version`.
 */
export function buildPlanFile(outcome: Outcome): Fields {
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
    findings: outcome.findings.map(toPlanFileFinding),
  }
}
