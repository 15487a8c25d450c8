// Lists a script's options: the `--flags` that it passes and the variables that it sets. The plan comment shows how
// they changed. Scripts often build a command line in an array, a quoted string or a here-document, so those are read too.

import {
  type Assignment,
  type CommandArgument,
  forEachChild,
  parse,
  type SyntaxNode,
  type Word as WordNode,
} from 'unbash'
import { asList } from '../../values.js'
import type { ScriptOption } from '../script-facts.js'
import { hasCommandExpansion, listWordParts, printsMessage, unquoteArgument, unquotePart } from './words.js'

/** `--port` or `--port=8000`. Captures the flag, and the value if it is attached. */
const FLAG = /^(--[A-Za-z][\w.-]*)(?:=(.*))?$/s
/** `TP=8` or `ARGS+=x`. Captures the name and the value. */
const ASSIGNMENT = /^([A-Za-z_]\w*)\+?=(.*)$/s
/** `${TP:=8}`, which assigns a default. Captures the name and the value. */
const DEFAULT_ASSIGNMENT = /^\$\{([A-Za-z_]\w*):?=(.*)\}$/s
/** Text with a flag somewhere in it: `serve --tp 8`, `${FAST:+--fast}` or `${ARGS:---tp 8}`. */
const CONTAINS_FLAG = /(?:^|[\s"'+(]|:-)--[A-Za-z]/
/** A word that is not the value of the flag before it: another option (`-x`, but not `-1`), or `${ARGS[@]}`. */
const OPTION_OR_ARRAY = /^-\D|\[[@*]\]/
const NUMBER = /^[\d.]+$/
/** From ` #` to the end of a line that is not the last. */
const TRAILING_COMMENT = /\s#[^\n]*(?=\n)/g
/** A line end that no backslash continues. */
const UNESCAPED_LINE_END = /(?<!\\)\n/

/** How many levels of strings within strings are parsed as commands. */
const MAX_QUOTING_DEPTH = 4

/** A word's value without the comments and line continuations of a `$(...)` that spans several lines. */
function stripComments(word: WordNode): string {
  if (!hasCommandExpansion(word)) return word.value
  const texts = listWordParts(word).map((part) => {
    if (part.type !== 'CommandExpansion') return unquotePart(part)
    // Comments go first, because a backslash at the end of a comment does not continue the line.
    return part.text.replace(TRAILING_COMMENT, '').replaceAll('\\\n', '')
  })
  return texts.join('')
}

class OptionReader {
  readonly options: ScriptOption[] = []

  constructor(
    private readonly source: string,
    private readonly quotingDepth: number,
  ) {}

  readonly visit = (node: SyntaxNode): void => {
    if (node.type === 'HereDoc') {
      this.readHereDocument(node.body.text)
    } else if (node.type === 'Command') {
      this.readWords(node.prefix.filter((item) => item.type === 'Assignment'))
      if (!printsMessage(node)) this.readWords([...asList(node.name), ...node.args])
      node.redirects.forEach(this.visit)
    } else if (node.type !== 'Word') {
      forEachChild(node, this.visit)
    }
  }

  /** Not `push(...options)`, which overflows the stack on a long list. */
  private addAll(options: ScriptOption[]): void {
    for (const option of options) this.options.push(option)
  }

  /** Reads it line by line, since an apostrophe in prose would otherwise quote the lines after it. */
  private readHereDocument(body: string): void {
    // A here-document that writes a script ends a line with two backslashes to write one.
    const lines = body.replaceAll('\\\\\n', '\\\n').split(UNESCAPED_LINE_END)
    for (const line of lines) {
      // For speed, parse only the lines that could hold an option.
      if (/--|=|unset/.test(line)) this.addAll(this.parseQuotedText(line))
    }
  }

  /** Reads the words of a command, or the elements of an array. */
  private readWords(words: readonly CommandArgument[]): void {
    const command = words[0]?.text
    const isExported = command === 'export'
    for (let index = 0; index < words.length; index++) {
      const word = words[index] as CommandArgument
      if (word.type === 'Assignment') {
        this.readAssignment(word, isExported)
        continue
      }
      const [, flag, attachedValue] = FLAG.exec(word.value) ?? []
      const [, variable, value = ''] = ASSIGNMENT.exec(word.value) ?? DEFAULT_ASSIGNMENT.exec(word.value) ?? []
      if (flag) {
        const valueWords = attachedValue === undefined ? this.findFlagValue(words, index) : []
        index += valueWords.length
        this.options.push({ name: flag, value: attachedValue ?? valueWords.join(' ') })
      } else if (variable) {
        const nested = CONTAINS_FLAG.test(value) ? this.parseQuotedText(value) : []
        this.addVariable(variable, value, nested, isExported)
      } else if (command === 'unset' && index > 0 && !word.value.startsWith('-')) {
        this.options.push({ name: `unset ${word.value}`, value: '' })
      } else {
        this.addAll(this.findOptionsInWord(word))
      }
    }
  }

  private readAssignment({ name, value }: Assignment, isExported: boolean): void {
    if (value.type === 'Word') {
      this.addVariable(name, stripComments(value), this.findOptionsInWord(value), isExported)
      return
    }
    const arrayReader = new OptionReader(this.source, this.quotingDepth)
    arrayReader.readWords(value.elements)
    const arrayText = `(${value.elements.map((word) => word.value).join(' ')})`
    this.addVariable(name, arrayText, arrayReader.options, isExported)
  }

  /**
   * A variable that holds other options is listed without a value, followed by those options.
   * Any other counts only if it is exported or in upper case: the rest are the script's working variables.
   */
  private addVariable(name: string, value: string, nested: ScriptOption[], isExported: boolean): void {
    if (nested.length > 0) this.options.push({ name })
    else if (isExported || name === name.toUpperCase()) this.options.push({ name, value })
    this.addAll(nested)
  }

  /** The words after a flag that are its value: one word, and any numbers after it, as in `--sizes 1 2 4`. */
  private findFlagValue(words: readonly CommandArgument[], flagIndex: number): string[] {
    const next = words[flagIndex + 1]
    if (!next) return []
    const first = unquoteArgument(next)
    if (OPTION_OR_ARRAY.test(first)) return []
    // `$EXTRA_ARGS` on a line of its own, and `${FAST:+--fast}`, are more flags and not a value.
    const startsLine = this.source.slice(words[flagIndex]?.end, next.pos).includes('\n')
    if (first.startsWith('$') && (startsLine || CONTAINS_FLAG.test(first))) return []

    const values = [first]
    for (let index = flagIndex + 2; index < words.length; index++) {
      const text = unquoteArgument(words[index] as CommandArgument)
      if (!NUMBER.test(text)) break
      values.push(text)
    }
    return values
  }

  /** The options inside one word: `"serve --tp 8"`, `${ARGS:---tp 8}` or `$(serve --tp 8)`. */
  private findOptionsInWord(word: WordNode): ScriptOption[] {
    if (!CONTAINS_FLAG.test(word.value)) return []
    const parts = listWordParts(word)
    const onlyPart = parts.length === 1 ? parts[0] : undefined
    if (onlyPart?.type === 'ParameterExpansion' && onlyPart.operation?.type === 'Default') {
      return this.parseQuotedText(onlyPart.operation.operand.text)
    }
    if (onlyPart?.type === 'CommandExpansion' && onlyPart.script) {
      return listScriptOptions(onlyPart.script, onlyPart.script.source ?? this.source, this.quotingDepth + 1)
    }
    // A string of flags may span lines. Continue each line, so that it parses as one command.
    return this.parseQuotedText(word.value.replace(/\\?\n/g, ' \\\n'))
  }

  private parseQuotedText(text: string): ScriptOption[] {
    return this.quotingDepth < MAX_QUOTING_DEPTH ? listScriptOptions(parse(text), text, this.quotingDepth + 1) : []
  }
}

/** The options under a syntax node, in the order in which they are written. `source` is the text that was parsed. */
export function listScriptOptions(root: SyntaxNode, source: string, quotingDepth = 0): ScriptOption[] {
  const reader = new OptionReader(source, quotingDepth)
  reader.visit(root)
  return reader.options
}
