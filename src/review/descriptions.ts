// Sorts the descriptions of the new changelog entries by the keys that they are about, so that each is shown once.

import type { Selection } from '../plan/selection.js'
import { distinct, groupBy, groupByEach } from '../values.js'

export interface Descriptions {
  keys: string[]
  texts: string[]
}

/** Groups the texts that are about exactly the same keys. A text that several entries repeat counts once. */
export function groupDescriptions(entrySelections: Selection[]): Descriptions[] {
  const selectionsByText = groupByEach(entrySelections, ({ entry }) => entry?.fields.description ?? [])
  const described = Array.from(selectionsByText, ([text, selections]) => ({
    text,
    keys: distinct(selections.flatMap(({ keys }) => keys)),
  }))
  const groups = groupBy(described, ({ keys }) => JSON.stringify(keys.toSorted()))
  return Array.from(groups.values(), (group) => ({ keys: group[0].keys, texts: group.map(({ text }) => text) }))
}
