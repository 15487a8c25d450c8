// Which flags and variables differ between two versions of a benchmark script.

import type { Script, ScriptOption } from '../launch/script-facts.js'
import { distinct, groupBy, removeMatchingPairs } from '../values.js'

/** One flag, variable or field of a launch file that was added, removed or given other values. */
export interface SettingChange {
  /** `--flag`, `VARIABLE`, `unset VARIABLE`, or a field of a recipe file. */
  name: string
  /** Its value in each place that sets it. If there are many places, only those that differ. Empty for a bare flag. */
  before: string[]
  after: string[]
  /** The variants of a recipe file that have this change. Absent if all those that the key uses have it. */
  variants?: string[]
}

const MAX_UNCHANGED_PLACES = 2

/** Joins continued lines and collapses whitespace, so that re-indenting a value does not count as changing it. */
export const toSingleLine = (value: string): string => value.replaceAll('\\\n', '').replace(/\s+/g, ' ')

/** A variable that holds flags, such as `ARGS="--tp 8"`, has no value here: its flags are options of their own. */
function listValues(options: ScriptOption[]): string[] {
  return options
    .map(({ value }) => value)
    .filter((value) => value !== undefined)
    .map(toSingleLine)
}

/** A launcher may set one name in dozens of places. Of so many, keeps only the places whose value differs. */
function omitUnchangedPlaces(before: string[], after: string[]): Pick<SettingChange, 'before' | 'after'> {
  if (Math.min(before.length, after.length) <= MAX_UNCHANGED_PLACES) return { before, after }
  const toPlaces = (values: string[]) => values.map((value) => ({ value }))
  const [lost, gained] = removeMatchingPairs([toPlaces(before), toPlaces(after)], ({ value }) => value)
  // Also true if the places were only reordered, since none is then left.
  const hasNoValue = [...lost, ...gained].every(({ value }) => value === '')
  if (hasNoValue) return { before, after }
  return { before: lost.map(({ value }) => value), after: gained.map(({ value }) => value) }
}

/** Compares all the places where one name is set. Returns nothing if a reviewer would see no difference. */
function compareSetting(name: string, oldPlaces: ScriptOption[], newPlaces: ScriptOption[]): SettingChange | undefined {
  const before = listValues(oldPlaces)
  const after = listValues(newPlaces)
  if (JSON.stringify(before) === JSON.stringify(after)) return undefined

  // `ARGS=""` became `ARGS="--flag"`, or the reverse. The flag is reported, and the variable is still there.
  if (oldPlaces.length === newPlaces.length && before.length !== after.length) return undefined

  // A setting that appears in more or fewer places, always with the same value, has not changed.
  const values = distinct([...before, ...after])
  const isInBothVersions = oldPlaces.length > 0 && newPlaces.length > 0
  if (isInBothVersions && values.length === 1 && values[0] !== '') return undefined

  return { name, ...omitUnchangedPlaces(before, after) }
}

/** The flags, and then the variables, that were added, removed or given other values. */
export function listScriptChanges(before: Script, after: Script): SettingChange[] {
  const oldByName = groupBy(before.options, ({ name }) => name)
  const newByName = groupBy(after.options, ({ name }) => name)
  const changes = distinct([...newByName.keys(), ...oldByName.keys()])
    .map((name) => compareSetting(name, oldByName.get(name) ?? [], newByName.get(name) ?? []))
    .filter((change) => change !== undefined)
  const flags = changes.filter(({ name }) => name.startsWith('-'))
  const variables = changes.filter(({ name }) => !name.startsWith('-'))
  return [...flags, ...variables]
}
