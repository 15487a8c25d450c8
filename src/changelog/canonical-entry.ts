// Reduces a changelog entry to text that is equal for two entries exactly when they ask for the same thing.

import { changelogSchema } from '../generated/validators.js'
import { DEFAULT_SCENARIO_TYPES } from '../keys/rows.js'
import { coerceToSchema } from '../project/schema.js'
import { asList, canonicalJson, type Fields, isMap, memoizeWeakly } from '../values.js'
import type { Part } from '../yaml/parts.js'
import { applyEntryDefaults } from './entry.js'

export interface CanonicalEntry {
  /** Everything but `pr-link`, as JSON. Layout, quoting and spelled-out defaults make no difference to it. */
  content: string
  /** `pr-link`, as JSON. It is kept apart because it is the one field of an old entry that may change. */
  link: string
}

/** The defaults that `applyEntryDefaults` leaves out, because `changelog_metadata` does not show them. */
const UNPUBLISHED_DEFAULTS: Fields = {
  'no-evals': false,
  retired: false,
  'eval-min-prefill-ep': 1,
  'scenario-type': DEFAULT_SCENARIO_TYPES.toSorted(),
}

/** The form in which entries are compared. Works on an invalid entry too, but refuses one that does not parse. */
export const canonicalEntry = memoizeWeakly((part: Part): CanonicalEntry => {
  const { value: written, duplicateFields } = part.read()
  const { value } = coerceToSchema(changelogSchema, written)
  if (!isMap(value)) return { content: canonicalJson(value), link: '' }

  const { 'pr-link': link, description, 'scenario-type': scenarioTypes, ...otherFields } = applyEntryDefaults(value)
  const fields: Fields = { ...UNPUBLISHED_DEFAULTS, ...otherFields }
  if (scenarioTypes) fields['scenario-type'] = asList(scenarioTypes).toSorted()
  // A block scalar at the end of a file gains a line break when an entry is added after it.
  const lines = description.map((line) => (typeof line === 'string' ? line.trimEnd() : line))
  // An entry that has swallowed the next one must count as changed. If the next one was indented too far, it became
  // the value of the link. If it lacks its dash, its fields repeat this entry's.
  const swallowedByLink = typeof link === 'object' ? link : null
  const content = canonicalJson({ fields, lines, swallowedByLink, repeatedFields: duplicateFields.length })
  return { content, link: canonicalJson(link) }
})
