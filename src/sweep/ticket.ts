// What the planning call decided, for the later calls of the same run. They decide nothing again.

import type { Decision } from '../event/gate.js'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { stableFields } from '../jobs/job.js'
import { MAX_TICKET_CHARS } from '../limits.js'
import { matrixFields, type NamedJob } from '../matrix/listing.js'
import type { QueueContext } from '../matrix/priority.js'
import type { Modifiers, Selector } from '../plan/selection.js'
import type { PackedReuse } from '../reuse/packed.js'
import { canonicalJson, sha256 } from '../values.js'
import { VERSION } from '../version.js'
import type { Refs } from './sweep.js'

/** The inputs that a plan depends on, once the labels have had their say. */
export interface PlanInputs {
  select: readonly Selector[]
  modifiers: Modifiers
  generate?: string
  settings: string
  hasJobsFile: boolean
}

export interface Decided {
  refs: Refs
  /** The commit that the settings and the priority policy came from. */
  trustedSha: string
  inputs: PlanInputs
  gate: Decision
  queue: Omit<QueueContext, 'runId' | 'runAttempt'>
  reuse?: PackedReuse
}

export interface Ticket {
  /** Absent if the planning call ended before it had decided. */
  decided?: Decided
  digest: string
}

/** Queue fields differ between attempts, so they are left out. */
export const digestOf = (jobs: NamedJob[]): string =>
  sha256(jobs.map((job) => sha256(canonicalJson([job.list, matrixFields(job), stableFields(job)]))).join())

const sealOf = (ticket: unknown): string => sha256(canonicalJson([VERSION, ticket])).slice(0, 16)

export function writeTicket(ticket: Ticket): string {
  const text = JSON.stringify({ ...ticket, seal: sealOf(ticket) })
  if (text.length < MAX_TICKET_CHARS) return text
  const message = say`The ${'ticket'} would have ${text.length} characters, past the limit of ${MAX_TICKET_CHARS}.`
  refuse('limit', {}, message, say`Shorten ${'generate'} with patterns.`)
}

/** The seal is no signature. It shows that the text is whole, and of this version, so that its shape needs no check. */
const isSealed = (ticket: unknown, seal: unknown): ticket is Ticket => seal === sealOf(ticket)

export function readTicket(text: string): Ticket {
  try {
    const { seal, ...ticket } = JSON.parse(text)
    if (isSealed(ticket, seal)) return ticket
  } catch {
    // Refused below.
  }
  const fix = 'Pass that output on unchanged, and use the same version of the action in both steps.'
  refuse('invalid-input', {}, say`${'ticket'} is not what a planning call gave as its output ${'ticket'}.`, fix)
}

export const NO_TICKET = writeTicket({ digest: digestOf([]) })
