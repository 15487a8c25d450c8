// Finds the backslashes that were meant to continue a line, and do not. To bash, a backslash and a space are an
// escaped space, so the command ends with that line.

import type { SyntaxNode } from 'unbash'

/**
 * A backslash that is followed only by spaces or a comment (`\ # why`), or directly by a comment (`\# why`) when the
 * next line starts with a flag.
 */
const LOST_CONTINUATION = /^\\(?:[ \t]+(?:#|\n|$)|#.*\n\s*-)/
const BACKSLASH_THEN_COMMENT = /^\\[ \t]*#/
/** How far after a backslash those two patterns look. */
const MAX_LOOKAHEAD_CHARS = 400

interface LostBackslash {
  offset: number
  /** Whether a comment follows it, and not only spaces. */
  isComment: boolean
}

/** Searches a word of `source`, or an unquoted part of one. */
export function findLostBackslashes(
  { text, pos, type }: Extract<SyntaxNode, { type: 'Word' | 'Literal' }>,
  source: string,
): LostBackslash[] {
  if (!text.includes('\\')) return []
  // In quotes and expansions, a backslash has other meanings.
  if (type === 'Word' && /["'$`]/.test(text)) return []
  const lost: LostBackslash[] = []
  for (const match of text.matchAll(/\\./gs)) {
    const offset = pos + match.index
    const rest = source.slice(offset, offset + MAX_LOOKAHEAD_CHARS)
    if (match[0] !== '\\\\' && LOST_CONTINUATION.test(rest)) {
      lost.push({ offset, isComment: BACKSLASH_THEN_COMMENT.test(rest) })
    }
  }
  return lost
}
