// The pure middle, as both the action and the command line call it: revisions in, an outcome out.

import type { Decision } from './event/gate.js'
import type { Policy } from './files/priority-policy.js'
import type { Settings } from './files/settings.js'
import { requireSource } from './files/source.js'
import { type Finding, findingsOf, isError, settle } from './findings/finding.js'
import { count } from './findings/text.js'
import { pointsOf } from './jobs/draft.js'
import { listJobs, type Metadata, type NamedJob } from './outputs/listing.js'
import { type QueueContext, queueFor } from './outputs/priority.js'
import { planReason } from './outputs/reason.js'
import { pickShard, shardsOf, sizeWarnings } from './outputs/shards.js'
import type { KeyChange } from './plan/changes.js'
import { planGenerated } from './plan/generated-plan.js'
import { type Change, type Plan, planChange, readChange } from './plan/plan.js'
import type { Modifiers, Selector } from './plan/selection.js'
import { configWarnings } from './review/config-warnings.js'
import { type Review, reviewChange, reviewJobs } from './review/review.js'
import { changeWarnings } from './review/warnings.js'
import type { Comparison, Revision } from './revisions/revision.js'

/** The commits that were read, and the names that they were asked for by. */
export interface Refs {
  baseSha: string
  headSha: string
  baseRef: string
  headRef: string
}

export type Subject = { comparison: Comparison } | { revision: Revision; generate: string }

export interface Request {
  subject: Subject
  refs: Refs
  settings: Settings
  policy?: Policy
  gate: Decision
  select: readonly Selector[]
  modifiers: Modifiers
  shard?: number
  queue: QueueContext
  pullUrl?: string
}

export interface Outcome {
  gate: Decision
  refs: Refs
  reason: string
  /** The whole plan, whether or not the gate lets it run. Empty after an error. */
  jobs: NamedJob[]
  /** The shard that was asked for, else all of `jobs`. */
  shard: NamedJob[]
  shardCount: number
  keys: string[]
  changes: Record<KeyChange['status'], string[]>
  metadata: Metadata
  findings: Finding[]
  review?: Review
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
  const named = (wanted: KeyChange['status']): string[] =>
    all.flatMap(({ key, status }) => (status === wanted ? key : [])).sort()
  return { added: named('added'), removed: named('removed'), modified: named('modified') }
}

interface Planned {
  plan: Plan
  change?: Change
  warnings: Finding[]
  review: Review
}

async function plan({ subject, settings, select, modifiers, pullUrl, policy }: Request): Promise<Planned> {
  if ('generate' in subject) {
    const { plan, catalogue } = await planGenerated(subject.revision, settings, subject.generate, modifiers)
    const benchmarks = plan.jobs.flatMap(({ isEval, draft }) => (isEval ? [] : pointsOf(draft)))
    return { plan, warnings: [...configWarnings(benchmarks, catalogue.runners)], review: reviewJobs(plan.jobs) }
  }
  // A mistyped name must not read as "no new entry", or as "no runners".
  for (const file of [settings.changelogFile, settings.runnersFile])
    if (file) await requireSource(subject.comparison.head, file)
  const change = await readChange(subject.comparison, settings)
  const plan = planChange(change, select, modifiers)
  const [warnings, review] = await Promise.all([changeWarnings(change, plan, pullUrl), reviewChange(change, plan)])
  const ofPolicy = policy && subject.comparison.changedPaths.includes(policy.file) ? policy.warnings : []
  return { plan, change, warnings: [...warnings, ...ofPolicy], review }
}

function conclude(request: Request, { plan, change, warnings, review }: Planned): Outcome {
  const { gate, refs, settings, policy } = request
  const changes = changedKeys(change)
  const refused = (findings: Finding[]): Outcome => {
    const keys = review.keys.map((key) => ({ ...key, jobs: [], grids: () => [] }))
    return { ...emptyOutcome(gate, refs, findings), changes, review: { ...review, keys } }
  }
  const found = settle([...plan.findings, ...warnings], settings.rules)
  if (found.some(isError)) return refused(found)

  const jobs = listJobs(plan.jobs, policy && queueFor(policy, request.queue))
  const entries = change?.entries.map(({ fields }) => fields) ?? []
  const shards = shardsOf(jobs, JSON.stringify([entries, entries, plan.keys, changes]).length)
  const shard = request.shard === undefined ? jobs : pickShard(shards, request.shard)
  const findings = settle([...found, ...sizeWarnings(shard, shards.length)], settings.rules)
  if (findings.some(isError)) return refused(findings)
  const ofShard =
    request.shard && shard.length > 0
      ? `Shard ${request.shard} of ${shards.length} has ${count(shard.length, 'job')} of `
      : ''
  return {
    gate,
    refs,
    reason: gate.state === 'open' ? ofShard + planReason(plan, change) : gate.reason,
    jobs,
    shard,
    shardCount: shards.length,
    keys: plan.keys,
    changes,
    metadata: { base_ref: refs.baseRef, head_ref: refs.headRef, entries },
    findings,
    review,
  }
}

/** Never throws: a fault becomes an outcome with findings and no jobs. */
export async function sweep(request: Request): Promise<Outcome> {
  try {
    return conclude(request, await plan(request))
  } catch (thrown) {
    return emptyOutcome(request.gate, request.refs, settle(findingsOf(thrown), {}))
  }
}
