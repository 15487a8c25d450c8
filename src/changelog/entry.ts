// An entry is one item of `perf-changelog.yaml`. It names config keys and describes what changed for them, and adding
// one is how a pull request asks for their jobs to run. This file validates one entry.

import { type Finding, finding } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Entry as WrittenEntry } from '../generated/changelog.js'
import { changelogSchema } from '../generated/validators.js'
import { suggestScenarioTypeFix } from '../keys/unknown-fields.js'
import { checkAgainstSchema } from '../project/schema.js'
import type { ExtraFields } from '../project/settings.js'
import { asList, type Fields, omitNulls, valueAt } from '../values.js'
import type { YamlContent } from '../yaml/parts.js'
import type { FieldPath } from '../yaml/values.js'

/** An entry's fields, in which the keys and the description are always lists. */
export type EntryFields = WrittenEntry & { 'config-keys': string[]; description: string[] }

/** A valid entry. */
export interface Entry {
  fields: EntryFields
  /** The entry as it was parsed, which knows the line of each field. */
  content: YamlContent
}

/** For each flag, the fields that an entry cannot set together with it. */
const INCOMPATIBLE_FIELDS = {
  'append-only': ['evals-only', 'all-evals', 'eval-min-prefill-ep', 'retired'],
  'no-evals': ['evals-only', 'all-evals'],
} as const

/** An entry's fields as they are published in the plan's `changelog_metadata`: no nulls, and three flags always set. */
export function applyEntryDefaults(written: Partial<WrittenEntry>): EntryFields {
  const fields: Fields = {
    ...omitNulls(written),
    'config-keys': asList(written['config-keys']),
    description: asList(written.description),
  }
  for (const name of ['evals-only', 'all-evals', 'append-only']) fields[name] ??= false
  return fields as unknown as EntryFields
}

/** Gives the error for an unknown item of `scenario-type` a better fix than the schema's general one. */
function explainScenarioError(error: Finding, path: FieldPath, entry: unknown): Finding {
  const isScenarioItem = path.length === 2 && path[0] === 'scenario-type'
  const scenario = isScenarioItem ? valueAt(entry, ...path) : undefined
  return typeof scenario === 'string' ? { ...error, ...suggestScenarioTypeFix(scenario) } : error
}

function findConflictingFields(entry: WrittenEntry, content: YamlContent): Finding[] {
  const findings: Finding[] = []
  for (const flag of ['append-only', 'no-evals'] as const) {
    if (!entry[flag]) continue
    for (const other of INCOMPATIBLE_FIELDS[flag]) {
      if (!entry[other]) continue
      const message = say`${flag} excludes ${other}.`
      findings.push(finding('conflicting-fields', content.at(other), message, 'Remove one of them.'))
    }
  }
  return findings
}

/** Returns the entry if it is valid, and otherwise its errors. `extra` has the fields that the settings declare. */
export function readEntry(content: YamlContent, extra: ExtraFields): { entry?: Entry; findings: Finding[] } {
  const { value, findings: schemaErrors } = checkAgainstSchema<WrittenEntry>(changelogSchema, content, (_, name) =>
    extra.entry.includes(name) ? 'allow' : undefined,
  )
  if (schemaErrors.length > 0) {
    return { findings: schemaErrors.map((error) => explainScenarioError(error.finding, error.path, value)) }
  }
  const conflicts = findConflictingFields(value, content)
  if (conflicts.length > 0) return { findings: conflicts }
  return { entry: { fields: applyEntryDefaults(value), content }, findings: [] }
}
