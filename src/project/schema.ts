// Checks a parsed YAML value against a JSON schema. A value that is only written differently, such as `"8"` for 8 or
// `MTP` for `mtp`, is corrected. Every other error becomes a finding.

import type { ErrorObject, ValidateFunction } from 'ajv'
import { type Finding, finding } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { distinctBy, type Fields, groupBy, isMap, lookUp } from '../values.js'
import type { YamlContent } from '../yaml/parts.js'
import { coerceQuotedScalar } from '../yaml/scalars.js'
import type { FieldPath } from '../yaml/values.js'
import { explainInvalidValue, explainUnknownField, isTypoFor } from './schema-messages.js'

/** A finding with the path of the field that it is about, so that a caller can tell which values to distrust. */
export interface FieldFinding {
  path: FieldPath
  finding: Finding
}

/**
 * Decides about a field that the schema does not have, in the map at `path`.
 * It returns 'allow' to accept the field, a finding to report instead of the usual one, or undefined for the usual one.
 */
export type UnknownFieldHandler = (
  path: FieldPath,
  name: string,
  knownFields: string[],
) => 'allow' | Finding | undefined

/** For a field's name, the values that the settings allow beside those of the schema. */
export type ExtraChoices = Record<string, string[]>

/** Ajv gives a path as a JSON pointer, such as `/rows/0/tp`, in which `~1` stands for `/` and `~0` for `~`. */
function getErrorPath({ instancePath }: ErrorObject): string[] {
  const steps = instancePath.split('/').slice(1)
  return steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'))
}

/** The valid value that was meant by a quoted number or boolean, or by a word in another letter case. */
function findIntendedValue({ keyword, data, params }: ErrorObject): unknown {
  if (typeof data !== 'string') return undefined
  const word = data.trim().toLowerCase()
  if (keyword === 'enum') return params.allowedValues.includes(word) ? word : undefined
  if (keyword !== 'type') return undefined
  const value = coerceQuotedScalar(word)
  const expectedType = params.type === 'integer' ? 'number' : params.type
  return typeof value === expectedType ? value : undefined
}

/** Corrects an error in place if the value is only written differently. Returns whether it did. */
function tryToCorrect(root: unknown, error: ErrorObject): boolean {
  const path = getErrorPath(error)
  const name = path.pop()
  if (name === undefined) return false
  let parent = root as Fields
  for (const step of path) parent = parent[step] as Fields

  // A field with no value counts as absent.
  if (error.data === null && isMap(parent)) {
    delete parent[name]
    return true
  }
  const intended = findIntendedValue(error)
  if (intended === undefined) return false
  parent[name] = intended
  return true
}

/** Adds the extra choices to each error about a choice, and drops the errors that they settle. */
function applyExtraChoices(errors: ErrorObject[], extraChoices: ExtraChoices): ErrorObject[] {
  return errors.flatMap((error) => {
    const extras = error.keyword === 'enum' ? lookUp(extraChoices, getErrorPath(error).at(-1) ?? '') : undefined
    if (!extras) return error
    if (extras.includes(error.data as string)) return []
    return { ...error, params: { allowedValues: [...error.params.allowedValues, ...extras], canBeDeclared: true } }
  })
}

/** Returns the value with its spelling corrected, and the schema's errors that remain. `written` is not changed. */
export function coerceToSchema(
  validate: ValidateFunction,
  written: unknown,
  extraChoices: ExtraChoices = {},
): { value: unknown; errors: ErrorObject[] } {
  if (validate(written)) return { value: written, errors: [] }
  // YAML aliases share one value between several places, so correct a copy that shares nothing.
  const value: unknown = JSON.parse(JSON.stringify(written))
  // A correction can bring other parts of the schema into play, so repeat until there is none left to make.
  while (true) {
    // An `if` error says only that a branch failed, and that branch's errors are listed too.
    const schemaErrors = (validate.errors ?? []).filter(({ keyword }) => keyword !== 'if')
    const errors = applyExtraChoices(schemaErrors, extraChoices)
    let hasCorrected = false
    for (const error of errors) {
      if (tryToCorrect(value, error)) hasCorrected = true
    }
    if (!hasCorrected) return { value, errors }
    validate(value)
  }
}

function reportMissingField(error: ErrorObject, content: YamlContent): FieldFinding {
  const mapPath = getErrorPath(error)
  const name: string = error.params.missingProperty
  return {
    path: [...mapPath, name],
    finding: finding('missing-field', content.at(...mapPath), say`${name} is missing.`, 'Add it, with a value.'),
  }
}

function reportUnknownField(
  error: ErrorObject,
  content: YamlContent,
  onUnknownField?: UnknownFieldHandler,
): FieldFinding | undefined {
  const mapPath = getErrorPath(error)
  const name: string = error.params.additionalProperty
  const path = [...mapPath, name]
  const knownFields = Object.keys(error.parentSchema?.properties ?? {})
  const decision = onUnknownField?.(mapPath, name, knownFields)
  if (decision === 'allow') return undefined
  if (decision) return { path, finding: decision }
  // Only the files that can have extra fields come with a handler.
  const { message, fix } = explainUnknownField(name, knownFields, onUnknownField !== undefined)
  return { path, finding: finding('unknown-field', content.at(...path), message, fix) }
}

function reportInvalidValue(error: ErrorObject, content: YamlContent): FieldFinding {
  const path = getErrorPath(error)
  const { message, fix } = explainInvalidValue(error, path)
  return { path, finding: finding('invalid-value', content.at(...path), message, fix, { group: error.schemaPath }) }
}

function reportSchemaError(
  error: ErrorObject,
  content: YamlContent,
  onUnknownField?: UnknownFieldHandler,
): FieldFinding | undefined {
  if (error.keyword === 'required') return reportMissingField(error, content)
  if (error.keyword === 'additionalProperties') return reportUnknownField(error, content, onUnknownField)
  return reportInvalidValue(error, content)
}

function reportDuplicateFields(content: YamlContent): FieldFinding[] {
  return content.duplicateFields.map(({ path, firstLine, line }) => {
    const name = String(path.at(-1))
    const place = { ...content.at(), line }
    const message = say`${name} appears twice.`
    // A second `config-keys` means that a changelog entry lost its dash, and ran into the one before it.
    const fix = name === 'config-keys' ? say`A new entry starts with ${'- '} at the margin.` : 'Keep one of them.'
    const related = [{ file: place.file, line: firstLine }]
    return { path, finding: finding('duplicate-key', place, message, fix, { related }) }
  })
}

/** `imgae: x` is one mistake. The error about the unknown field names `image`, so none need say that it is missing. */
function dropFieldsMissingThroughTypos(findings: FieldFinding[]): FieldFinding[] {
  const getMapId = ({ path }: FieldFinding): string => JSON.stringify(path.slice(0, -1))
  const getName = ({ path }: FieldFinding): string => String(path.at(-1))
  const unknownFields = findings.filter((found) => found.finding.rule === 'unknown-field')
  const unknownByMap = groupBy(unknownFields, getMapId)
  const hasTypo = (missing: FieldFinding): boolean =>
    unknownByMap.get(getMapId(missing))?.some((unknown) => isTypoFor(getName(unknown), getName(missing))) ?? false
  return findings.filter((found) => found.finding.rule !== 'missing-field' || !hasTypo(found))
}

export interface SchemaResult<T> {
  /** With its spelling corrected. It is certain to be a `T` only if there are no findings. */
  value: T
  findings: FieldFinding[]
}

/** Reports duplicate fields and the schema's errors, with at most one error for each field. */
export function checkAgainstSchema<T>(
  validate: ValidateFunction,
  content: YamlContent,
  onUnknownField?: UnknownFieldHandler,
  extraChoices?: ExtraChoices,
): SchemaResult<T> {
  const { value, errors } = coerceToSchema(validate, content.value, extraChoices)
  const schemaFindings = errors
    .map((error) => reportSchemaError(error, content, onUnknownField))
    .filter((found) => found !== undefined)
  const firstPerField = distinctBy(dropFieldsMissingThroughTypos(schemaFindings), ({ path }) => JSON.stringify(path))
  return { value: value as T, findings: [...reportDuplicateFields(content), ...firstPerField] }
}

export const withoutPaths = (findings: FieldFinding[]): Finding[] => findings.map((found) => found.finding)
