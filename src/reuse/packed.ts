// Packs the result of the reuse stage into the ticket, so that a later call of the run reads no earlier run and no script.

import { MAX_TICKET_CHARS } from '../limits.js'
import type { NamedJob } from '../matrix/listing.js'
import { environmentHashOf, withId } from './ids.js'
import type { Reuse } from './reuse.js'

/** Run-length encoding. Neighbours in a plan mostly agree, so each value is stored once, with the number of its jobs. */
type Encoded<T> = [value: T, length: number][]

export interface PackedReuse extends Reuse {
  /** Each of these has a value for every job. 0 means none. */
  environmentHashes: Encoded<string>
  reusedFrom: Encoded<number>
  failedIn: Encoded<number>
  resultsToGather: Encoded<number>
}

/** The ticket's other fields, and a generator command line, need room too. */
const MAX_PACKED_CHARS = MAX_TICKET_CHARS * 0.8

function encode<T>(values: T[]): Encoded<T> {
  const encoded: Encoded<T> = []
  for (const value of values) {
    const last = encoded.at(-1)
    if (last?.[0] === value) last[1]++
    else encoded.push([value, 1])
  }
  return encoded
}

const decode = <T>(encoded: Encoded<T>): T[] => encoded.flatMap(([value, length]) => Array<T>(length).fill(value))

export const fitsTicket = (packed: PackedReuse): boolean => JSON.stringify(packed).length <= MAX_PACKED_CHARS

export function packReuse(jobs: NamedJob[], reuse: Reuse): PackedReuse {
  const packed = {
    ...reuse,
    environmentHashes: encode(jobs.map(({ id = '' }) => environmentHashOf(id))),
    reusedFrom: encode(jobs.map((job) => job.reusedFrom ?? 0)),
    failedIn: encode(jobs.map((job) => job.failedIn ?? 0)),
    resultsToGather: encode(jobs.map((job) => job.resultsToGather ?? 0)),
  }
  if (fitsTicket(packed)) return packed
  // The artifacts' ids are the longest part, and only the planning call's own output needs them.
  return { ...packed, runs: reuse.runs.map((run) => ({ ...run, 'artifact-ids': '' })) }
}

export function unpackReuse(jobs: NamedJob[], packed: PackedReuse): { jobs: NamedJob[]; reuse: Reuse } {
  const { environmentHashes, reusedFrom, failedIn, resultsToGather, ...reuse } = packed
  const hashes = decode(environmentHashes)
  const sources = decode(reusedFrom)
  const failures = decode(failedIn)
  const resultCounts = decode(resultsToGather)
  const unpacked = jobs.map((job, index) => ({
    ...withId(job, hashes[index] ?? '', reuse.labels),
    reusedFrom: sources[index] || undefined,
    failedIn: failures[index] || undefined,
    resultsToGather: resultCounts[index] || undefined,
  }))
  return { jobs: unpacked, reuse }
}
