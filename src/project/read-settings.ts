// Reads the optional settings file, `.github/sweep-matrix.yaml`, and checks what its schema cannot.

import { type Finding, finding, Refusal } from '../findings/finding.js'
import type { RuleFacts, RuleLevels } from '../findings/raised.js'
import { say, suggestName } from '../findings/text.js'
import type { SettingsFile } from '../generated/settings.js'
import { settingsSchema } from '../generated/validators.js'
import type { Revision } from '../revisions/revision.js'
import { parseYamlFile, type YamlContent } from '../yaml/parts.js'
import { checkPastedCharacters } from './pasted.js'
import { checkAgainstSchema, type FieldFinding } from './schema.js'
import { applySettingDefaults, COMPUTED_FIELDS, DEFAULT_SETTINGS_FILE, type Settings } from './settings.js'
import { readSource, requireSource } from './source.js'

/** What a launch file's pattern may hold. Each is replaced with a value of the job. */
const LAUNCH_PLACEHOLDERS = ['{model-prefix}', '{precision}', '{hw}', '{framework}', '{mtp}']

/** A rule as far as the settings need to know it: they may name it, and change its level unless that is fixed. */
export type KnownRule = RuleFacts & { name: string }

function* checkRuleLevels(levels: RuleLevels, knownRules: KnownRule[], { at }: YamlContent): Generator<Finding> {
  const names = knownRules.map((rule) => rule.name)
  for (const [name, level] of Object.entries(levels)) {
    const rule = knownRules.find((known) => known.name === name)
    if (!rule) {
      const fix = `${suggestName(name, names)}Correct or remove it.`
      yield finding('invalid-value', at('rules', name), say`${name} is not a rule.`, fix)
    } else if (rule.fixed && level !== rule.level) {
      const message = say`The level of ${name} cannot be changed.`
      yield finding('invalid-value', at('rules', name), message, 'Remove this line.')
    }
  }
}

function* checkExtraFields({ extraFields }: Settings, { at }: YamlContent): Generator<Finding> {
  // Extra fields in these three places become top-level fields of a job.
  for (const place of ['config', 'scenario', 'row'] as const) {
    for (const name of extraFields[place]) {
      if (!COMPUTED_FIELDS.includes(name)) continue
      const message = say`Jobs already get a field ${name}.`
      yield finding('invalid-value', at('extra-fields', place), message, 'Choose another name.')
    }
  }
}

function checkPathCharacters(path: string | undefined, field: string[], { at }: YamlContent): Finding[] {
  // A single space between two words is fine in a path, so hide it from the check.
  const withoutInnerSpaces = path?.replace(/(?<=\S) (?=\S)/g, '_')
  return checkPastedCharacters(withoutInnerSpaces, say`${field.join('.')}`, () => at(...field))
}

function checkPaths(settings: Settings, content: YamlContent): Finding[] {
  const paths = {
    'config-dir': settings.configDir,
    'changelog-file': settings.changelogFile,
    'runners-file': settings.runnersFile,
    'priority-file': settings.priorityFile,
    'contribution-template': settings.contributionTemplate,
  }
  return Object.entries(paths).flatMap(([name, path]) => checkPathCharacters(path, [name], content))
}

function* checkLaunchPatterns({ launchFiles }: Settings, content: YamlContent): Generator<Finding> {
  for (const [kind, patterns] of Object.entries(launchFiles)) {
    const field = ['launch-files', kind]
    for (const pattern of patterns) yield* checkPathCharacters(pattern, field, content)
    const wordsInBraces = patterns.flatMap((pattern) => pattern.match(/\{[^{}]*\}/g) ?? [])
    for (const word of wordsInBraces) {
      if (LAUNCH_PLACEHOLDERS.includes(word)) continue
      const fix = say`The choices are ${LAUNCH_PLACEHOLDERS}.`
      yield finding('invalid-value', content.at(...field), say`${word} is not a placeholder.`, fix)
    }
  }
}

/** A model under `vendor-evals` takes a map or `off`, and the schema's error would name only one of the two. */
function clarifyVendorEvalsFix({ path, finding: found }: FieldFinding): Finding {
  if (path.length !== 2 || path[0] !== 'vendor-evals') return found
  return { ...found, fix: say`Write ${'{ eval-framework: …, eval-suite: … }'}, or ${'off'}.` }
}

/**
 * Reads the settings, or refuses them. Only the default file may be absent: going on after a mistyped name would
 * silently drop every setting.
 * The rules live in a higher folder, so the caller passes them in. Without them, `rules:` is not checked.
 */
export async function readSettings(
  revision: Revision,
  file: string = DEFAULT_SETTINGS_FILE,
  knownRules?: KnownRule[],
): Promise<Settings> {
  const source = file === DEFAULT_SETTINGS_FILE ? await readSource(revision, file) : await requireSource(revision, file)
  const content = source && parseYamlFile(source)
  if (!content || content.value === null) return applySettingDefaults(file, {})

  const { value, findings: schemaFindings } = checkAgainstSchema<SettingsFile>(settingsSchema, content)
  if (schemaFindings.length > 0) throw new Refusal(schemaFindings.map(clarifyVendorEvalsFix))

  const settings = applySettingDefaults(file, value)
  const findings = [
    ...(knownRules ? checkRuleLevels(settings.rules, knownRules, content) : []),
    ...checkExtraFields(settings, content),
    ...checkPaths(settings, content),
    ...checkLaunchPatterns(settings, content),
  ]
  if (findings.length > 0) throw new Refusal(findings)
  return settings
}
