import { type Finding, finding, type Place, refuse } from '../findings/finding.js'
import { MOST_HINTS, say, suggest } from '../findings/text.js'
import { MAX_NAMED_KEYS, MAX_WILDCARDS } from '../limits.js'
import { distinct } from '../values.js'

/** Entries know `*` and `?`. The command line also knows `[ab]`, `[a-c]` and `[!a]`. */
export type Syntax = 'entry' | 'shell'

/** A test of one item, or `*` for any number of them. */
type Token = '*' | ((letter: string) => boolean)

const TOKENS: Record<Syntax, RegExp> = { entry: /\*+|./gsu, shell: /\*+|\[!?.[^\]]*\]|./gsu }

function token(text: string): Token {
  if (text.startsWith('*')) return '*'
  if (text === '?') return () => true
  if (!/^\[./s.test(text)) return (letter) => letter === text
  const isNegated = text[1] === '!'
  const ranges = [...text.slice(isNegated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gsu)]
  return (letter) => isNegated !== ranges.some(([, from = '', to = from]) => from <= letter && letter <= to)
}

/** Not a regular expression, where a pull request's `*a*a*a*a*b` could backtrack for hours. */
export function matchesTokens(tokens: Token[], letters: string[]): boolean {
  let position = 0
  let star: { position: number; index: number } | undefined
  for (let index = 0; index < letters.length; ) {
    const next = tokens[position]
    if (next === '*') star = { position: ++position, index }
    else if (next?.(letters[index] as string)) {
      position++
      index++
    } else if (star) {
      position = star.position
      index = ++star.index
    } else return false
  }
  return tokens.slice(position).every((rest) => rest === '*')
}

export function matcherOf(pattern: string, syntax: Syntax): (name: string) => boolean {
  const tokens = (pattern.match(TOKENS[syntax]) ?? []).map(token)
  return (name) => matchesTokens(tokens, [...name])
}

/** A word such as `h200` is no slip for a whole key. */
const hintAmong = (pattern: string, keys: string[]): string =>
  /^[\w.]+$/.test(pattern) && keys.some((key) => key.includes(pattern))
    ? say`Did you mean ${`*${pattern}*`}? `
    : suggest(pattern, keys)

/** Finds the keys that patterns name, within limits on the work. */
export class KeyFinder {
  private readonly matched = new Map<string, string[]>()
  private named = 0
  private hints = 0

  constructor(
    private readonly known: ReadonlyMap<string, unknown>,
    private readonly syntax: Syntax,
    private readonly hint: (pattern: string) => string = (pattern) => hintAmong(pattern, [...known.keys()]),
  ) {}

  private keysFor(pattern: string, place: () => Place): string[] {
    if (this.known.has(pattern)) return [pattern]
    if (!/[*?[]/.test(pattern)) return []
    const keys = this.matched.get(pattern) ?? [...this.known.keys()].filter(matcherOf(pattern, this.syntax))
    if (this.matched.set(pattern, keys).size <= MAX_WILDCARDS) return keys
    refuse(
      'limit',
      place(),
      say`There are more than the limit of ${MAX_WILDCARDS} different patterns.`,
      'Name the keys, or use wider patterns.',
    )
  }

  /** Each key once: in the patterns' order, and within one in master order. */
  resolve(patterns: string[], placeOf: (index: number) => Place): { keys: string[]; findings: Finding[] } {
    const findings: Finding[] = []
    const keys = patterns.flatMap((pattern, index) => {
      const found = this.keysFor(pattern, () => placeOf(index))
      this.named += found.length
      if (this.named > MAX_NAMED_KEYS)
        refuse(
          'limit',
          placeOf(index),
          say`Keys are named more than the limit of ${MAX_NAMED_KEYS} times in all.`,
          'Name each key once.',
        )
      if (found.length > 0) return found
      const fix = `${this.hints++ < MOST_HINTS ? this.hint(pattern) : ''}${this.syntax === 'shell' ? 'Correct it.' : 'Correct or remove it.'}`
      findings.push(finding('unknown-key', placeOf(index), say`No key matches ${pattern}.`, fix))
      return []
    })
    return { keys: distinct(keys), findings }
  }
}
