// Turns nested config or job fields into a flat list of names and values, so that two of them can be compared field by field.

import { groupBy, isMap } from '../values.js'

/** The entries of a map from a field's dotted name to its value as text. */
type FlatFields = [name: string, value: string][]

/** `['A=1', 'B=2', 'A=3']` gives `A` the value `1, 3`, and `B` the value `2`. */
function flattenSettings(settings: string[], prefix: string): FlatFields {
  const byVariable = groupBy(settings, (setting) => setting.split('=')[0])
  return Array.from(byVariable, ([variable, assignments]) => {
    const values = assignments.map((assignment) => assignment.slice(assignment.indexOf('=') + 1))
    return [prefix + variable, values.join(', ')]
  })
}

/**
 * A nested field gets a dotted name, such as `prefill.tp`.
 * Each variable of a worker's `additional-settings` counts as a field of that worker, such as `prefill.MAX_TOKENS`.
 */
export function flattenFields(fields: object, prefix = ''): FlatFields {
  return Object.entries(fields).flatMap(([field, value]): FlatFields => {
    const name = prefix + field
    if (value === undefined) return []
    if (isMap(value)) return flattenFields(value, `${name}.`)
    if (field === 'additional-settings' && Array.isArray(value) && value.length > 0) {
      return flattenSettings(value.map(String), prefix)
    }
    return [[name, typeof value === 'string' ? value : JSON.stringify(value)]]
  })
}
