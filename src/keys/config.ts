// Reads one key of a master file. It checks the key's name and fields, and returns either its `Config` or its errors.

import { type Finding, finding, findingsOrRethrow } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { masterSchema } from '../generated/validators.js'
import { checkAgainstSchema, withoutPaths } from '../project/schema.js'
import { omitNulls } from '../values.js'
import type { Part, YamlContent } from '../yaml/parts.js'
import { checkConfigRules, findRootCause } from './config-rules.js'
import { detectLayout } from './layout.js'
import type { Config } from './model.js'
import { normalizeRow } from './normalize-row.js'
import { listWrittenRows, type WrittenConfig } from './rows.js'
import { type FieldPolicy, type UndeclaredKeyField, UnknownFields } from './unknown-fields.js'

export interface ConfigResult {
  /** Absent if there are findings. */
  config?: Config
  findings: Finding[]
  /** The key's fields that neither the schema nor the settings know. */
  undeclared: UndeclaredKeyField[]
  /** The names of the key's fields that only the settings know. */
  declared: string[]
}

function checkKeyName([first, ...repeats]: [Part, ...Part[]]): Finding[] {
  const key = first.name
  const findings = repeats.map(({ file, line }) =>
    finding('duplicate-key', { file, line, key }, 'The key appears twice.', 'Rename or remove one of them.', {
      related: [{ file: first.file, line: first.line }],
    }),
  )
  // A changelog entry would read the `*` as a wildcard.
  if (key.includes('*') || !key) {
    const message = say`A key needs a name, without ${'*'}.`
    findings.push(finding('invalid-value', { file: first.file, line: first.line, key }, message, 'Rename it.'))
  }
  return findings
}

function buildConfig(key: string, written: WrittenConfig, content: YamlContent): Config {
  return {
    key,
    multinode: written.multinode,
    layout: detectLayout(written),
    fields: { disagg: false, ...omitNulls(written, 'multinode', 'scenarios', 'seq-len-configs', 'srt-recipe-dir') },
    rows: listWrittenRows(written).map((row) => normalizeRow(row, written, content)),
    at: content.at,
  }
}

/** A key's config, or all that is wrong with it. `parts` holds each place where the key is defined, normally one. */
export function readConfig(parts: [Part, ...Part[]], policy: FieldPolicy): ConfigResult {
  const key = parts[0].name
  let content: YamlContent
  try {
    content = parts[0].read()
  } catch (thrown) {
    const findings = findingsOrRethrow(thrown).map((error) => ({ ...error, key }))
    return { findings, undeclared: [], declared: [] }
  }

  const unknownFields = new UnknownFields(content, policy)
  const { value: written, findings: schemaErrors } = checkAgainstSchema<WrittenConfig>(
    masterSchema,
    content,
    unknownFields.decide,
    policy.extraValues,
  )
  const rootCause = findRootCause(written, schemaErrors, content)
  const fieldErrors = rootCause
    ? [rootCause]
    : [...withoutPaths(schemaErrors), ...checkConfigRules(written, schemaErrors, content)]
  const findings = [...checkKeyName(parts), ...fieldErrors]
  const { undeclared, declared } = unknownFields
  if (findings.length > 0) return { findings, undeclared, declared }
  return { config: buildConfig(key, written, content), findings, undeclared, declared }
}
