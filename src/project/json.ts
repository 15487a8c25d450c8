// Parses a user's JSON file, and turns a syntax error into a finding with its line.

import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Source } from '../yaml/syntax.js'

/** `subject` names the file at the start of the message, and `fix` says what the file should hold. */
export function parseJson({ file, text }: Source, subject: string, fix: string): unknown {
  try {
    return JSON.parse(text)
  } catch (thrown) {
    // Node gives the offset only in its message, as in "Unterminated string in JSON at position 12".
    const errorText = String(thrown)
    const offset = Number(/at position (\d+)/.exec(errorText)?.[1] ?? 0)
    const line = text.slice(0, offset).split('\n').length
    const cause = errorText.replace(/^SyntaxError: /, '').replace(/\s+/g, ' ')
    const problem = text.trim() ? say`is not JSON: ${cause}` : 'is empty'
    refuse('invalid-input', { file, line }, `${subject} ${problem}.`, fix)
  }
}
