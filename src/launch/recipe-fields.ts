// Reads one field of a recipe file's variant: its value if that has the expected type, and where it is written.

import type { Place } from '../findings/finding.js'
import { valueAt } from '../values.js'
import { coerceQuotedScalar } from '../yaml/scalars.js'
import type { FieldPath } from '../yaml/values.js'
import type { Variant } from './recipe-file.js'

/** A value from a recipe file, with the field that a finding about it should point to. */
export interface Fact<T> {
  value: T
  /** The field's name, as the file spells it. */
  name: string
  at(): Place
}

export type TypeGuard<T> = (value: unknown) => value is T

export const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && Number(value) >= 0
export const isText = (value: unknown): value is string => typeof value === 'string'
export const isBoolean = (value: unknown): value is boolean => typeof value === 'boolean'
export const isPresent = (value: unknown): value is unknown => value !== undefined && value !== null

/** The value at a path, if it has the right type. A quoted number or boolean, such as `"8"`, is accepted. */
export function readFact<T>(variant: Variant, hasType: TypeGuard<T>, ...path: FieldPath): Fact<T> | undefined {
  const written = valueAt(variant.values(), ...path)
  const value = hasType(written) ? written : coerceQuotedScalar(written)
  if (!hasType(value)) return undefined
  return { value, name: String(path.at(-1)), at: () => variant.at(...path) }
}
