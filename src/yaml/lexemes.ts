// Splits YAML text into lexemes (values, punctuation, spaces and comments) with the `yaml` package's lexer, and works
// around the cases in which that lexer misreads its input without reporting an error.

import { CST, Lexer } from 'yaml'

/** Invalid YAML that the lexer accepts, and reads as something else. */
export type LexemeError = 'unclosed quote' | 'stray marker'

/** The lexer looks only at the last character, so it takes the escaped quote of `"abc\"` for a closing one. */
function hasClosingQuote(quoted: string): boolean {
  const quote = quoted[0]
  const rest = quoted.slice(1)
  const withoutEscapes = quote === '"' ? rest.replace(/\\./gs, '') : rest.replaceAll("''", '')
  return withoutEscapes.at(-1) === quote
}

function findLexemeError(lexeme: string, previous: string): LexemeError | undefined {
  // The lexer announces unquoted text with this marker, and such text may hold anything.
  if (previous === CST.SCALAR) return undefined
  if (lexeme[0] === '"' || lexeme[0] === "'") return hasClosingQuote(lexeme) ? undefined : 'unclosed quote'
  // After `|` or `>`, as in `text: | ---`, the lexer ends the document at a marker in the middle of the line.
  const isDocumentMarker = lexeme === '---' || lexeme === '...'
  return isDocumentMarker && /^[ \t]+$/.test(previous) ? 'stray marker' : undefined
}

/**
 * Calls `visit` with each lexeme, and with its error if it has one.
 *
 * This also works around a bug of the lexer. An unindented comment lowers the indentation that it requires of the
 * next value, so that it reads this as one item:
 *
 *     -
 *     # comment
 *       x
 *     - y
 *
 * We restore the required indentation after each comment. It is in a private field, so `yaml` is pinned to one
 * version, and a property test fails if the field changes.
 */
export function forEachLexeme(text: string, visit: (lexeme: string, error?: LexemeError) => void): void {
  const lexer = new Lexer()
  const lexerState = lexer as unknown as { indentNext: number }
  let requiredIndent: number | undefined
  let previous = ''
  for (const lexeme of lexer.lex(text)) {
    const isLineBreakOrComment = lexeme[0] === '\n' || lexeme[0] === '#'
    if (isLineBreakOrComment) {
      if (requiredIndent !== undefined) lexerState.indentNext = requiredIndent
      if (lexeme === '\n') requiredIndent = lexerState.indentNext
    } else if (requiredIndent !== undefined && lexeme.trim()) {
      requiredIndent = undefined
    }
    visit(lexeme, findLexemeError(lexeme, previous))
    previous = lexeme
  }
}
