// Turns syntax nodes into tokens that leave out comments and layout. Two scripts with equal tokens do the same thing.

import type { SyntaxNode } from 'unbash'
import { isMap } from '../../values.js'
import { hasCommandExpansion } from './words.js'

/** The fields of a node, apart from its children, that affect what it does. */
const SIGNIFICANT_FIELDS = new Set([
  'operator',
  'operators',
  'name',
  'append',
  'background',
  'kind',
  'terminator',
  'descriptor',
])

/** The types of node that are compared by their exact text. */
const VERBATIM_TYPES = new Set([
  'Literal',
  'SingleQuoted',
  'AnsiCQuoted',
  'SimpleExpansion',
  'ParameterExpansion',
  'ArithmeticExpansion',
  'HereDocBody',
  'HereDocDelimiter',
  'Glob',
])

/** Follows a node's last child, so that the tokens show how nodes are nested. */
export const END_OF_NODE = ')'

/** The token for a node itself. Its children get tokens of their own. */
export function formatToken(node: SyntaxNode): string {
  if (node.type === 'Word') {
    // The text of `$(...)` may hold comments, so such a word is compared by its children alone.
    return hasCommandExpansion(node) ? '' : node.text.replaceAll('\\\n', '')
  }
  if (node.type === 'FileDescriptor') return String(node.value)
  if (VERBATIM_TYPES.has(node.type) && 'text' in node) return node.text

  let fields = ''
  for (const name in node) {
    if (!SIGNIFICANT_FIELDS.has(name)) continue
    const value = node[name as keyof SyntaxNode]
    // A field that holds an object is a child.
    fields += `${isMap(value) ? '' : value},`
  }
  let text = ''
  if (node.type === 'ArithmeticWord') text = node.value
  if (node.type === 'Script') text = node.shebang ?? ''
  return `${node.type} ${fields} ${text}`
}
