// The pure middle, as both the action and the command line call it: revisions in, an outcome out.

import type { Decision } from '../event/gate.js'
import { applyLevels, asFindings, type Finding, isError } from '../findings/finding.js'
import { count } from '../findings/text.js'
import { listJobs, type Metadata, type NamedJob, toRun } from '../matrix/listing.js'
import { type QueueContext, queueFor } from '../matrix/priority.js'
import { pickShard, shardsOf } from '../matrix/shards.js'
import type { KeyDiff } from '../plan/master-diff.js'
import type { Change } from '../plan/plan.js'
import { type PlanRequest, type Reading, readJobs } from '../plan/reading.js'
import type { Policy } from '../project/priority-policy.js'
import type { Reuse } from '../reuse/decision.js'
import type { Cost } from '../review/cost.js'
import { costOf } from '../review/cost.js'
import { type Review, reviewChange, reviewJobs } from '../review/review.js'
import { RULES } from '../rules/list.js'
import { runRules } from '../rules/run.js'
import { type Scope, scopeOfChange, scopeOfRecipes } from '../rules/scope.js'
import type { Fields } from '../values.js'
import { outsideReason, planReason, reuseReason } from './reason.js'

/** The commits that were read, and the names that they were asked for by. */
export interface Refs {
  baseSha: string
  headSha: string
  baseRef: string
  headRef: string
}

/** The plan's jobs with their ids, and with the runs of those that have passed. */
export interface Reusing {
  jobs: NamedJob[]
  reuse: Reuse
  findings: Finding[]
}

export interface Request extends PlanRequest {
  refs: Refs
  policy?: Policy
  gate: Decision
  shard?: number
  /** `errors` leaves out the review and every rule that only warns. `none` leaves out the other rules too. */
  checks?: 'all' | 'errors' | 'none'
  queue: QueueContext
  pullUrl?: string
  reuse?(jobs: NamedJob[], change: Change | undefined): Promise<Reusing>
}

export interface Outcome {
  gate: Decision
  refs: Refs
  reason: string
  /** The whole plan, whether or not the gate lets it run, and with the jobs that are reused. Empty after an error. */
  jobs: NamedJob[]
  /** The shard that was asked for, else all jobs that are not reused. */
  shard: NamedJob[]
  shardCount: number
  keys: string[]
  changes: Record<KeyDiff['status'], string[]>
  metadata: Metadata
  /** What `search-space-config` holds beside the jobs, if they came from outside. */
  frame?: Fields
  findings: Finding[]
  /** Absent where nothing was compared. */
  change?: Change
  review?: Review
  cost?: Cost
  reuse?: Reuse
}

export const NO_REFS: Refs = { baseSha: '', headSha: '', baseRef: '', headRef: '' }

/** An outcome with no jobs: after errors, or for an event that the gate ignores. */
export function emptyOutcome(gate: Decision, refs: Refs, findings: Finding[]): Outcome {
  const errors = findings.filter(isError).length
  return {
    gate,
    refs,
    reason: errors > 0 ? `No jobs: ${count(errors, 'error')} must be fixed first.` : gate.reason,
    jobs: [],
    shard: [],
    shardCount: 0,
    keys: [],
    changes: { added: [], removed: [], modified: [] },
    metadata: { base_ref: refs.baseRef, head_ref: refs.headRef, entries: [] },
    findings,
  }
}

function changedKeys(change: Change | undefined): Outcome['changes'] {
  const all = [...(change?.changes.keys.values() ?? [])]
  const named = (wanted: KeyDiff['status']): string[] =>
    all.flatMap(({ key, status }) => (status === wanted ? key : [])).sort()
  return { added: named('added'), removed: named('removed'), modified: named('modified') }
}

function scopeOf(
  { catalogue, change, plan, findings, isSound, differences }: Reading,
  { policy, pullUrl }: Request,
): Scope {
  // Past a limit, even to look would cost too much.
  if (findings.some(({ rule }) => rule === 'limit')) return { ...scopeOfRecipes(catalogue, []), differences }
  const scope = change ? scopeOfChange(change, plan, policy) : { ...scopeOfRecipes(catalogue, plan.recipes), plan }
  return { ...scope, isSound, differences, pullUrl }
}

async function conclude(request: Request, reading: Reading): Promise<Outcome> {
  const { gate, refs, policy, jobsFile, settings, checks = 'all' } = request
  const { plan, change } = reading
  const changes = changedKeys(change)
  const entries = change?.entries.map(({ fields }) => fields) ?? []
  const planned = reading.findings.some(isError)
    ? []
    : listJobs(reading.jobs, policy && queueFor(policy, request.queue))
  const { jobs = planned, reuse, findings: ofReuse = [] } = (await request.reuse?.(planned, change)) ?? {}
  const [running, raised] = [toRun(jobs), [...reading.findings, ...ofReuse]]
  const frame = { changelog_metadata: entries, ...jobsFile?.frame }
  const shards = shardsOf(running, JSON.stringify([frame, frame, plan.keys, changes]).length)
  const shard = request.shard === undefined ? running : pickShard(shards, request.shard)

  const outputs = { jobs: running, shardCount: shards.length, isSharded: request.shard !== undefined }
  const rules = checks === 'all' ? RULES : RULES.filter(({ name }) => settings.rules[name] === 'error')
  const [findings, review] = await Promise.all([
    checks === 'none' ? raised.filter(isError) : runRules({ ...scopeOf(reading, request), outputs }, raised, rules),
    checks === 'all' ? (change ? reviewChange(change, plan, jobs) : reviewJobs(jobs)) : undefined,
  ])
  if (findings.some(isError)) {
    const keys = review?.keys.map((key) => ({ ...key, jobs: [], grids: () => [] })) ?? []
    return { ...emptyOutcome(gate, refs, findings), change, changes, review: review && { ...review, keys } }
  }
  const ofShard =
    request.shard && shard.length > 0
      ? `Shard ${request.shard} of ${shards.length} has ${count(shard.length, 'job')} of `
      : ''
  return {
    gate,
    refs,
    reason:
      gate.state === 'open'
        ? ofShard +
          (jobsFile ? outsideReason(jobs, jobsFile.file) : planReason(jobs, plan, change)) +
          reuseReason(jobs, reuse)
        : gate.reason,
    jobs,
    shard,
    shardCount: shards.length,
    keys: plan.keys,
    changes,
    metadata: { base_ref: refs.baseRef, head_ref: refs.headRef, entries },
    frame: jobsFile?.frame,
    findings,
    change,
    review,
    cost: costOf(
      running,
      settings.labels.related.some((name) => request.queue.labels.includes(name)),
    ),
    reuse,
  }
}

/** Never throws: a fault becomes an outcome with findings and no jobs. */
export async function sweep(request: Request): Promise<Outcome> {
  try {
    return await conclude(request, await readJobs(request))
  } catch (thrown) {
    return emptyOutcome(request.gate, request.refs, applyLevels(asFindings(thrown), {}))
  }
}
