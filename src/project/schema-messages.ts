// Explains a JSON schema's errors in the words of someone who edits YAML, each with a fix.

import type { ErrorObject } from 'ajv'
import { isOneEditAway, say, suggestName } from '../findings/text.js'
import { asList, isMap } from '../values.js'
import { DEFAULT_SETTINGS_FILE } from './settings.js'

interface ErrorText {
  message: string
  fix: string
}

const TYPE_NAMES: Record<string, string> = {
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  string: 'text',
  array: 'a list',
  object: 'a map of fields',
}

/** Whether a name is one typo away from a known one, as `conc_list`, `imgae` and `tp:8` are. */
export function isTypoFor(name: string, known: string): boolean {
  return (
    name.split(':')[0] === known || isOneEditAway(name.toLowerCase().replaceAll('_', '-'), known.replaceAll('_', '-'))
  )
}

/** The start of a message: "`tp`" for the path `row/tp`, and "An item of `conc-list`" for `row/conc-list/2`. */
function describeField(path: string[]): string {
  const name = path.findLast((step) => !/^\d+$/.test(step))
  if (name === undefined) return 'This'
  return name === path.at(-1) ? say`${name}` : say`An item of ${name}`
}

function describeActualValue(value: unknown): string {
  if (Array.isArray(value)) return 'a list'
  if (isMap(value)) return 'a map'
  return value === null ? 'empty' : say`${String(value)}`
}

function explainWrongType({ data, params }: ErrorObject, field: string): ErrorText {
  const allowedTypes = asList<string>(params.type)
  const expected = TYPE_NAMES[allowedTypes[0] as string]
  const message = `${field} must be ${expected}, and YAML reads it as ${describeActualValue(data)}.`
  if (allowedTypes.includes('string') && !Array.isArray(data)) return { message, fix: 'Put the whole text in quotes.' }
  if (allowedTypes.includes('array')) return { message, fix: say`Start each item with ${'- '}, or write ${'[a, b]'}.` }
  return { message, fix: `Write ${expected}.` }
}

/** Explains an error about the value at `path`. */
export function explainInvalidValue(error: ErrorObject, path: string[]): ErrorText {
  const { keyword, params, data, parentSchema } = error
  const field = describeField(path)
  if (keyword === 'type') return explainWrongType(error, field)
  if (keyword === 'minItems') return { message: `${field} is an empty list.`, fix: 'Give it an item, or remove it.' }
  if (keyword === 'pattern' && !String(data).trim()) return { message: `${field} is empty.`, fix: 'Give it a value.' }

  const message = field + say` cannot be ${String(data)}.`
  if (keyword === 'pattern') return { message, fix: `It must be: ${parentSchema?.description}` }
  if (keyword === 'enum') {
    // Leave out choices such as `false`, which is only there because YAML reads `off` that way.
    const choices: string[] = params.allowedValues.filter(Boolean).map(String)
    const fix = say`The choices are ${choices}.`
    if (!params.canBeDeclared || choices.some((choice) => isTypoFor(String(data), choice))) return { message, fix }
    const setting = `extra-values: { ${path.at(-1)}: [${String(data).toLowerCase()}] }`
    return {
      message,
      fix: `${fix} ${say`To allow a new one, put ${setting} in the settings, ${DEFAULT_SETTINGS_FILE}.`}`,
    }
  }
  // The only other keywords that our schemas use are bounds, such as `minimum`.
  const bound = `${params.comparison} ${params.limit}`
  return { message, fix: say`Use a value ${bound}.` }
}

/** `canBeDeclared` says whether the setting `extra-fields` could allow a field in this place. */
export function explainUnknownField(name: string, knownFields: string[], canBeDeclared: boolean): ErrorText {
  const message = say`${name} is not a field here.`
  // YAML reads `{ tp:8 }` as a field named `tp:8`.
  const [beforeColon = ''] = name.split(':')
  if (knownFields.includes(beforeColon)) return { message, fix: 'Put a space after the colon.' }

  // Never advise declaring a typo: the job would then run without the field that was meant.
  const isTypo = knownFields.some((field) => isTypoFor(name, field))
  const declareHint = canBeDeclared && !isTypo ? say`, or declare it under ${'extra-fields'} in the settings` : ''
  return { message, fix: `${suggestName(name, knownFields)}Correct or remove it${declareHint}.` }
}
