// Reuse as a ticket carries it, so that a later call reads no run and no script.

import { MAX_TICKET_CHARS } from '../limits.js'
import type { NamedJob } from '../matrix/listing.js'
import type { Reuse } from './decision.js'
import { setupOfId, withId } from './ids.js'

/** Neighbours in a plan mostly agree, so each value stands with the number of jobs that have it. */
type Stretches<T> = [value: T, length: number][]

export interface PackedReuse extends Reuse {
  setups: Stretches<string>
  /** Places in `runs`, or -1. */
  sources: Stretches<number>
}

/** The ticket's other fields, and a generator command line, need room too. */
const ROOM = MAX_TICKET_CHARS * 0.8

function stretchesOf<T>(values: T[]): Stretches<T> {
  const stretches: Stretches<T> = []
  for (const value of values) {
    const last = stretches.at(-1)
    if (last?.[0] === value) last[1]++
    else stretches.push([value, 1])
  }
  return stretches
}

const spread = <T>(stretches: Stretches<T>): T[] => stretches.flatMap(([value, length]) => Array<T>(length).fill(value))

export const fitsTicket = (packed: PackedReuse): boolean => JSON.stringify(packed).length <= ROOM

export function pack(jobs: NamedJob[], reuse: Reuse): PackedReuse {
  const packed = {
    ...reuse,
    setups: stretchesOf(jobs.map(({ id = '' }) => setupOfId(id))),
    sources: stretchesOf(jobs.map(({ reusedFrom }) => reuse.runs.findIndex((run) => run['run-id'] === reusedFrom))),
  }
  // Only the planning call's own output needs these.
  return fitsTicket(packed) ? packed : { ...packed, runs: reuse.runs.map((run) => ({ ...run, 'artifact-ids': '' })) }
}

export function unpack(
  jobs: NamedJob[],
  { setups, sources, ...reuse }: PackedReuse,
): { jobs: NamedJob[]; reuse: Reuse } {
  const [setupOf, sourceOf] = [spread(setups), spread(sources)]
  const identified = jobs.map((job, index) => ({
    ...withId(job, setupOf[index] ?? '', reuse.labels),
    reusedFrom: reuse.runs[sourceOf[index] ?? -1]?.['run-id'],
  }))
  return { jobs: identified, reuse }
}
