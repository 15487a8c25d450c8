// Finds where a row, its script or its recipe file sets a synthetic acceptance length.
// That setting makes an engine accept a fixed average number of speculated tokens per step, without verifying them.

import type { Place } from '../../findings/finding.js'
import { listAdditionalSettings, type Recipe } from '../../keys/recipe.js'
import { listLeafValues } from '../../launch/recipe-facts.js'
import type { Variant } from '../../launch/recipe-file.js'
import { groupAssignmentsByName } from '../../launch/script.js'
import type { Word } from '../../launch/script-facts.js'
import type { ScriptUse } from '../scripts/in-scope.js'

/** One place that sets an acceptance length. */
export interface AcceptanceSetting {
  /** The engine's name for the setting, if we know which one is used. */
  name?: string
  /** Absent if we cannot see the value. */
  length?: number
  at(): Place
}

/**
 * Each engine's name for the setting, followed by a number or a variable if there is one.
 * Matches `SGLANG_SIMULATE_ACC_LEN=2.5` and `\"synthetic_acceptance_length\": $LENGTH`.
 */
const ACCEPTANCE_SETTING =
  /(SGLANG_SIMULATE_ACC_LEN|synthetic_acceptance_length|spec-decode-acceptance-(?:length|rate)|TLLM_SPEC_DECODE_FORCE_NUM_ACCEPTED_TOKENS|SYNTHETIC_ACCEPTANCE_LENGTH)[\\"':=\s]*(?:([\d.]+)|\$\{?(\w+))?/g
/** `SYNTHETIC_ACCEPTANCE=true`, which leaves it to the launcher to set the length. */
const ACCEPTANCE_SWITCHED_ON = /^SYNTHETIC_ACCEPTANCE=(?!false|0)/i
const PLAIN_NUMBER = /^\d+(?:\.\d+)?$/

interface WrittenNumber {
  value: number
  at(): Place
}

/** `search` is used because `test` would keep its position in a global pattern from one call to the next. */
const mentionsSetting = (text: string): boolean => text.search(ACCEPTANCE_SETTING) >= 0

function toAcceptanceLength(settingName: string, value: number): number | undefined {
  // A rate cannot be compared with a length.
  if (settingName.endsWith('rate')) return undefined
  // TensorRT-LLM does not count the one token that is always accepted.
  return settingName.startsWith('TLLM') ? value + 1 : value
}

function findSettingsInText(
  text: string,
  at: () => Place,
  resolveVariable: (variable: string) => WrittenNumber[] = () => [],
): AcceptanceSetting[] {
  const settings: AcceptanceSetting[] = []
  for (const [, name = '', literal, variable] of text.matchAll(ACCEPTANCE_SETTING)) {
    let numbers: WrittenNumber[] = []
    if (literal) numbers = [{ value: Number(literal), at }]
    else if (variable) numbers = resolveVariable(variable)

    if (numbers.length === 0) settings.push({ name, at })
    for (const number of numbers) settings.push({ name, length: toAcceptanceLength(name, number.value), at: number.at })
  }
  return settings
}

function listNumbersAssignedTo(variable: string, { script, at }: ScriptUse): WrittenNumber[] {
  const numbers: WrittenNumber[] = []
  for (const assignment of groupAssignmentsByName(script).get(variable) ?? []) {
    const [word] = assignment.words
    if (word && PLAIN_NUMBER.test(word.text)) numbers.push({ value: Number(word.text), at: () => at(word.line) })
  }
  return numbers
}

/** Searches a command's words or, with `assignedName`, an assignment's. */
function findSettingsInWords(words: Word[], use: ScriptUse, assignedName = ''): AcceptanceSetting[] {
  const text = `${assignedName}=${words.map((word) => word.text).join(' ')}`
  const wordToPointAt = words.find((word) => mentionsSetting(word.text)) ?? words[0]
  const at = (): Place => use.at(wordToPointAt?.line ?? 1)
  return findSettingsInText(text, at, (variable) => listNumbersAssignedTo(variable, use))
}

export function findSettingsInScript(use: ScriptUse): AcceptanceSetting[] {
  const { assignments, commands, normalizedText } = use.script
  const commandsThatMaySet = commands.filter(([name]) => name?.text !== 'unset' && name?.text !== 'echo')
  const settings = [
    ...assignments.flatMap(({ name, words }) => findSettingsInWords(words, use, name)),
    ...commandsThatMaySet.flatMap((words) => findSettingsInWords(words, use)),
  ]
  // The script may set it where we do not look for values, such as in a here-document.
  if (settings.length === 0 && mentionsSetting(normalizedText)) return [{ at: () => use.at(1) }]
  return settings
}

export function findSettingsInVariant(variant: Variant): AcceptanceSetting[] {
  return listLeafValues(variant.values()).flatMap(([path, value]) =>
    findSettingsInText(`${path.at(-1)}=${JSON.stringify(value)}`, () => variant.at(...path)),
  )
}

/** Searches the `additional-settings` of the row's workers. */
export function findSettingsInRow({ fields, row }: Recipe): AcceptanceSetting[] {
  const lines = listAdditionalSettings(fields)
  const settings = lines.flatMap((line) => findSettingsInText(line, row.at))
  if (settings.length === 0 && lines.some((line) => ACCEPTANCE_SWITCHED_ON.test(line))) return [{ at: row.at }]
  return settings
}
