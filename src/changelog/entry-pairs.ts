// Works out which changelog entry of the head each entry of the base became. Entries have no id, and their links
// cannot serve as one because new entries share a placeholder. So they are paired in passes, from strict to loose.

import { isOneEditAway } from '../findings/text.js'
import { isMap, memoizeWeakly, removeMatchingPairs, valueAt } from '../values.js'
import type { Part } from '../yaml/parts.js'
import { canonicalEntry } from './canonical-entry.js'

export interface EntryPairing<T> {
  /** Each old entry that is still there, with its counterpart, which may have another layout or link. */
  kept: Map<T, T>
  /** The old entries that have no counterpart. */
  gone: T[]
  /** The head's entries that have no counterpart. */
  added: T[]
}

const startPairing = <T>(base: T[], head: T[]): EntryPairing<T> => ({ kept: new Map(), gone: base, added: head })

/** One pass: among the entries that are still unpaired, pairs those with an equal signature. */
function pairRemaining<T>(pairing: EntryPairing<T>, getSignature: (entry: T) => unknown): EntryPairing<T> {
  const kept = new Map(pairing.kept)
  const [gone, added] = removeMatchingPairs([pairing.gone, pairing.added], getSignature, (before, after) => {
    kept.set(before, after)
  })
  return { kept, gone, added }
}

/** The first step of pairing. It parses nothing, and in most changes it leaves only the new entries. */
export function pairByText<T extends { text?: string }>(base: T[], head: T[]): EntryPairing<T> {
  // An entry that has no text of its own is equal only to itself.
  return pairRemaining(startPairing(base, head), (entry) => entry.text ?? entry)
}

/** The second step: parses the entries that are left, and pairs those that differ only in layout or link. */
export function pairByContent<T extends { part: Part }>(pairing: EntryPairing<T>): EntryPairing<T> {
  // Equal links go first, so that of two entries that differ only in their links, the right one counts as new.
  const withEqualLinks = pairRemaining(pairing, ({ part }) => JSON.stringify(canonicalEntry(part)))
  return pairRemaining(withEqualLinks, ({ part }) => canonicalEntry(part).content)
}

/** A run of letters and digits: "Bump vLLM to 0.9" has the words Bump, vLLM, to, 0 and 9. */
const WORD = /[\p{L}\d]+/gu

/** The value of a field whose name may be mistyped, as `Config_keys` or `descripton` is. */
function findMistypedField(entry: unknown, field: string): unknown {
  if (!isMap(entry)) return undefined
  const name = Object.keys(entry).find((written) => isOneEditAway(written.toLowerCase().replaceAll('_', '-'), field))
  return name === undefined ? undefined : entry[name]
}

/** Every scalar in a value, as text. A map's names count, since YAML reads an unquoted `Fix: foo` as a map. */
function collectTexts(value: unknown): string[] {
  if (value === undefined || value === null) return []
  if (Array.isArray(value)) return value.flatMap(collectTexts)
  if (typeof value === 'object') return Object.entries(value).flatMap(collectTexts)
  return [String(value)]
}

/** An entry's config keys, and the words of its description in lower case. Reads what it can of an invalid entry. */
export const keysAndWords = memoizeWeakly((part: Part): { keys: string[]; words: string[] } => {
  const { value } = part.read()
  const keyTexts = collectTexts(findMistypedField(value, 'config-keys'))
  const descriptionTexts = collectTexts(findMistypedField(value, 'description'))
  return {
    keys: keyTexts.flatMap((text) => text.split(/[\s,]+/)).filter((key) => key !== ''),
    words: descriptionTexts.flatMap((text) => text.toLowerCase().match(WORD) ?? []),
  }
})

// Loose signatures, for entries whose content has changed.
const byKeys = (part: Part): string => keysAndWords(part).keys.toSorted().join()
const byWords = (part: Part): string => keysAndWords(part).words.join()
const byKeysAndWords = (part: Part): string => `${byKeys(part)} ${byWords(part)}`

function byFlags(part: Part): string {
  const flags = ['evals-only', 'all-evals', 'no-evals', 'append-only']
  return flags.filter((flag) => valueAt(part.read().value, flag) === true).join()
}

interface RepairPass {
  /** The pass is for the invalid entries that have, or lack, readable keys and a readable description. */
  hasKeys: boolean
  hasWords: boolean
  getSignature(part: Part): string
}

/** An invalid entry may lack its keys or its description. Whichever it has must survive its repair. */
const REPAIR_PASSES: RepairPass[] = [
  { hasKeys: true, hasWords: true, getSignature: (part) => `${byKeysAndWords(part)} ${byFlags(part)}` },
  { hasKeys: true, hasWords: true, getSignature: byKeysAndWords },
  { hasKeys: false, hasWords: true, getSignature: byWords },
  { hasKeys: true, hasWords: false, getSignature: (part) => `${byKeys(part)} ${byFlags(part)}` },
  { hasKeys: true, hasWords: false, getSignature: byKeys },
  { hasKeys: false, hasWords: false, getSignature: (part) => String(part.line) },
]

/** Pairs invalid old entries with the head's entries that are their repairs. */
export function pairRepairs(invalid: Part[], added: Part[]): EntryPairing<Part> {
  let pairing = startPairing(invalid, added)
  for (const { hasKeys, hasWords, getSignature } of REPAIR_PASSES) {
    const isForThisPass = (part: Part): boolean =>
      hasKeys === (byKeys(part) !== '') && hasWords === (byWords(part) !== '')
    const skipped = pairing.gone.filter((part) => !isForThisPass(part))
    const result = pairRemaining({ ...pairing, gone: pairing.gone.filter(isForThisPass) }, getSignature)
    pairing = { ...result, gone: [...skipped, ...result.gone] }
  }
  return pairing
}

/** For each old entry that was edited and not removed, the added entry that it most likely became. */
export function guessEdits(gone: Part[], added: Part[]): Map<Part, Part> {
  let pairing = startPairing(gone, added)
  for (const getSignature of [byKeysAndWords, byWords, byKeys]) pairing = pairRemaining(pairing, getSignature)
  return pairing.kept
}
