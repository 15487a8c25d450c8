// Finds the characters that copying and pasting leaves in the name of an image, model, runner or file. They are hard
// to see in a diff, and the job would fail only when it looks the name up, on a GPU node.

import { type Finding, finding, type Place } from '../findings/finding.js'
import { say } from '../findings/text.js'

/** White space, control and other invisible characters, curly quotes, and the blank Braille pattern. */
const STRAY_CHARACTER = /[\s\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}\u2018-\u201f\u2800]/u

/** What to call a stray character. The first match counts. */
const CHARACTER_KINDS: { pattern: RegExp; name: string; fix?: string }[] = [
  { pattern: / /, name: 'a space' },
  { pattern: /\t/, name: 'a tab' },
  {
    pattern: /[\n\r\u0085\u2028\u2029]/,
    name: 'a line break',
    fix: say`Write the value on one line, or start its block with ${'>-'}.`,
  },
  { pattern: /[\u00a0\u2007\u202f]/, name: 'a no-break space' },
  { pattern: /[\u200b\ufeff\u2060]/, name: 'a zero-width space' },
  { pattern: /\u00ad/, name: 'a soft hyphen' },
  { pattern: /[\u2018-\u201f]/, name: 'a curly quote', fix: 'Use plain quotes, or none.' },
  { pattern: /\s/, name: 'a wide space' },
]

/**
 * Returns a finding for the first stray character in a value, or an empty list.
 * `subject` starts the message, and must be safe to show: our own words, or a field's name quoted with `say`.
 * `getPlace` is a function because finding a line can cost a parse.
 */
export function checkPastedCharacters(value: unknown, subject: string, getPlace: () => Place): Finding[] {
  if (typeof value !== 'string') return []
  const match = STRAY_CHARACTER.exec(value)
  if (!match) return []
  const [character] = match
  const kind = CHARACTER_KINDS.find(({ pattern }) => pattern.test(character))
  const codePoint = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')
  const position = say`at character ${match.index + 1} of ${value}.`
  const message = `${subject} has ${kind?.name ?? 'an invisible character'} (U+${codePoint}) ${position}`
  return [finding('invalid-value', getPlace(), message, kind?.fix ?? 'Delete it.')]
}
