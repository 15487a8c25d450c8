// The flags and variables that a script sets, also inside arrays, quotations and here-documents.

import {
  type Assignment,
  type CommandArgument,
  forEachChild,
  parse,
  type SyntaxNode,
  type Word as WordNode,
} from 'unbash'
import { asList } from '../../values.js'
import type { Setting } from '../script.js'
import { isMessage, partsOf } from './words.js'

const FLAG = /^(--[A-Za-z][\w.-]*)(?:=(.*))?$/s
const ASSIGNMENT = /^([A-Za-z_]\w*)\+?=(.*)$|^\$\{([A-Za-z_]\w*):?=(.*)\}$/s
const HOLDS_FLAGS = /(?:^|[\s"'+(]|:-)--[A-Za-z]/
const MOST_QUOTINGS = 4

/** A substitution that spans lines may have comments in it, and a backslash at the end of one joins no lines. */
function withoutComments(word: WordNode): string {
  const parts = partsOf(word)
  if (!parts.some(({ type }) => type === 'CommandExpansion')) return word.value
  const bare = (text: string): string => text.replace(/\s#[^\n]*(?=\n)/g, '').replaceAll('\\\n', '')
  return parts
    .map((part) => (part.type === 'CommandExpansion' ? bare(part.text) : 'value' in part ? part.value : part.text))
    .join('')
}

class SettingsReader {
  readonly settings: Setting[] = []

  constructor(
    private readonly source: string,
    private readonly depth: number,
  ) {}

  private inside(text: string): Setting[] {
    return this.depth < MOST_QUOTINGS ? settingsOf(parse(text), text, this.depth + 1) : []
  }

  /** The settings in a word that is a quotation or substitution with flags in it. */
  private inWord(word: WordNode): Setting[] {
    if (!HOLDS_FLAGS.test(word.value)) return []
    const [part, ...others] = partsOf(word)
    if (others.length === 0 && part?.type === 'ParameterExpansion' && part.operation?.type === 'Default')
      return this.inside(part.operation.operand.text)
    if (others.length === 0 && part?.type === 'CommandExpansion' && part.script)
      return settingsOf(part.script, part.script.source ?? this.source, this.depth + 1)
    return this.inside(word.value.replace(/\\?\n/g, ' \\\n'))
  }

  /** The words after a flag that are its value. `$EXTRA_ARGS` on a line of its own is not, nor is `${A:+--flag}`. */
  private valueAfter(words: readonly CommandArgument[], flag: number): string[] {
    const textAt = (index: number): string | undefined => {
      const word = words[index]
      return word?.type === 'Word' ? word.value : word?.text
    }
    const first = textAt(flag + 1)
    if (first === undefined || /^-\D|\[[@*]\]/.test(first)) return []
    const startsLine = this.source.slice(words[flag]?.end, words[flag + 1]?.pos).includes('\n')
    if (first.startsWith('$') && (startsLine || HOLDS_FLAGS.test(first))) return []
    const values = [first]
    for (let next = textAt(flag + 2); next && /^[\d.]+$/.test(next); next = textAt(flag + 1 + values.length))
      values.push(next)
    return values
  }

  private variable(name: string, value: string, inner: Setting[], isExported: boolean): void {
    if (inner.length > 0) this.settings.push([name])
    else if (isExported || name === name.toUpperCase()) this.settings.push([name, value])
    for (const setting of inner) this.settings.push(setting)
  }

  private assignment({ name, value }: Assignment, isExported: boolean): void {
    if (value.type === 'Word') {
      this.variable(name, withoutComments(value), this.inWord(value), isExported)
      return
    }
    const inner = new SettingsReader(this.source, this.depth)
    inner.words(value.elements)
    this.variable(name, `(${value.elements.map((word) => word.value).join(' ')})`, inner.settings, isExported)
  }

  private words(words: readonly CommandArgument[]): void {
    const verb = words[0]?.text
    for (let index = 0, word = words[0]; word; word = words[++index]) {
      if (word.type === 'Assignment') {
        this.assignment(word, verb === 'export')
        continue
      }
      const [, flag, attached] = FLAG.exec(word.value) ?? []
      const [, ...assigned] = ASSIGNMENT.exec(word.value) ?? []
      const [name, value = ''] = assigned.filter((text) => text !== undefined)
      if (flag) {
        const values = attached === undefined ? this.valueAfter(words, index) : []
        index += values.length
        this.settings.push([flag, attached ?? values.join(' ')])
      } else if (name) this.variable(name, value, HOLDS_FLAGS.test(value) ? this.inside(value) : [], verb === 'export')
      else if (verb === 'unset' && index > 0 && !word.value.startsWith('-'))
        this.settings.push([`unset ${word.value}`, ''])
      else for (const setting of this.inWord(word)) this.settings.push(setting)
    }
  }

  readonly visit = (node: SyntaxNode): void => {
    if (node.type === 'HereDoc') {
      // Line by line, since prose there would unbalance the quotes.
      for (const line of node.body.text.replaceAll('\\\\\n', '\\\n').split(/(?<!\\)\n/))
        if (/--|=|unset/.test(line)) for (const setting of this.inside(line)) this.settings.push(setting)
    } else if (node.type === 'Command') {
      const assignments = node.prefix.filter((item) => item.type === 'Assignment')
      this.words(assignments)
      if (!isMessage(node)) this.words([...asList(node.name), ...node.args])
      node.redirects.forEach(this.visit)
    } else if (node.type !== 'Word') forEachChild(node, this.visit)
  }
}

export function settingsOf(root: SyntaxNode, source: string, depth = 0): Setting[] {
  const reader = new SettingsReader(source, depth)
  reader.visit(root)
  return reader.settings
}
