// The two files that a text with conflict markers stands for.

import { asFindings, Refusal, refuse } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import type { Source } from '../../yaml/syntax.js'
import { requireTyped, type TypedFile } from './typed-entries.js'

const MARKER = /^(?:([<|>])\1{6,}(?: |$)|={7,} *$)/

/** Which markers may follow each, where a space stands for the text outside a conflict. */
const NEXT: Record<string, string> = { ' ': '<', '<': '|=', '|': '=', '=': '>' }

export const isMarker = (line: string): boolean => MARKER.test(line)

/** Every place in the result is a line of the text with its markers, which is what the user sees. */
function side(file: string, lines: { text: string; line: number }[]): TypedFile {
  const shown = (line = 1): number => lines[line - 1]?.line ?? line
  const placed = <T>(work: () => T): T => {
    try {
      return work()
    } catch (thrown) {
      throw new Refusal(asFindings(thrown).map((one) => ({ ...one, line: shown(one.line) })))
    }
  }
  const typed = placed(() => requireTyped({ file, line: 1, text: lines.map(({ text }) => text).join('\n') }))
  const entries = typed.entries.map(({ part, text, above }) => ({
    text,
    above: above.map((comment) => ({ ...comment, line: shown(comment.line) })),
    part: { file, name: '', line: shown(part.line), read: () => placed(() => part.read()) },
  }))
  return { ...typed, entries }
}

/** Ours, then theirs. */
export function sidesOf({ file, text: whole }: Source): [TypedFile, TypedFile] {
  const refuseAt = (line: number): never => {
    const fix = say`Bring them back with ${`git checkout --merge ${file}`}, which drops your edits to it, or resolve the rest by hand.`
    refuse(
      'conflict-marker',
      { file, line },
      'Some markers of this conflict are missing, so its sides cannot be told apart.',
      fix,
    )
  }
  let [within, opened] = [' ', 1]
  const lines = whole.split('\n').flatMap((text, index) => {
    if (!isMarker(text)) return { text, line: index + 1, within }
    const sign = text.charAt(0)
    if (!NEXT[within]?.includes(sign)) refuseAt(index + 1)
    ;[within, opened] = [sign === '>' ? ' ' : sign, index + 1]
    return []
  })
  if (within !== ' ') refuseAt(opened)
  const after = (sign: string): TypedFile =>
    side(
      file,
      lines.filter((line) => line.within === ' ' || line.within === sign),
    )
  return [after('<'), after('=')]
}
