import { type Finding, finding, type Place } from '../findings/finding.js'
import { say, suggest } from '../findings/text.js'
import { distinct } from '../values.js'

/** Entries know `*` and `?`. The command line also knows `[ab]`, `[a-c]` and `[!a]`. */
export type Syntax = 'entry' | 'shell'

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
function matches(tokens: Token[], key: string): boolean {
  const letters = [...key]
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
  return (name) => matches(tokens, name)
}

/** The keys that the patterns name, each once: in the patterns' order, and within one in master order. */
export function resolveKeys(
  patterns: string[],
  known: ReadonlyMap<string, unknown>,
  syntax: Syntax,
  placeOf: (index: number) => Place,
): { keys: string[]; findings: Finding[] } {
  const findings: Finding[] = []
  const keys = patterns.flatMap((pattern, index) => {
    if (known.has(pattern)) return [pattern]
    const found = [...known.keys()].filter(matcherOf(pattern, syntax))
    if (found.length === 0) {
      const fix = `${suggest(pattern, [...known.keys()])}Correct or remove it.`
      findings.push(finding('unknown-key', placeOf(index), say`No key matches ${pattern}.`, fix))
    }
    return found
  })
  return { keys: distinct(keys), findings }
}
