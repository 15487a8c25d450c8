// Reads a key's `image`, `model`, `runner` and the like straight from its YAML, so that rules can check them even if
// the key fails validation. A wrong runner or image often causes that failure, and should be reported in the same run.

import { rethrowUnlessInvalidInput } from '../../findings/finding.js'
import { listWrittenRows, WORKER_ROLES, type WrittenConfig } from '../../keys/rows.js'
import { isMap, memoizeWeakly, valueAt } from '../../values.js'
import type { Part, YamlContent } from '../../yaml/parts.js'
import type { Scope } from '../scope.js'

const NAME_FIELDS = ['image', 'model', 'model-prefix', 'precision', 'framework', 'runner'] as const

export interface WrittenKey {
  key: string
  /** A field that is absent, or is not text, is empty here. */
  fields: Record<(typeof NAME_FIELDS)[number], string>
  /** The values of `hardware` in the key's `prefill`, `decode` and `worker` maps. */
  workerHardware: string[]
  content: YamlContent
}

/** Undefined for a key that does not parse. */
export function readWrittenKey(part: Part): WrittenKey | undefined {
  let content: YamlContent
  try {
    content = part.read()
  } catch (thrown) {
    rethrowUnlessInvalidInput(thrown)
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

/** The keys that the rules are to check, without those that do not parse. Of a duplicated key, the first counts. */
export const listWrittenKeys = memoizeWeakly(({ keys, catalogue }: Scope): WrittenKey[] =>
  keys
    .map((key) => catalogue.masters.keys.get(key)?.[0])
    .map((part) => part && readWrittenKey(part))
    .filter((written) => written !== undefined),
)
