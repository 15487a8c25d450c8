import type { Script, Setting } from '../launch/script.js'
import { distinct, groupBy } from '../values.js'

export interface SettingChange {
  /** `--flag`, `VARIABLE`, `unset VARIABLE`, or a field of a recipe file. */
  name: string
  before: string[]
  after: string[]
  /** The variants of a recipe file that it is in, unless it is in all that the key uses. */
  variants?: string[]
}

/** Each on one line, however the script spreads it. */
const valuesOf = (settings: Setting[]): string[] =>
  settings.flatMap(([, value]) => value?.replaceAll('\\\n', '').replace(/\s+/g, ' ') ?? [])

/** Flags, then variables, that were added, removed or given other values. */
export function scriptChanges(before: Script, after: Script): SettingChange[] {
  const [old, fresh] = [groupBy(before.settings, ([name]) => name), groupBy(after.settings, ([name]) => name)]
  return distinct([...fresh.keys(), ...old.keys()])
    .flatMap((name) => {
      const [was, is] = [old.get(name) ?? [], fresh.get(name) ?? []]
      const change = { name, before: valuesOf(was), after: valuesOf(is) }
      // A variable that gains its first flag, or loses its last, is still there.
      if (was.length === is.length && change.before.length !== change.after.length) return []
      // A flag that only stands in more or fewer places has kept its value.
      const [value, ...others] = distinct([...change.before, ...change.after])
      return was.length > 0 && is.length > 0 && value && others.length === 0 ? [] : change
    })
    .filter((change) => JSON.stringify(change.before) !== JSON.stringify(change.after))
    .sort((a, b) => Number(b.name.startsWith('-')) - Number(a.name.startsWith('-')))
}
