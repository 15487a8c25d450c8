// The result of a sweep, which is all that the renderers get: outputs, comments and terminal text are made from it.
// It holds no catalogue and no revision, so a renderer cannot read a file.

import type { GateDecision } from '../event/gate.js'
import { type Finding, isError } from '../findings/finding.js'
import { count } from '../findings/text.js'
import type { ChangelogMetadata, NamedJob } from '../matrix/listing.js'
import type { KeyDiff } from '../plan/master-diff.js'
import type { Reuse } from '../reuse/reuse.js'
import type { Cost } from '../review/cost.js'
import type { Review } from '../review/review.js'
import type { Fields } from '../values.js'

/** The commits that were read, and the names by which they were asked for. */
export interface Refs {
  baseSha: string
  headSha: string
  baseRef: string
  headRef: string
}

export const NO_REFS: Refs = { baseSha: '', headSha: '', baseRef: '', headRef: '' }

export interface Outcome {
  /** Whether the event may start jobs. */
  gate: GateDecision
  refs: Refs
  /** Why jobs run, or do not. */
  reason: string
  /** The whole plan, including reused jobs, and also when the gate holds it. Empty after an error. */
  jobs: NamedJob[]
  /** The jobs of the shard that was asked for. If none was, all jobs that are not reused. */
  shard: NamedJob[]
  shardCount: number
  /** The selected keys. */
  keys: string[]
  /** The keys that differ from the base, whether or not they are selected. */
  changes: Record<KeyDiff['status'], string[]>
  /** The `changelog_metadata` of `search-space-config`. */
  metadata: ChangelogMetadata
  /** With `jobs-from`: what the generator's file holds beside its jobs, which is passed on unchanged. */
  searchSpaceExtras?: Fields
  findings: Finding[]
  review?: Review
  cost?: Cost
  reuse?: Reuse
}

/** An outcome with no jobs: after errors, or for an event that the gate ignores. */
export function emptyOutcome(gate: GateDecision, refs: Refs, findings: Finding[]): Outcome {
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
