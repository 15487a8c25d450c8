// Sorts the descriptions of the new changelog entries by the keys that they are about, so that each is shown once.

import type { Selection } from '../plan/selection.js'
import { groupBy } from '../values.js'

export interface Descriptions {
  keys: string[]
  texts: string[]
}

/** Groups the texts that are about exactly the same keys. A text that several entries repeat counts once. */
export function groupDescriptions(entrySelections: Selection[]): Descriptions[] {
  const keysByText = new Map<string, Set<string>>()
  for (const { entry, keys } of entrySelections) {
    for (const text of entry?.fields.description ?? []) {
      const textKeys = keysByText.get(text) ?? new Set()
      for (const key of keys) textKeys.add(key)
      keysByText.set(text, textKeys)
    }
  }
  const described = Array.from(keysByText, ([text, keys]) => ({ text, keys: [...keys] }))
  const groups = groupBy(described, ({ keys }) => JSON.stringify(keys.toSorted()))
  return Array.from(groups.values(), (group) => ({ keys: group[0].keys, texts: group.map(({ text }) => text) }))
}
