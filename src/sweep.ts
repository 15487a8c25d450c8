// The pure middle, as both the action and the command line call it: revisions in, an outcome out.

import type { Decision } from './event/gate.js'
import type { Policy } from './files/priority-policy.js'
import type { Settings } from './files/settings.js'
import { requireSource } from './files/source.js'
import { applyLevels, asFindings, type Finding, isError } from './findings/finding.js'
import { count } from './findings/text.js'
import { buildJob } from './jobs/build.js'
import type { Catalogue } from './jobs/catalogue.js'
import { tooManyJobs } from './jobs/size.js'
import { listJobs, type Metadata, type NamedJob } from './outputs/listing.js'
import { type QueueContext, queueFor } from './outputs/priority.js'
import { planReason } from './outputs/reason.js'
import { pickShard, shardsOf } from './outputs/shards.js'
import { planGenerated } from './plan/generated-plan.js'
import type { KeyDiff } from './plan/master-diff.js'
import { type Change, type Plan, planChange, readChange } from './plan/plan.js'
import type { Modifiers, Selector } from './plan/selection.js'
import { type Review, reviewChange, reviewJobs } from './review/review.js'
import type { Comparison, Revision } from './revisions/revision.js'
import { runRules } from './rules/run.js'
import { scopeOfChange, scopeOfRecipes } from './rules/scope.js'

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
  changes: Record<KeyDiff['status'], string[]>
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
  const named = (wanted: KeyDiff['status']): string[] =>
    all.flatMap(({ key, status }) => (status === wanted ? key : [])).sort()
  return { added: named('added'), removed: named('removed'), modified: named('modified') }
}

/** A plan, and what it was made from. */
interface Reading {
  plan: Plan
  catalogue: Catalogue
  change?: Change
}

async function readSubject({ subject, settings, select, modifiers }: Request): Promise<Reading> {
  if ('generate' in subject) return planGenerated(subject.revision, settings, subject.generate, modifiers)
  // A mistyped name must not read as "no new entry", or as "no runners".
  for (const file of [settings.changelogFile, settings.runnersFile])
    if (file) await requireSource(subject.comparison.head, file)
  const change = await readChange(subject.comparison, settings)
  return { plan: planChange(change, select, modifiers), catalogue: change.catalogue, change }
}

async function conclude(request: Request, { plan, catalogue, change }: Reading): Promise<Outcome> {
  const { gate, refs, settings, policy, pullUrl } = request
  const changes = changedKeys(change)
  const entries = change?.entries.map(({ fields }) => fields) ?? []
  const raised = [...plan.findings, ...tooManyJobs(plan.drafts, settings)]
  const isSound = !applyLevels(raised, settings.rules).some(isError)
  const jobs = isSound ? listJobs(plan.drafts.map(buildJob), policy && queueFor(policy, request.queue)) : []
  const shards = shardsOf(jobs, JSON.stringify([entries, entries, plan.keys, changes]).length)
  const shard = request.shard === undefined ? jobs : pickShard(shards, request.shard)

  const scope = change ? scopeOfChange(change, plan, policy) : scopeOfRecipes(catalogue, plan.recipes)
  const outputs = { jobs: shard, shardCount: shards.length }
  const [findings, review] = await Promise.all([
    runRules({ ...scope, plan, outputs, pullUrl }, raised),
    change ? reviewChange(change, plan, jobs) : reviewJobs(jobs),
  ])
  if (findings.some(isError)) {
    const keys = review.keys.map((key) => ({ ...key, jobs: [], grids: () => [] }))
    return { ...emptyOutcome(gate, refs, findings), changes, review: { ...review, keys } }
  }
  const ofShard =
    request.shard && shard.length > 0
      ? `Shard ${request.shard} of ${shards.length} has ${count(shard.length, 'job')} of `
      : ''
  return {
    gate,
    refs,
    reason: gate.state === 'open' ? ofShard + planReason(jobs, plan, change) : gate.reason,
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
    return await conclude(request, await readSubject(request))
  } catch (thrown) {
    return emptyOutcome(request.gate, request.refs, applyLevels(asFindings(thrown), {}))
  }
}
