import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Source } from '../yaml/syntax.js'
/** `what` names the file in the message, and `fix` says what it should hold. */
export function parseJson({ file, text }: Source, what: string, fix: string): unknown {
  try {
    return JSON.parse(text)
  } catch (thrown) {
    const offset = Number(/at position (\d+)/.exec(String(thrown))?.[1] ?? 0)
    const cause = String(thrown)
      .replace(/^SyntaxError: /, '')
      .replace(/\s+/g, ' ')
    const fault = text.trim() ? say`is not JSON: ${cause}` : 'is empty'
    refuse('invalid-input', { file, line: text.slice(0, offset).split('\n').length }, `${what} ${fault}.`, fix)
  }
}
