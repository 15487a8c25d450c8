// The output `ticket`: what the planning call decided, for the later calls of the same run (a shard, `gather`, `check`
// and the visualizer). With it they arrive at the same plan without deciding anything again,
// even if labels or branches have moved since.

import type { GateDecision } from '../event/gate.js'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { omitQueueFields } from '../jobs/job.js'
import { MAX_TICKET_CHARS } from '../limits.js'
import { getMatrixOnlyFields, type NamedJob } from '../matrix/listing.js'
import type { QueueContext } from '../matrix/priority.js'
import type { Selector } from '../plan/selection.js'
import type { Modifiers } from '../project/modifiers.js'
import type { PackedReuse } from '../reuse/packed.js'
import type { ReuseMode } from '../reuse/target.js'
import { canonicalJson, sha256 } from '../values.js'
import { VERSION } from '../version.js'
import type { Refs } from './outcome.js'

/** The action's inputs that a plan depends on, with the pull request's labels applied to them. */
export interface PlanInputs {
  select: readonly Selector[]
  modifiers: Modifiers
  generate?: string
  /** The path of the settings file. */
  settings: string
  hasJobsFile: boolean
  /** Present if reuse is on. `baseBranch` is the base as the jobs' ids name it. */
  reuse?: { modes: ReuseMode[]; baseBranch: string }
}

/** All that is needed to work out the same plan again. The jobs themselves would not fit in an output. */
export interface TicketPayload {
  refs: Refs
  /** The commit that the settings and the priority policy were read from. */
  trustedSha: string
  inputs: PlanInputs
  gate: GateDecision
  queue: Omit<QueueContext, 'runId' | 'runAttempt'>
  reuse?: PackedReuse
  /** Whether the plan only adds points to published curves. */
  isAppendOnly?: boolean
}

/** The planning call's inputs that say what to plan, as they were given. */
export interface OriginalInputs extends Modifiers {
  select: Selector[]
  baseRef?: string
  headRef?: string
  generate?: string
  settings: string
  reuse?: ReuseMode[]
}

export interface Ticket {
  /** Absent if the planning call failed, or ignored the event without reading any file. */
  payload?: TicketPayload
  /** Present if it ignored the event, so that `check` can plan the pull request itself. */
  originalInputs?: OriginalInputs
  /** A hash of the plan's jobs, by which a later call checks that it arrived at the same ones. */
  digest: string
}

/** Priorities and queue tokens differ between attempts of a run, so the hash leaves them out. */
export function hashJobs(jobs: NamedJob[]): string {
  return sha256(
    jobs.map((job) => sha256(canonicalJson([job.list, getMatrixOnlyFields(job), omitQueueFields(job)]))).join(),
  )
}

/** Shows that a ticket is complete and from this version, so that its shape needs no check. It is not a signature. */
const computeChecksum = (ticket: unknown): string => sha256(canonicalJson([VERSION, ticket])).slice(0, 16)

export function writeTicket(ticket: Ticket): string {
  const text = JSON.stringify({ ...ticket, checksum: computeChecksum(ticket) })
  if (text.length < MAX_TICKET_CHARS) return text
  const message = say`The ${'ticket'} would have ${text.length} characters, past the limit of ${MAX_TICKET_CHARS}.`
  refuse('limit', {}, message, say`Shorten ${'generate'} with patterns.`)
}

export function readTicket(text: string): Ticket {
  try {
    const { checksum, ...ticket } = JSON.parse(text)
    if (checksum === computeChecksum(ticket)) return ticket
  } catch {
    // Text that is not JSON gets the same refusal as a wrong checksum.
  }
  const fix =
    'Pass that output on unchanged, and use the same version of the action in both steps. If a new version came out during this run, push again.'
  refuse('invalid-input', {}, say`${'ticket'} is not what a planning call gave as its output ${'ticket'}.`, fix)
}

/** The ticket of a call that failed. */
export const NO_TICKET = writeTicket({ digest: hashJobs([]) })
