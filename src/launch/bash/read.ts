// One walk over a script's syntax tree, which gathers its facts.

import {
  type Command as CommandNode,
  forEachChild,
  type ParsedScript,
  parse,
  type SyntaxNode,
  type Word as WordNode,
} from 'unbash'
import { asList, isMap } from '../../values.js'
import type { Script, Setting, Word } from '../script.js'
import { settingsOf } from './settings.js'
import { isExpansion, isLogger, isMessage, partsOf, savesOutput, variableOf } from './words.js'

/** What holds for a node because of those around it. */
interface Around {
  isConditional: boolean
  /** Whether output goes to a file or a program. */
  isSaved: boolean
  inMessage: boolean
  /** Inside escaped backticks, positions are those of another text. */
  line?: number
}

const NAME = /^[A-Za-z_]\w*$/
const BRANCHES = ['If', 'Case', 'AndOr', 'For', 'ArithmeticFor', 'While', 'Select', 'Function']
const SETTERS = ['read', 'mapfile', 'readarray', 'getopts', 'local', 'declare', 'typeset', 'readonly', 'unset']
const SET_TESTS = ['-n', '-z', '-v']
const FOREIGN_READ = /(?:printenv |(?:environ|getenv)[\w.]{0,4}[[(]["']?)(\w+)/g
const CONFLICT_MARKER = /^(?:<{7}|>{7})(?: |$)/m

const SAYINGS = new Set(['operator', 'operators', 'name', 'append', 'background', 'kind', 'terminator', 'descriptor'])
const LEAVES = new Set([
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

class FactReader {
  readonly facts: Omit<Script, 'settings' | 'essence'> = {
    errors: [],
    commands: [],
    assignments: [],
    reads: [],
    otherReads: new Set(),
    sets: new Set(),
    guarded: new Set(),
    lostBackslashes: [],
  }
  readonly tokens: string[] = []
  private readonly lineStarts: number[]

  constructor(private readonly source: string) {
    this.lineStarts = [0, ...Array.from(source.matchAll(/\n/g), ({ index }) => index + 1)]
  }

  lineAt(offset: number): number {
    let [low, high] = [0, this.lineStarts.length]
    while (high - low > 1) {
      const middle = (low + high) >> 1
      if ((this.lineStarts[middle] ?? 0) <= offset) low = middle
      else high = middle
    }
    return low + 1
  }

  private word(node: WordNode, around: Around): Word {
    const parts = partsOf(node)
    const [only] = parts
    const isWhole =
      parts.length === 1 && only && (only.type !== 'ParameterExpansion' || (!only.operation && !only.prefix))
    const pieces = (): Word['pieces'] =>
      parts.map((part) => (isExpansion(part) ? undefined : 'value' in part ? part.value : part.text))
    return {
      text: node.value,
      line: around.line ?? this.lineAt(node.pos),
      pieces: parts.some(isExpansion) ? pieces() : [node.value],
      variable: isWhole ? variableOf(only) : undefined,
    }
  }

  private guard(word: WordNode | undefined): void {
    for (const part of word ? partsOf(word) : []) this.facts.guarded.add(variableOf(part) ?? '')
    this.facts.guarded.add(word?.value ?? '')
  }

  private command(node: CommandNode, around: Around): void {
    const nodes = [...asList(node.name), ...node.args.filter((arg) => arg.type === 'Word')]
    const verb = node.name?.value ?? ''
    if (node.name) this.facts.commands.push(nodes.map((word) => this.word(word, around)))
    for (const [index, { value }] of nodes.entries()) {
      const before = nodes[index - 1]?.value
      if (SETTERS.includes(verb) || (verb === 'printf' && before === '-v')) this.facts.sets.add(value)
      if ((verb === '[' || verb === 'test') && SET_TESTS.includes(value)) this.guard(nodes[index + 1])
      if (verb === 'let') for (const name of value.match(/\w+/g) ?? []) this.facts.otherReads.add(name)
      if (verb === 'printenv') this.facts.otherReads.add(value)
      // As `env` and `eval` take it, or a command that is run elsewhere.
      if (!around.inMessage && value.includes('='))
        for (const [, name = ''] of value.matchAll(/\b(\w{1,100})\+?=/g)) this.facts.sets.add(name)
    }
  }

  /** `\ ` is a word to bash, so the line ends the command. */
  private backslashes({ text, pos, type }: WordNode | Extract<SyntaxNode, { type: 'Literal' }>, around: Around): void {
    if (around.line || !text.includes('\\') || (type === 'Word' && /["'$`]/.test(text))) return
    for (const { index, 0: escaped } of text.matchAll(/\\./gs)) {
      const rest = this.source.slice(pos + index, pos + index + 400)
      if (escaped !== '\\\\' && /^\\(?:[ \t]+(?:#|\n|$)|#.*\n\s*-)/.test(rest))
        this.facts.lostBackslashes.push({ line: this.lineAt(pos + index), isComment: /^\\[ \t]*#/.test(rest) })
    }
  }

  private note(node: SyntaxNode, around: Around): void {
    const { facts } = this
    const line = around.line ?? this.lineAt(node.pos)
    const foreignReads = (text: string): void => {
      if (text.includes('env')) for (const [, name = ''] of text.matchAll(FOREIGN_READ)) facts.otherReads.add(name)
    }
    switch (node.type) {
      case 'Script':
        for (const { message, pos } of node.errors ?? [])
          facts.errors.push({ message, line: around.line ?? this.lineAt(pos) })
        break
      case 'Command':
        this.command(node, around)
        break
      case 'Assignment': {
        const { name, value, append } = node
        const words = (value.type === 'Word' ? [value] : value.elements).map((word) => this.word(word, around))
        facts.assignments.push({
          name,
          words,
          isArray: value.type !== 'Word',
          isAppended: Boolean(append),
          isConditional: around.isConditional,
        })
        facts.sets.add(name)
        break
      }
      case 'For':
      case 'Select':
        facts.sets.add(node.name.value)
        break
      case 'SimpleExpansion':
      case 'ParameterExpansion': {
        const name = variableOf(node) ?? ''
        const operation = node.type === 'ParameterExpansion' ? node.operation : undefined
        if (operation?.type === 'Default' || operation?.type === 'Names') facts.guarded.add(name)
        if (operation?.type === 'Default' && operation.operator.endsWith('=')) facts.sets.add(name)
        if (NAME.test(name)) facts.reads.push({ name, line, isPrinted: around.inMessage })
        break
      }
      case 'ArithmeticWord':
        if (NAME.test(node.value)) facts.reads.push({ name: node.value, line, isPrinted: around.inMessage })
        break
      case 'ArithmeticBinary':
        if (/^(?:[-+*/%&|^]|<<|>>)?=$/.test(node.operator) && node.left.type === 'ArithmeticWord')
          facts.sets.add(node.left.value)
        break
      case 'ArithmeticUnary':
        if (/\+\+|--/.test(node.operator) && node.operand.type === 'ArithmeticWord') facts.sets.add(node.operand.value)
        break
      case 'TestUnary':
        if (SET_TESTS.includes(node.operator)) this.guard(node.operand)
        break
      case 'TestBinary':
        // Only `[[` takes a bare name for a number.
        if (/^-(?:eq|ne|[lg][te])$/.test(node.operator)) facts.otherReads.add(node.left.value).add(node.right.value)
        break
      case 'FileDescriptorVariable':
        facts.sets.add(node.name)
        break
      case 'Word':
        if (!node.parts) this.backslashes(node, around)
        else for (const part of node.parts) if (part.type === 'Literal') this.backslashes(part, around)
        foreignReads(node.value)
        break
      case 'HereDoc':
        // Bash takes the rest of the script for the document, and only warns.
        if (!node.closing && node.body.text.split('\n').some((text) => text.trim() === node.delimiter?.value))
          facts.errors.push({
            line,
            message: `a here-document whose ${node.delimiter?.value} does not stand alone at the margin`,
          })
        break
      case 'HereDocBody':
        foreignReads(node.text)
        break
    }
    // Text that is quoted now may be run later, by `bash -c` or from a file.
    const quoted = node.type === 'SingleQuoted' || (node.type === 'HereDocBody' && !node.parts)
    if (quoted && !around.inMessage)
      for (const [, name = ''] of node.text.matchAll(/\$\{?(\w+)/g)) facts.otherReads.add(name)
  }

  /** All that a node says beside its children, so that two scripts which differ only in comments and layout give the same. */
  private token(node: SyntaxNode): string {
    if (node.type === 'Word')
      return partsOf(node).some(({ type }) => type === 'CommandExpansion') ? '' : node.text.replaceAll('\\\n', '')
    if (node.type === 'FileDescriptor') return String(node.value)
    if (LEAVES.has(node.type) && 'text' in node) return node.text
    let own = ''
    for (const name in node)
      if (SAYINGS.has(name)) own += `${isMap(node[name as keyof SyntaxNode]) ? '' : node[name as keyof SyntaxNode]},`
    return `${node.type} ${own} ${node.type === 'ArithmeticWord' ? node.value : node.type === 'Script' ? (node.shebang ?? '') : ''}`
  }

  /** Most nodes change nothing, and then their children share the object. */
  private within(node: SyntaxNode, outer: Around): Around {
    switch (node.type) {
      case 'Script':
        return node.source === undefined ? outer : { ...outer, line: outer.line ?? this.substitutionLine }
      case 'CommandExpansion':
      case 'ProcessSubstitution':
        this.substitutionLine = outer.line ?? this.lineAt(node.pos)
        return { ...outer, isSaved: true }
      case 'Redirected':
        return savesOutput(node.redirects) ? { ...outer, isSaved: true } : outer
      case 'Command':
        return !outer.isSaved && isMessage(node) ? { ...outer, inMessage: true } : outer
      default:
        return BRANCHES.includes(node.type) ? { ...outer, isConditional: true } : outer
    }
  }

  visit(node: SyntaxNode, outer: Around): void {
    const around = this.within(node, outer)
    this.note(node, around)
    this.tokens.push(this.token(node))
    const last = node.type === 'Pipeline' ? node.commands.at(-1) : undefined
    const piped = last && !(last.type === 'Command' && isLogger(last)) ? { ...around, isSaved: true } : around
    forEachChild(node, (child) => this.visit(child, child === last ? around : piped))
    this.tokens.push(')')
  }

  private substitutionLine = 1
}

/** Nothing for a script that is too odd to read. */
export function parseScript(source: string): Script | undefined {
  const reader = new FactReader(source)
  let root: ParsedScript
  let settings: Setting[]
  try {
    root = parse(source)
    reader.visit(root, { isConditional: false, isSaved: false, inMessage: false })
    settings = settingsOf(root, source)
  } catch (thrown) {
    if (thrown instanceof RangeError) return undefined
    throw thrown
  }
  const { facts } = reader
  if (facts.errors.some(({ message }) => /nesting|depth/.test(message))) return undefined
  const marker = CONFLICT_MARKER.exec(source)
  if (marker && facts.errors.length > 0)
    facts.errors.unshift({ line: reader.lineAt(marker.index), message: 'a conflict marker' })
  return { ...facts, settings, essence: reader.tokens.join('\0') }
}
