// Builds the text of messages. A message is our own words, with every value from a user's file in a code span.
// That form is safe as Markdown and reads well in a terminal, so one text serves comments, annotations and the
// command line.

import { closest, distance } from 'fastest-levenshtein'
import { unicodeEscape } from '../values.js'

/** Control, format and zero-width characters. U+FE0E and U+FE0F are let through: they only choose how an emoji is drawn. */
const INVISIBLE_CHARACTER =
  /(?![\ufe0e\ufe0f])[\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}\u00a0\u2028\u2029\u202f]/gu
/** GitHub does not accept a very long run of backticks as a code span's fence, so no value may need one. */
const LONG_BACKTICK_RUN = /`{16}/g
const MAX_VALUE_LENGTH = 200
/** A longer list ends in "and 5 more". */
export const MAX_LISTED_ITEMS = 8

const escapeEveryCharacter = (text: string): string => text.split('').map(unicodeEscape).join('')

/** Writes line breaks, terminal escapes and characters that hide or reorder text as `\uXXXX`. */
export function escapeInvisible(text: string): string {
  const isPrintableAscii = !/[^ -~]/.test(text)
  const shown = isPrintableAscii ? text : text.replace(INVISIBLE_CHARACTER, escapeEveryCharacter)
  return shown.replace(LONG_BACKTICK_RUN, escapeEveryCharacter)
}

/** Shortens text to `length` characters with an ellipsis, and never cuts a surrogate pair in half. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`
}

/**
 * A Markdown code span that shows exactly this text.
 * Backslash escapes would not be enough: GitHub links `@name` and `#1` in spite of them.
 */
export function code(raw: string): string {
  const text = escapeInvisible(raw) || ' '
  const backtickRuns = new Set(text.match(/`+/g))
  let fence = '`'
  while (backtickRuns.has(fence)) fence += '`'
  // Markdown strips one space from each end of a span, which is also how a backtick is kept apart from the fence.
  const touchesFence = text.startsWith('`') || text.endsWith('`')
  const wouldBeStripped = text.startsWith(' ') && text.endsWith(' ') && /[^ ]/.test(text)
  const padding = touchesFence || wouldBeStripped ? ' ' : ''
  return fence + padding + text + padding + fence
}

/** 12345 as "12,345". `toLocaleString` is avoided because its first call loads locale data, which is slow. */
export function formatNumber(number: number): string {
  return Number.isInteger(number) ? String(number).replace(/\B(?=(\d{3})+$)/g, ',') : String(number)
}

/** A commit's id as GitHub shows it. */
export const shortenSha = (sha: string): string => sha.slice(0, 7)

/** Such as "1 job" or "3 jobs". */
export function count(number: number, noun: string, plural = `${noun}s`): string {
  return `${formatNumber(number)} ${number === 1 ? noun : plural}`
}

/** Joins items as "a, b and c". The items must already be safe to show. */
export function joinWithAnd(items: readonly string[], maxItems = MAX_LISTED_ITEMS): string {
  const shown =
    items.length > maxItems ? [...items.slice(0, maxItems), `${formatNumber(items.length - maxItems)} more`] : items
  if (shown.length < 2) return shown.join('')
  return `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`
}

type Value = string | number | readonly string[]

function quote(value: Value): string {
  if (typeof value === 'number') return formatNumber(value)
  if (typeof value === 'string') return code(clip(value, MAX_VALUE_LENGTH))
  // Items past the limit are only counted, so they need no quoting.
  return joinWithAnd(value.map((item, index) => (index < MAX_LISTED_ITEMS ? quote(item) : '')))
}

/** A template tag for messages: each string becomes a code span, and each list "`a`, `b` and `c`". */
export function say(words: TemplateStringsArray, ...values: Value[]): string {
  let text = words[0] ?? ''
  for (const [index, value] of values.entries()) text += quote(value) + words[index + 1]
  return text
}

/** A "did you mean" hint compares with every known name, which is slow, so only this many mistakes get one. */
export const MAX_HINTS = 50

/** The known name with the smallest edit distance to `name`, ignoring letter case. */
export function findNearestName(name: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined
  const normalize = (text: string): string => text.slice(0, MAX_VALUE_LENGTH).toLowerCase()
  const candidates = known.map(normalize)
  return known[candidates.indexOf(closest(normalize(name), candidates))]
}

/** Whether two names differ by at most one letter, or by two neighbouring letters that are swapped. */
export function isOneEditAway(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1) return false
  if (distance(a, b) <= 1) return true
  const firstDifference = a.split('').findIndex((letter, index) => letter !== b[index])
  const swapped =
    a.slice(0, firstDifference) + a[firstDifference + 1] + a[firstDifference] + a.slice(firstDifference + 2)
  return swapped === b
}

/** "Did you mean …? " if a known name is at most two letters away, and otherwise nothing. */
export function suggestIfTypo(name: string, known: readonly string[]): string {
  const best = findNearestName(name, known)
  // Any two very short names are close to each other.
  if (best === undefined || best.length <= 4) return ''
  return distance(clip(name, MAX_VALUE_LENGTH), best) <= 2 ? say`Did you mean ${best}? ` : ''
}

/** "Did you mean …? " for a likely typo, and otherwise "The nearest name is …. ". */
export function suggestName(name: string, known: readonly string[]): string {
  const best = findNearestName(name, known)
  if (best === undefined) return ''
  const edits = distance(clip(name, MAX_VALUE_LENGTH).toLowerCase(), best.toLowerCase())
  const isLikelyTypo = edits <= Math.max(2, best.length / 3)
  return isLikelyTypo ? say`Did you mean ${best}? ` : say`The nearest name is ${best}. `
}
