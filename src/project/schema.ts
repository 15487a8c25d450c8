// Checks a value against its schema, reads what is only spelled differently, and words the rest as findings.

import type { ErrorObject, ValidateFunction } from 'ajv'
import { type Finding, finding } from '../findings/finding.js'
import { isOneEdit, say, suggest } from '../findings/text.js'
import { asList, distinctBy, type Fields, isMap } from '../values.js'
import type { Content } from '../yaml/parts.js'
import { retyped } from '../yaml/scalars.js'
import type { Path } from '../yaml/values.js'

/** A finding, and the path of the field that it is about. */
export interface Fault {
  path: Path
  finding: Finding
}

/** Decides on a field that the schema lacks: 'allow' it, or word the finding better. */
export type UnknownField = (path: Path, name: string, known: string[]) => 'allow' | Finding | undefined

const TYPE_WORDS: Record<string, string> = {
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  string: 'text',
  array: 'a list',
  object: 'a map of fields',
}

const pathOf = ({ instancePath }: ErrorObject): string[] =>
  instancePath
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'))

/** The value that a quoted number or boolean, or a word in another letter case, stands for. */
function respelled({ keyword, data, params }: ErrorObject): unknown {
  if (typeof data !== 'string') return undefined
  const word = data.trim().toLowerCase()
  if (keyword === 'enum') return params.allowedValues.find((allowed: unknown) => allowed === word)
  if (keyword !== 'type') return undefined
  const value = retyped(word)
  return typeof value === (params.type === 'integer' ? 'number' : params.type) ? value : undefined
}

/** Mends one error in place, if it is a matter of spelling. A null field counts as absent. */
function mend(root: unknown, error: ErrorObject): boolean {
  const path = pathOf(error)
  const name = path.pop()
  if (name === undefined) return false
  const parent = path.reduce((value, step) => (value as Fields)[step], root) as Fields
  if (error.data === null && isMap(parent)) return delete parent[name]
  const value = respelled(error)
  if (value !== undefined) parent[name] = value
  return value !== undefined
}

function describeType({ data, params }: ErrorObject, name: string): [string, string] {
  const types = asList<string>(params.type)
  const expected = TYPE_WORDS[types[0] as string]
  const found = Array.isArray(data) ? 'a list' : isMap(data) ? 'a map' : data === null ? 'empty' : say`${String(data)}`
  const message = `${name} must be ${expected}, and YAML reads it as ${found}.`
  if (types.includes('string') && !Array.isArray(data)) return [message, 'Put the whole text in quotes.']
  if (types.includes('array')) return [message, say`Start each item with ${'- '}, or write ${'[a, b]'}.`]
  return [message, `Write ${expected}.`]
}

function describeValue(error: ErrorObject, name: string): [string, string] {
  const { keyword, params, data, parentSchema } = error
  if (keyword === 'type') return describeType(error, name)
  if (keyword === 'minItems') return [`${name} is an empty list.`, 'Give it an item, or remove it.']
  if (keyword === 'pattern' && !String(data).trim()) return [`${name} is empty.`, 'Give it a value.']
  const message = name + say` cannot be ${String(data)}.`
  if (keyword === 'pattern') return [message, `It must be: ${parentSchema?.description}`]
  if (keyword !== 'enum') return [message, say`Use a value ${`${params.comparison} ${params.limit}`}.`]
  return [message, say`The choices are ${params.allowedValues.filter(Boolean).map(String)}.`]
}

function fieldName(path: Path): string {
  const name = path.findLast((step) => !/^\d+$/.test(String(step)))
  if (name === undefined) return 'This'
  return name === path.at(-1) ? say`${String(name)}` : say`An item of ${String(name)}`
}

function describe(error: ErrorObject, content: Content, unknownField?: UnknownField): Fault[] {
  const path = pathOf(error)
  if (error.keyword === 'required') {
    const name: string = error.params.missingProperty
    const missing = finding('missing-field', content.at(...path), say`${name} is missing.`, 'Add it, with a value.')
    return [{ path: [...path, name], finding: missing }]
  }
  if (error.keyword !== 'additionalProperties') {
    return [
      {
        path,
        finding: finding('invalid-value', content.at(...path), ...describeValue(error, fieldName(path)), {
          group: error.schemaPath,
        }),
      },
    ]
  }
  const name: string = error.params.additionalProperty
  const known = Object.keys(error.parentSchema?.properties ?? {})
  const verdict = unknownField?.(path, name, known)
  if (verdict === 'allow') return []
  const isSlip = known.some((field) => isOneEdit(name.toLowerCase().replaceAll('_', '-'), field))
  const declare = unknownField && !isSlip ? say`, or declare it under ${'extra-fields'} in the settings` : ''
  const fix = known.includes(name.split(':')[0] ?? '')
    ? 'Put a space after the colon.'
    : `${suggest(name, known)}Correct or remove it${declare}.`
  const unknown = verdict ?? finding('unknown-field', content.at(...path, name), say`${name} is not a field here.`, fix)
  return [{ path: [...path, name], finding: unknown }]
}

function repeatFaults({ repeats, at }: Content): Fault[] {
  return repeats.map(({ path, firstLine, line }) => {
    const name = String(path.at(-1))
    const message = say`${name} appears twice.`
    const fix = name === 'config-keys' ? say`A new entry starts with ${'- '} at the margin.` : 'Keep one of them.'
    const related = [{ file: at().file, line: firstLine }]
    return { path, finding: finding('duplicate-key', { ...at(), line }, message, fix, { related }) }
  })
}

/** The value as it was meant, and what the schema still has against it. */
export function respell(validate: ValidateFunction, written: unknown): { value: unknown; errors: ErrorObject[] } {
  if (validate(written)) return { value: written, errors: [] }
  // Aliases share values between keys, so mend a copy.
  const value: unknown = JSON.parse(JSON.stringify(written))
  for (;;) {
    const errors = (validate.errors ?? []).filter(({ keyword }) => keyword !== 'if')
    if (errors.filter((error) => mend(value, error)).length === 0) return { value, errors }
    validate(value)
  }
}

/** The value has the schema's type only where there are no faults. */
export function check<T>(
  validate: ValidateFunction,
  content: Content,
  unknownField?: UnknownField,
): { value: T; faults: Fault[] } {
  const { value, errors } = respell(validate, content.value)
  const faults = errors.flatMap((error) => describe(error, content, unknownField))
  return { value: value as T, faults: [...repeatFaults(content), ...distinctBy(faults, ({ path }) => path.join('\0'))] }
}

export const withoutPaths = (faults: Fault[]): Finding[] => faults.map((fault) => fault.finding)

export const isUnder = (path: Path, top: Path): boolean =>
  top.every((step, index) => String(step) === String(path[index]))
