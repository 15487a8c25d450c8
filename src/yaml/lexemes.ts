import { CST, Lexer } from 'yaml'

/** yaml only looks at the last character, and so takes an escaped quote for the closing one. */
function isClosed(quoted: string): boolean {
  const body = quoted[0] === '"' ? quoted.slice(1).replace(/\\./gs, '') : quoted.slice(1).replaceAll("''", '')
  return body.at(-1) === quoted[0]
}

export type LexemeFault = 'unclosed quote' | 'stray marker'

/** What yaml lets pass, and reads as something else. After `|` or `>`, it ends the document at a marker on that line. */
function faultOf(lexeme: string, previous: string): LexemeFault | undefined {
  if (previous === CST.SCALAR) return undefined
  if (lexeme[0] === '"' || lexeme[0] === "'") return isClosed(lexeme) ? undefined : 'unclosed quote'
  return (lexeme === '---' || lexeme === '...') && /^[ \t]+$/.test(previous) ? 'stray marker' : undefined
}

/**
 * yaml's lexemes, with one fault mended. A comment at the margin lowers the indentation that its lexer asks of the
 * next value, so that `-⏎#c⏎  x⏎- y` reads as one item. The field is private; a property test fails if it changes.
 */
export function forEachLexeme(text: string, take: (lexeme: string, fault?: LexemeFault) => void): void {
  const lexer = new Lexer()
  const state = lexer as unknown as { indentNext: number }
  let needed: number | undefined
  let previous = ''
  for (const lexeme of lexer.lex(text)) {
    const first = lexeme[0]
    if (first === '\n' || first === '#') {
      if (needed !== undefined) state.indentNext = needed
      if (lexeme === '\n') needed = state.indentNext
    } else if (needed !== undefined && lexeme.trim()) needed = undefined
    take(lexeme, faultOf(lexeme, previous))
    previous = lexeme
  }
}
