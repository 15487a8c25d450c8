// Replaces the generated parts of a page.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { PROJECT } from '../../test/support/runner.mjs'

export const read = (path) => readFileSync(join(PROJECT, path), 'utf8')

/** Throws if there is nothing to replace, since the page would otherwise count as up to date for ever. */
export function replacePart(page, pattern, text) {
  if (!pattern.test(page)) throw new Error(`The page has no part that matches ${pattern}.`)
  return page.replace(pattern, () => text)
}

/** Replaces the table whose first column has the same heading. */
export function replaceTable(page, header, rows) {
  const lines = [header, header.map(() => '-'), ...rows].map((cells) => `| ${cells.join(' | ')} |\n`)
  return replacePart(page, new RegExp(`^\\| ${header[0]} \\|.*\\n(?:\\|.*\\n)*`, 'm'), lines.join(''))
}
