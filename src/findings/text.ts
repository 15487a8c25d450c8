// Messages are our words with everything else in code spans. That form is safe as Markdown and
// reads well in a terminal, so one text serves comments, annotations and the command line.

import { closest, distance } from 'fastest-levenshtein'
import { unicodeEscape } from '../values.js'

// U+FE0E and U+FE0F only choose how an emoji is drawn.
const UNSEEN = /(?![\ufe0e\ufe0f])[\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}\u00a0\u2028\u2029\u202f]/gu
// GitHub's renderer takes no very long run of backticks for a fence, so no text may call for one.
const BACKTICKS = /`{16}/g
const LONGEST_VALUE = 200
const LONGEST_LIST = 8

const spelledOut = (text: string): string => text.split('').map(unicodeEscape).join('')

/** Spells out line breaks, terminal escapes, half characters, and those that hide or reorder text. */
export const visible = (text: string): string =>
  (/[^ -~]/.test(text) ? text.replace(UNSEEN, spelledOut) : text).replace(BACKTICKS, spelledOut)

export const clip = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…` : text

/** A code span that holds exactly this text. Escapes would not do: GitHub links `@name` and `#1` in spite of them. */
export function code(raw: string): string {
  const text = visible(raw) || ' '
  const runs = new Set(text.match(/`+/g))
  let fence = '`'
  while (runs.has(fence)) fence += '`'
  const pad = /^`|`$/.test(text) || (text.startsWith(' ') && text.endsWith(' ') && /[^ ]/.test(text)) ? ' ' : ''
  return fence + pad + text + pad + fence
}

// Not toLocaleString, whose first call loads locale data.
export const digits = (number: number): string =>
  Number.isInteger(number) ? String(number).replace(/\B(?=(\d{3})+$)/g, ',') : String(number)

export const count = (number: number, noun: string, plural = `${noun}s`): string =>
  `${digits(number)} ${number === 1 ? noun : plural}`

/** Items that are already safe, as "a, b and c". */
export function listed(items: readonly string[], most = LONGEST_LIST): string {
  const shown = items.length > most ? [...items.slice(0, most), `${digits(items.length - most)} more`] : items
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`
}

type Value = string | number | readonly string[]

function quote(value: Value): string {
  if (typeof value === 'number') return digits(value)
  return typeof value === 'string'
    ? code(clip(value, LONGEST_VALUE))
    : listed(value.map((item, index) => (index < LONGEST_LIST ? quote(item) : '')))
}

/** Tags a template of our words, and quotes every value in it. */
export const say = (words: TemplateStringsArray, ...values: Value[]): string =>
  values.reduce<string>((text, value, index) => text + quote(value) + words[index + 1], words[0] ?? '')

/** A hint looks at every known name, so of many mistyped ones only the first get one. */
export const MOST_HINTS = 50

/** The known name that is nearest to a mistyped one, whatever the letter case. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  const fold = (text: string): string => text.slice(0, LONGEST_VALUE).toLowerCase()
  const folded = known.map(fold)
  return known.length > 0 ? known[folded.indexOf(closest(fold(name), folded))] : undefined
}

/** Whether two names differ by at most one letter, or by two neighbours swapped. */
export function isOneEdit(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1) return false
  const at = a.split('').findIndex((letter, index) => letter !== b[index])
  return distance(a, b) <= 1 || a.slice(0, at) + a[at + 1] + a[at] + a.slice(at + 2) === b
}

/** Asks about a name only if it is at most two letters away. */
export function suggestSlip(name: string, known: readonly string[]): string {
  const best = nearest(name, known)
  return best !== undefined && best.length > 4 && distance(clip(name, LONGEST_VALUE), best) <= 2
    ? say`Did you mean ${best}? `
    : ''
}

/** Names the nearest name, and asks about it only when it is near enough to be a slip. */
export function suggest(name: string, known: readonly string[]): string {
  const best = nearest(name, known)
  if (best === undefined) return ''
  const isSlip = distance(clip(name, LONGEST_VALUE).toLowerCase(), best.toLowerCase()) <= Math.max(2, best.length / 3)
  return isSlip ? say`Did you mean ${best}? ` : say`The nearest name is ${best}. `
}
