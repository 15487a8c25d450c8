// Characters that pasting leaves in a name, and that no registry, runner or file system would find it by.
import { type Finding, finding, type Place } from '../findings/finding.js'
import { say } from '../findings/text.js'

const STRAY = /[\s\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}\u2018-\u201f\u2800]/u

const NAMES: [RegExp, string][] = [
  [/ /, 'a space'],
  [/\t/, 'a tab'],
  [/[\n\r\u0085\u2028\u2029]/, 'a line break'],
  [/[\u00a0\u2007\u202f]/, 'a no-break space'],
  [/[\u200b\ufeff\u2060]/, 'a zero-width space'],
  [/\u00ad/, 'a soft hyphen'],
  [/[\u2018-\u201f]/, 'a curly quote'],
  [/\s/, 'a wide space'],
]

/** `what` is our words for the value, such as a field's name in a code span. */
export function pastedFault(value: unknown, what: string, at: () => Place): Finding[] {
  const stray = typeof value === 'string' && STRAY.exec(value)
  if (!stray) return []
  const [character] = stray
  const name = NAMES.find(([pattern]) => pattern.test(character))?.[1] ?? 'an invisible character'
  const point = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')
  const message = `${what} has ${name} (U+${point}) ${say`at character ${stray.index + 1} of ${value}.`}`
  const ofBlock = name === 'a line break' && say`Write the value on one line, or start its block with ${'>-'}.`
  const fix = name === 'a curly quote' ? 'Use plain quotes, or none.' : ofBlock || 'Delete it.'
  return [finding('invalid-value', at(), message, fix)]
}
