import { type Finding, finding } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Entry as WrittenEntry } from '../generated/changelog.js'
import { changelogSchema } from '../generated/validators.js'
import { unknownScenarioFix } from '../keys/unknown-fields.js'
import { check } from '../project/schema.js'
import type { ExtraFields } from '../project/settings.js'
import { asList, type Fields, valueAt } from '../values.js'
import type { Content } from '../yaml/parts.js'

export type EntryFields = WrittenEntry & { 'config-keys': string[]; description: string[] }

export interface Entry {
  fields: EntryFields
  content: Content
}

const EXCLUDES = {
  'append-only': ['evals-only', 'all-evals', 'eval-min-prefill-ep', 'retired'],
  'no-evals': ['evals-only', 'all-evals'],
} as const

/** An entry as `changelog_metadata` has it. */
export function withDefaults(written: Partial<WrittenEntry>): EntryFields {
  const fields: Fields = {
    ...Object.fromEntries(Object.entries(written).filter(([, value]) => value !== null)),
    'config-keys': asList(written['config-keys']),
    description: asList(written.description),
  }
  for (const name of ['evals-only', 'all-evals', 'append-only']) fields[name] ??= false
  return fields as unknown as EntryFields
}

/** An entry, or all that is wrong with it. */
export function readEntry(content: Content, extra: ExtraFields): { entry?: Entry; findings: Finding[] } {
  const { value, faults } = check<WrittenEntry>(changelogSchema, content, (_, name) =>
    extra.entry.includes(name) ? 'allow' : undefined,
  )
  const explained = faults.map(({ path, finding: fault }) => {
    const type = path.length === 2 && path[0] === 'scenario-type' && valueAt(value, ...path)
    return typeof type === 'string' ? { ...fault, ...unknownScenarioFix(type) } : fault
  })
  if (faults.length > 0) return { findings: explained }
  const findings = (['append-only', 'no-evals'] as const).flatMap((name) =>
    EXCLUDES[name]
      .filter((other) => value[name] && value[other])
      .map((other) =>
        finding('conflicting-fields', content.at(other), say`${name} excludes ${other}.`, 'Remove one of them.'),
      ),
  )
  return { entry: findings.length > 0 ? undefined : { fields: withDefaults(value), content }, findings }
}
