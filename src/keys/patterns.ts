// Matches names against wildcard patterns, and finds the keys that a changelog entry or a command line names.

import { type Finding, finding, type Place, refuse } from '../findings/finding.js'
import { MAX_HINTS, say, suggestName } from '../findings/text.js'
import { MAX_NAMED_KEYS, MAX_WILDCARD_PATTERNS } from '../limits.js'
import { distinct } from '../values.js'

/** Changelog entries know `*` and `?`. The command line also knows `[ab]`, `[a-c]` and `[!a]`. */
export type PatternSyntax = 'entry' | 'shell'

/** A test of one item, such as a character, or `*` for any number of items. */
type Token = '*' | ((item: string) => boolean)

/** Splits a pattern into runs of stars, single characters and, for the shell, classes: `a**[bc]` is `a`, `**`, `[bc]`. */
const TOKEN_TEXT: Record<PatternSyntax, RegExp> = { entry: /\*+|./gsu, shell: /\*+|\[!?.[^\]]*\]|./gsu }

/** One member of a character class: `a`, or the range `a-c`. */
const CLASS_MEMBER = /(.)(?:-(.))?/gsu

/** A word such as `h200` or `qwen3.5`: it has no dash and no wildcard. */
const SINGLE_WORD = /^[\w.]+$/

/** Any of `*`, `?` and `[`. */
const WILDCARD = /[*?[]/

function parseCharacterClass(text: string): Token {
  const isNegated = text[1] === '!'
  const members = [...text.slice(isNegated ? 2 : 1, -1).matchAll(CLASS_MEMBER)]
  return (character) => {
    const isMember = members.some(([, from = '', to = from]) => from <= character && character <= to)
    return isNegated ? !isMember : isMember
  }
}

function parseToken(text: string): Token {
  if (text.startsWith('*')) return '*'
  if (text === '?') return () => true
  if (text.startsWith('[') && text.length > 1) return parseCharacterClass(text)
  return (character) => character === text
}

/**
 * Whether the tokens match all of `items`. After a mismatch, only the last star is tried again, with one more item.
 * A regular expression would try every star again, and could take hours on a pull request's `*a*a*a*a*b`.
 */
export function matchesTokens(tokens: Token[], items: string[]): boolean {
  let tokenIndex = 0
  let itemIndex = 0
  let afterLastStar: { tokenIndex: number; itemIndex: number } | undefined
  while (itemIndex < items.length) {
    const token = tokens[tokenIndex]
    if (token === '*') {
      tokenIndex++
      afterLastStar = { tokenIndex, itemIndex }
    } else if (token?.(items[itemIndex] as string)) {
      tokenIndex++
      itemIndex++
    } else if (afterLastStar) {
      afterLastStar.itemIndex++
      tokenIndex = afterLastStar.tokenIndex
      itemIndex = afterLastStar.itemIndex
    } else {
      return false
    }
  }
  return tokens.slice(tokenIndex).every((token) => token === '*')
}

/** Parses a pattern once, and returns a test of whether a whole name matches it. */
export function compileWildcardPattern(pattern: string, syntax: PatternSyntax = 'entry'): (name: string) => boolean {
  const tokens = (pattern.match(TOKEN_TEXT[syntax]) ?? []).map(parseToken)
  return (name) => matchesTokens(tokens, [...name])
}

/** Someone who writes a word such as `h200` wants the keys that contain it, and has not mistyped a whole key. */
function suggestKey(pattern: string, keys: string[]): string {
  const isPartOfKeys = SINGLE_WORD.test(pattern) && keys.some((key) => key.includes(pattern))
  return isPartOfKeys ? say`Did you mean ${`*${pattern}*`}? ` : suggestName(pattern, keys)
}

/** Finds the keys that patterns name. Its limits on work count over all calls, so use one finder for a whole change. */
export class KeyFinder {
  private readonly keysByPattern = new Map<string, string[]>()
  private namedKeyCount = 0
  private unknownKeyCount = 0

  constructor(
    private readonly knownKeys: ReadonlyMap<string, unknown>,
    private readonly syntax: PatternSyntax,
    private readonly hint: (pattern: string) => string = (pattern) => suggestKey(pattern, [...knownKeys.keys()]),
  ) {}

  private findKeys(pattern: string, place: () => Place): string[] {
    if (this.knownKeys.has(pattern)) return [pattern]
    if (!WILDCARD.test(pattern)) return []
    const keys =
      this.keysByPattern.get(pattern) ?? [...this.knownKeys.keys()].filter(compileWildcardPattern(pattern, this.syntax))
    this.keysByPattern.set(pattern, keys)
    if (this.keysByPattern.size > MAX_WILDCARD_PATTERNS) {
      const message = say`There are more than the limit of ${MAX_WILDCARD_PATTERNS} different patterns.`
      refuse('limit', place(), message, 'Name the keys, or use wider patterns.')
    }
    return keys
  }

  private reportUnknownKey(pattern: string, place: Place): Finding {
    this.unknownKeyCount++
    const hint = this.unknownKeyCount <= MAX_HINTS ? this.hint(pattern) : ''
    const fix = this.syntax === 'shell' ? 'Correct it.' : 'Correct or remove it.'
    return finding('unknown-key', place, say`No key matches ${pattern}.`, hint + fix)
  }

  /** Returns each key once: in the order of the patterns, and for one pattern in the order of the master files. */
  resolve(patterns: string[], placeOf: (index: number) => Place = () => ({})): { keys: string[]; findings: Finding[] } {
    const matches: string[][] = []
    const findings: Finding[] = []
    for (const [index, pattern] of patterns.entries()) {
      const keys = this.findKeys(pattern, () => placeOf(index))
      this.namedKeyCount += keys.length
      if (this.namedKeyCount > MAX_NAMED_KEYS) {
        const message = say`Keys are named more than the limit of ${MAX_NAMED_KEYS} times in all.`
        refuse('limit', placeOf(index), message, 'Name each key once.')
      }
      if (keys.length === 0) findings.push(this.reportUnknownKey(pattern, placeOf(index)))
      matches.push(keys)
    }
    return { keys: distinct(matches.flat()), findings }
  }
}
