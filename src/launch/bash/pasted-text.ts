// Finds what pasting leaves in a script: the markers of a diff, and characters from a web page or a word processor.
// Such a script often parses, and bash then runs another command than the one that its author sees.

import type { Word as WordNode } from 'unbash'
import { getUnquotedText } from './words.js'

/** Outside quotes, these become part of a word. The first match counts. */
const PASTED_CHARACTERS: { pattern: RegExp; name: string }[] = [
  { pattern: /[\u00a0\u2007\u202f]/, name: 'a no-break space' },
  { pattern: /[\u2000-\u200a\u3000]/, name: 'a wide space' },
  { pattern: /[\u00ad\u200b\u2060\ufeff]/, name: 'an invisible character' },
  { pattern: /(?:^|=)[\u2018\u201c]/, name: 'a curly quote' },
  { pattern: /^-?[\u2010-\u2014\u2212]+-?[a-z]/, name: 'a long dash in place of a hyphen' },
]

/** No command starts like these: `+export A=1`, `-A=1`, `-export A=1`, `@@ -1 +1 @@` or `--- a/run.sh`. */
const MARKED_COMMAND = /^(?:\+|@@$|-$|---$|-#|-[A-Za-z_]\w{2,}\+?=|-[a-z]{4,}$)/
/** A marker in a continued command or an array: `+  --flag`, `-  --flag`, `+--flag` or `---flag`. */
const MARKED_ARGUMENT = /^(?:[+-][ \t]+["'$-]|[+-]--[A-Za-z])/
const CODE_FENCE = /^```/
const NON_ASCII = /[\u0080-\uffff]/
/** How much of a line is searched for a marker. */
const MAX_LINE_START_CHARS = 400

/** What to call the pasted character in some unquoted text, if it has one. */
function findPastedCharacter(text: string): string | undefined {
  return PASTED_CHARACTERS.find(({ pattern }) => pattern.test(text))?.name
}

/** What to call the marker, if a word at the very start of a line is one. `line` is the start of that line's text. */
function findLineMarker(word: string, line: string, isCommandName: boolean): string | undefined {
  if (CODE_FENCE.test(line)) return 'a Markdown code fence'
  const isMarked = isCommandName ? MARKED_COMMAND.test(word) : MARKED_ARGUMENT.test(line)
  return isMarked ? 'the marker of a pasted diff' : undefined
}

/** What to call the pasted text in a word of `source`, if it has any. A printed message may hold any character. */
export function findPastedText(
  word: WordNode,
  source: string,
  { isCommandName, isInMessage }: { isCommandName: boolean; isInMessage: boolean },
): string | undefined {
  const startsLine = word.pos === 0 || source[word.pos - 1] === '\n'
  if (startsLine) {
    const marker = findLineMarker(word.text, source.slice(word.pos, word.pos + MAX_LINE_START_CHARS), isCommandName)
    if (marker) return marker
  }
  return !isInMessage && NON_ASCII.test(word.text) ? findPastedCharacter(getUnquotedText(word)) : undefined
}
