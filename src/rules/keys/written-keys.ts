// Gives the rules a key's top-level names as they are written, even if the key has errors.
// A wrong runner or image is often the cause of those errors, and its author should hear of it in the same run.

import { findingsOrRethrow } from '../../findings/finding.js'
import { listWrittenRows, WORKER_ROLES, type WrittenConfig } from '../../keys/rows.js'
import { isMap, memoizeWeakly, valueAt } from '../../values.js'
import type { Part, YamlContent } from '../../yaml/parts.js'
import type { Scope } from '../scope.js'

const NAME_FIELDS = ['image', 'model', 'model-prefix', 'precision', 'framework', 'runner'] as const

export interface WrittenKey {
  key: string
  /** A field that is absent, or is not text, is empty here. */
  fields: Record<(typeof NAME_FIELDS)[number], string>
  /** The `hardware` of each worker that names its own. */
  workerHardware: string[]
  content: YamlContent
}

/** Undefined for a key that does not parse. */
export function readWrittenKey(part: Part): WrittenKey | undefined {
  let content: YamlContent
  try {
    content = part.read()
  } catch (thrown) {
    findingsOrRethrow(thrown)
    return undefined
  }
  const { value } = content
  if (!isMap(value)) return undefined
  const fields = Object.fromEntries(
    NAME_FIELDS.map((name) => [name, typeof value[name] === 'string' ? value[name] : '']),
  )
  const workerHardware = listWrittenRows(content.value as WrittenConfig)
    .flatMap(({ row }) => WORKER_ROLES.map((role) => valueAt(row, role, 'hardware')))
    .filter((hardware) => typeof hardware === 'string')
  return { key: part.name, fields: fields as WrittenKey['fields'], workerHardware, content }
}

/** The keys in scope that parse. */
export const listWrittenKeys = memoizeWeakly(({ keys, catalogue }: Scope): WrittenKey[] =>
  keys
    .map((key) => catalogue.masters.keys.get(key)?.[0])
    .map((part) => part && readWrittenKey(part))
    .filter((written) => written !== undefined),
)
