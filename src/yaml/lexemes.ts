import { CST, Lexer } from './library.js'

/** yaml only looks at the last character, and so takes an escaped quote for the closing one. */
function isClosed(quoted: string): boolean {
  const body = quoted[0] === '"' ? quoted.slice(1).replace(/\\./gs, '') : quoted.slice(1).replaceAll("''", '')
  return body.at(-1) === quoted[0]
}

/**
 * yaml's lexemes, with one fault mended. A comment at the margin lowers the indentation that its lexer asks of the
 * next value, so that `-⏎#c⏎  x⏎- y` reads as one item. The field is private; a property test fails if it changes.
 */
export function forEachLexeme(text: string, take: (lexeme: string, isUnclosed: boolean) => void): void {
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
    take(lexeme, (first === '"' || first === "'") && previous !== CST.SCALAR && !isClosed(lexeme))
    previous = lexeme
  }
}
