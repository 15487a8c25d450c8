// Which entry of the head an entry of the base became. Links are no guide: new entries share a placeholder.

import { isOneEdit } from '../findings/text.js'
import { changelogSchema } from '../generated/validators.js'
import { DEFAULT_TYPES } from '../keys/rows.js'
import { respell } from '../project/schema.js'
import { asList, canonicalJson, type Fields, isMap, memoizeWeakly, valueAt, withoutPairs } from '../values.js'
import type { Part } from '../yaml/parts.js'
import { withDefaults } from './entry.js'

const DEFAULTS: Fields = {
  'no-evals': false,
  retired: false,
  'eval-min-prefill-ep': 1,
  'scenario-type': DEFAULT_TYPES.toSorted(),
}

/** An entry as a value. Layout, spelled-out defaults and the link are no part of `entry`. */
export const meaningOf = memoizeWeakly((part: Part): { entry: string; link: string } => {
  const { value: written, repeats } = part.read()
  const { value } = respell(changelogSchema, written)
  if (!isMap(value)) return { entry: canonicalJson(value), link: '' }
  const { 'pr-link': link, description, 'scenario-type': types, ...rest } = withDefaults(value)
  // A block scalar at the end of a file gains a line break when an entry is added after it.
  const lines = description.map((line) => (typeof line === 'string' ? line.trimEnd() : line))
  // An entry that was indented by mistake may have become the link, and one without its dash repeats fields.
  const swallowed = [typeof link === 'object' ? link : null, repeats.length]
  const fields = { ...DEFAULTS, ...rest, ...(types && { 'scenario-type': asList(types).toSorted() }) }
  return { entry: canonicalJson([fields, lines, swallowed]), link: canonicalJson(link) }
})

/** What an entry says, as far as even a faulty one can be read. */
export const sayingOf = memoizeWeakly((part: Part): { keys: string[]; words: string[] } => {
  const { value } = part.read()
  const field = (meant: string): unknown =>
    Object.entries(isMap(value) ? value : {}).find(([name]) =>
      isOneEdit(name.toLowerCase().replaceAll('_', '-'), meant),
    )?.[1]
  const textsIn = (written: unknown): string[] => {
    if (typeof written !== 'object') return written === undefined ? [] : [String(written)]
    return Array.isArray(written) ? written.flatMap(textsIn) : Object.entries(written ?? {}).flatMap(textsIn)
  }
  const words = textsIn(field('description')).flatMap((text) => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [])
  return {
    keys: textsIn(field('config-keys'))
      .flatMap((key) => key.split(/[\s,]+/))
      .filter(Boolean),
    words,
  }
})

const keysOf = (part: Part): string => sayingOf(part).keys.toSorted().join()
const wordsOf = (part: Part): string => sayingOf(part).words.join()

const flagsOf = (part: Part): string =>
  ['evals-only', 'all-evals', 'no-evals', 'append-only']
    .filter((name) => valueAt(part.read().value, name) === true)
    .join()

/** The faulty old entries that stay unpaired, and the entries that are not their mended selves. */
export function withoutMended(sides: [faulty: Part[], fresh: Part[]]): [Part[], Part[]] {
  // A faulty entry may lack its keys or its description. All that it does say must still be there.
  const lacks = (part: Part): string => [keysOf(part) === '', wordsOf(part) === ''].join()
  const likenesses: [string, (part: Part) => string][] = [
    ['false,false', (part) => `${keysOf(part)} ${wordsOf(part)} ${flagsOf(part)}`],
    ['false,false', (part) => `${keysOf(part)} ${wordsOf(part)}`],
    ['true,false', wordsOf],
    ['false,true', (part) => `${keysOf(part)} ${flagsOf(part)}`],
    ['false,true', keysOf],
    ['true,true', ({ line }) => String(line)],
  ]
  return likenesses.reduce<[Part[], Part[]]>(([old, fresh], [lacking, likeness]) => {
    const [left, unpaired] = withoutPairs([old.filter((part) => lacks(part) === lacking), fresh], likeness)
    return [[...old.filter((part) => lacks(part) !== lacking), ...left], unpaired]
  }, sides)
}

/** For each old entry that was edited, what it most likely became. */
export function editsOf(sides: [old: Part[], fresh: Part[]]): Map<Part, Part> {
  const edits = new Map<Part, Part>()
  const likenesses = [(part: Part) => `${keysOf(part)} ${wordsOf(part)}`, wordsOf, keysOf]
  likenesses.reduce((rest, likeness) => withoutPairs(rest, likeness, (old, fresh) => edits.set(old, fresh)), sides)
  return edits
}
