// Names how a result row's model was spread over GPUs, in the same words for a job's row and its published copy.

import { distinct } from '../values.js'
import type { FieldReader } from './field-reader.js'

type Role = 'prefill' | 'decode'
const ROLES: Role[] = ['prefill', 'decode']

/** The sizes that are 1 if absent, each with its word in a topology's name. */
const OPTIONAL_SIZES = [
  { field: 'ep', word: 'ep' },
  { field: 'pp', word: 'pp' },
  { field: 'dcp_size', word: 'dcp' },
  { field: 'pcp_size', word: 'pcp' },
]

/** The dashboard has no column for some sizes, and keeps those among a row's metrics. */
function readOptionalSize(row: FieldReader, field: string, prefixes: string[]): number {
  const names = prefixes.flatMap((prefix) => [`${prefix}${field}`, `metrics.${prefix}${field}`])
  const name = names.find((candidate) => row.has(candidate))
  return name === undefined ? 1 : row.number(name, 0)
}

/** One server, such as `tp8 ep8 dpa`. Its fields start with `prefix`, or for the optional sizes with `otherPrefix`. */
function describeServer(row: FieldReader, prefix: string, otherPrefix = prefix): string {
  // A role that is not used is written with zeros.
  const words = [`tp${row.number(`${prefix}tp`, prefix ? 0 : 1)}`]
  for (const { field, word } of OPTIONAL_SIZES) {
    const size = readOptionalSize(row, field, distinct([prefix, otherPrefix]))
    if (size > 1) words.push(`${word}${size}`)
  }
  if (row.flag(`${prefix}dp_attention`)) words.push('dpa')
  return words.join(' ')
}

/** A role's workers, such as `2xtp8 ep8`. */
function describePool(row: FieldReader, role: Role): string {
  return `${row.number(`${role}_num_workers`, 0)}x${describeServer(row, `${role}_`)}`
}

/** Such as `tp8 ep8` on one node, `1xtp16` for one pool on several nodes, or `p1xtp4, d2xtp8` for two pools. */
export function describeTopology(row: FieldReader, isPublished: boolean): string {
  if (!row.flag('is_multinode')) {
    if (!isPublished) return describeServer(row, '')
    // The dashboard copies the one server into both roles.
    return distinct(ROLES.map((role) => describeServer(row, `${role}_`, ''))).join(', ')
  }
  if (row.flag('disagg')) return `p${describePool(row, 'prefill')}, d${describePool(row, 'decode')}`
  // There is one pool. A job writes the other role as zeros, and the dashboard copies the pool into both.
  const role = ROLES.find((candidate) => row.optionalNumber(`${candidate}_num_workers`)) ?? 'prefill'
  return describePool(row, role)
}
