// Parses a bash script into the facts that the rules and the review use.

import { parse } from 'unbash'
import type { Script, ScriptOption } from '../script-facts.js'
import { FactReader } from './fact-reader.js'
import { listScriptOptions } from './script-options.js'

/** The first or last line of a git conflict: `<<<<<<< HEAD` or `>>>>>>> main`. */
const CONFLICT_MARKER = /^(?:<{7}|>{7})(?: |$)/m
/** The errors with which the parser gives up at its own limits. Bash might accept such a script. */
const PARSER_LIMIT_ERROR = /nesting|depth/

/** Undefined for a script that is nested too deeply to read. Syntax errors are in the result's `errors`. */
export function parseScript(source: string): Script | undefined {
  const reader = new FactReader(source)
  let options: ScriptOption[]
  try {
    const root = parse(source)
    reader.readTree(root)
    options = listScriptOptions(root, source)
  } catch (thrown) {
    // The stack overflowed.
    if (thrown instanceof RangeError) return undefined
    throw thrown
  }
  const { facts } = reader
  if (facts.errors.some(({ message }) => PARSER_LIMIT_ERROR.test(message))) return undefined

  // Pasted text and a conflict marker are the likely cause of the other errors, so they go first.
  facts.errors.sort((a, b) => Number(b.kind === 'pasted') - Number(a.kind === 'pasted'))
  const marker = CONFLICT_MARKER.exec(source)
  if (marker && facts.errors.length > 0) {
    facts.errors.unshift({ kind: 'syntax', line: reader.lineAt(marker.index), message: 'a conflict marker' })
  }
  return { ...facts, options, normalizedText: reader.tokens.join('\0') }
}
