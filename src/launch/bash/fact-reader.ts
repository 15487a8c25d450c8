// Walks a bash script's syntax tree once, and records its commands, its syntax errors, and the variables that it sets
// and reads. When in doubt it counts a variable as set or as read, so that the rules give no false warning.

import { type Command as CommandNode, forEachChild, type SyntaxNode, type Word as WordNode } from 'unbash'
import { asList } from '../../values.js'
import type { ScriptFacts, Word } from '../script-facts.js'
import { findLostBackslashes } from './lost-backslashes.js'
import { findPastedText } from './pasted-text.js'
import { END_OF_NODE, formatToken } from './tokens.js'
import {
  getVariableName,
  isExpansion,
  isTeeToLog,
  listWordParts,
  printsMessage,
  savesOutput,
  unquotePart,
} from './words.js'

type NodeOfType<Type extends SyntaxNode['type']> = Extract<SyntaxNode, { type: Type }>

/** What is true of a node because of the nodes that enclose it. */
interface NodeContext {
  /** Inside a branch, a loop or a function, so it may never run. */
  isConditional: boolean
  /** Its output goes to a file or a program, and not to people. */
  isOutputUsed: boolean
  /** Inside an `echo` or `printf` that prints a message. */
  isInMessage: boolean
  /** The line to report inside backticks with escapes. The parser reads those as a separate text, with its own offsets. */
  line?: number
}

const CONDITIONAL_TYPES = ['If', 'Case', 'AndOr', 'For', 'ArithmeticFor', 'While', 'Select', 'Function']
/** Commands whose arguments name variables that they set, declare or clear. */
const VARIABLE_COMMANDS = [
  'read',
  'mapfile',
  'readarray',
  'getopts',
  'local',
  'declare',
  'typeset',
  'readonly',
  'unset',
]
/** Tests of whether a variable is set, as in `[ -n "$TP" ]`. */
const IS_SET_TESTS = ['-n', '-z', '-v']

/** `TP` or `_x1`, but not a special parameter such as `1` or `@`. */
const VARIABLE_NAME = /^[A-Za-z_]\w*$/
/** `printenv TP`, `os.environ["TP"]`, `os.environ.get('TP')` or `getenv("TP")`. Captures the name. */
const ENVIRONMENT_READ = /(?:printenv |(?:environ|getenv)[\w.]{0,4}[[(]["']?)(\w+)/g
/** `$TP` or `${TP` in plain text. Captures the name. */
const EXPANSION_IN_TEXT = /\$\{?(\w+)/g
/** `TP=` or `ARGS+=` in plain text. Captures the name, whose length is bounded to keep long words quick. */
const ASSIGNMENT_IN_TEXT = /\b(\w{1,100})\+?=/g
/** `=`, `+=`, `<<=` and the like, inside `(( ))`. */
const ARITHMETIC_ASSIGNMENT = /^(?:[-+*/%&|^]|<<|>>)?=$/
const INCREMENT_OR_DECREMENT = /\+\+|--/
/** `-eq`, `-ne`, `-lt`, `-le`, `-gt` or `-ge`. */
const NUMERIC_COMPARISON = /^-(?:eq|ne|[lg][te])$/

export class FactReader {
  readonly facts: ScriptFacts = {
    errors: [],
    commands: [],
    assignments: [],
    reads: [],
    indirectReads: new Set(),
    setVariables: new Set(),
    guardedVariables: new Set(),
    lostBackslashes: [],
  }
  /** The script without its comments and layout. */
  readonly tokens: string[] = []
  private readonly lineStarts: number[]
  /** The line of the substitution, such as `$(...)`, that was entered last. */
  private substitutionLine = 1

  constructor(private readonly source: string) {
    this.lineStarts = [0, ...Array.from(source.matchAll(/\n/g), ({ index }) => index + 1)]
  }

  readTree(root: SyntaxNode): void {
    this.visit(root, { isConditional: false, isOutputUsed: false, isInMessage: false })
  }

  /** The line number of an offset in the script, by binary search. */
  lineAt(offset: number): number {
    let low = 0
    let high = this.lineStarts.length
    while (high - low > 1) {
      const middle = (low + high) >> 1
      if ((this.lineStarts[middle] ?? 0) <= offset) low = middle
      else high = middle
    }
    return low + 1
  }

  private lineToReport({ pos }: { pos: number }, context: NodeContext): number {
    return context.line ?? this.lineAt(pos)
  }

  private visit(node: SyntaxNode, outer: NodeContext): void {
    const context = this.enterNode(node, outer)
    this.recordNode(node, context)
    this.tokens.push(formatToken(node))
    // In a pipeline, each command but the last feeds a program, unless that only copies it to a log.
    const lastInPipeline = node.type === 'Pipeline' ? node.commands.at(-1) : undefined
    const feedsProgram = lastInPipeline && !(lastInPipeline.type === 'Command' && isTeeToLog(lastInPipeline))
    const childContext = feedsProgram ? { ...context, isOutputUsed: true } : context
    forEachChild(node, (child) => this.visit(child, child === lastInPipeline ? context : childContext))
    this.tokens.push(END_OF_NODE)
  }

  /** The context inside a node. Most nodes change nothing, and for speed they share the outer object. */
  private enterNode(node: SyntaxNode, outer: NodeContext): NodeContext {
    switch (node.type) {
      case 'Script':
        return node.source === undefined ? outer : { ...outer, line: outer.line ?? this.substitutionLine }
      case 'CommandExpansion':
      case 'ProcessSubstitution':
        this.substitutionLine = this.lineToReport(node, outer)
        return { ...outer, isOutputUsed: true }
      case 'Redirected':
        return savesOutput(node.redirects) ? { ...outer, isOutputUsed: true } : outer
      case 'Command':
        return !outer.isOutputUsed && printsMessage(node) ? { ...outer, isInMessage: true } : outer
      default:
        return CONDITIONAL_TYPES.includes(node.type) ? { ...outer, isConditional: true } : outer
    }
  }

  private recordNode(node: SyntaxNode, context: NodeContext): void {
    const { errors, setVariables, indirectReads } = this.facts
    switch (node.type) {
      case 'Script':
        for (const error of node.errors ?? []) {
          errors.push({ kind: 'syntax', message: error.message, line: this.lineToReport(error, context) })
        }
        break
      case 'Command':
        this.recordCommand(node, context)
        break
      case 'Assignment':
        this.recordAssignment(node, context)
        break
      case 'For':
      case 'Select':
        setVariables.add(node.name.value)
        break
      case 'SimpleExpansion':
      case 'ParameterExpansion':
        this.recordExpansion(node, context)
        break
      case 'ArithmeticWord':
        this.recordRead(node.value, node, context)
        break
      case 'ArithmeticBinary':
        if (ARITHMETIC_ASSIGNMENT.test(node.operator) && node.left.type === 'ArithmeticWord') {
          setVariables.add(node.left.value)
        }
        break
      case 'ArithmeticUnary':
        if (INCREMENT_OR_DECREMENT.test(node.operator) && node.operand.type === 'ArithmeticWord') {
          setVariables.add(node.operand.value)
        }
        break
      case 'TestUnary':
        if (IS_SET_TESTS.includes(node.operator)) this.recordGuard(node.operand)
        break
      case 'TestBinary':
        // `[[ TP -gt 1 ]]` reads TP without a dollar sign. `[` does not.
        if (NUMERIC_COMPARISON.test(node.operator)) indirectReads.add(node.left.value).add(node.right.value)
        break
      case 'FileDescriptorVariable':
        setVariables.add(node.name)
        break
      case 'Word':
        this.recordWord(node, context)
        break
      case 'SingleQuoted':
        this.recordDeferredReads(node.text, context)
        break
      case 'HereDoc':
        this.checkHereDocumentEnd(node, context)
        break
      case 'HereDocBody':
        this.recordEnvironmentReads(node.text)
        if (!node.parts) this.recordDeferredReads(node.text, context)
        break
    }
  }

  private toWord(node: WordNode, context: NodeContext): Word {
    const parts = listWordParts(node)
    const onlyPart = parts.length === 1 ? parts[0] : undefined
    // `${TP:-8}` and `${#TP}` are not simply the variable's value.
    const isModified = onlyPart?.type === 'ParameterExpansion' && (onlyPart.operation || onlyPart.prefix)
    let pieces: Word['pieces'] = [node.value]
    if (parts.some(isExpansion)) pieces = parts.map((part) => (isExpansion(part) ? undefined : unquotePart(part)))
    return {
      text: node.value,
      line: this.lineToReport(node, context),
      pieces,
      isConditional: context.isConditional,
      variable: onlyPart && !isModified ? getVariableName(onlyPart) : undefined,
    }
  }

  private recordCommand(node: CommandNode, context: NodeContext): void {
    const { commands, setVariables, indirectReads } = this.facts
    const words = [...asList(node.name), ...node.args.filter((arg) => arg.type === 'Word')]
    const command = node.name?.value ?? ''
    if (node.name) commands.push(words.map((word) => this.toWord(word, context)))
    this.recordPastedText(words, context, node.name)
    for (const [index, { value }] of words.entries()) {
      const isPrintfTarget = command === 'printf' && words[index - 1]?.value === '-v'
      if (VARIABLE_COMMANDS.includes(command) || isPrintfTarget) setVariables.add(value)
      if ((command === '[' || command === 'test') && IS_SET_TESTS.includes(value)) this.recordGuard(words[index + 1])
      if (command === 'printenv') indirectReads.add(value)
      if (command === 'let') {
        for (const name of value.match(/\w+/g) ?? []) indirectReads.add(name)
      }
      // An argument can set a variable too: `env TP=8 ...`, `eval "TP=8"`, or a command line that is run elsewhere.
      if (!context.isInMessage && value.includes('=')) {
        for (const [, name = ''] of value.matchAll(ASSIGNMENT_IN_TEXT)) setVariables.add(name)
      }
    }
  }

  private recordAssignment({ name, value, append }: NodeOfType<'Assignment'>, context: NodeContext): void {
    const words = value.type === 'Word' ? [value] : value.elements
    this.recordPastedText(words, context)
    this.facts.assignments.push({
      name,
      words: words.map((word) => this.toWord(word, context)),
      isArray: value.type !== 'Word',
      isAppended: Boolean(append),
      isConditional: context.isConditional,
    })
    this.facts.setVariables.add(name)
  }

  private recordExpansion(node: NodeOfType<'SimpleExpansion' | 'ParameterExpansion'>, context: NodeContext): void {
    const name = getVariableName(node) ?? ''
    const operation = node.type === 'ParameterExpansion' ? node.operation : undefined
    // Neither `${TP:-8}` nor `${!TP*}`, which lists the names that start with TP, needs the variable to be set.
    if (operation?.type === 'Default' || operation?.type === 'Names') this.facts.guardedVariables.add(name)
    // `${TP:=8}` also sets it.
    if (operation?.type === 'Default' && operation.operator.endsWith('=')) this.facts.setVariables.add(name)
    this.recordRead(name, node, context)
  }

  private recordRead(name: string, node: SyntaxNode, context: NodeContext): void {
    if (!VARIABLE_NAME.test(name)) return
    this.facts.reads.push({ name, line: this.lineToReport(node, context), isPrinted: context.isInMessage })
  }

  /** Records the variable that a test is about, whether it is expanded (`-n "$TP"`) or named (`-v TP`). */
  private recordGuard(operand: WordNode | undefined): void {
    for (const part of operand ? listWordParts(operand) : []) {
      this.facts.guardedVariables.add(getVariableName(part) ?? '')
    }
    this.facts.guardedVariables.add(operand?.value ?? '')
  }

  private recordWord(word: WordNode, context: NodeContext): void {
    if (!word.parts) this.recordLostBackslashes(word, context)
    for (const part of word.parts ?? []) {
      if (part.type === 'Literal') this.recordLostBackslashes(part, context)
    }
    this.recordEnvironmentReads(word.value)
  }

  /** Checks the words of a command, or of an assigned value. */
  private recordPastedText(words: readonly WordNode[], context: NodeContext, commandName?: WordNode): void {
    // With `context.line` set, offsets are not those of the script.
    if (context.line) return
    for (const word of words) {
      const pasted = findPastedText(word, this.source, {
        isCommandName: word === commandName,
        isInMessage: context.isInMessage,
      })
      if (pasted) this.facts.errors.push({ kind: 'pasted', line: this.lineAt(word.pos), message: pasted })
    }
  }

  /** Records variables that are read by another program, such as inline Python. */
  private recordEnvironmentReads(text: string): void {
    // For speed: few words pass this test.
    if (!text.includes('env')) return
    for (const [, name = ''] of text.matchAll(ENVIRONMENT_READ)) this.facts.indirectReads.add(name)
  }

  /** Quoted text is not expanded now, but it may be run later, by `bash -c` or from a file. */
  private recordDeferredReads(text: string, context: NodeContext): void {
    if (context.isInMessage) return
    for (const [, name = ''] of text.matchAll(EXPANSION_IN_TEXT)) this.facts.indirectReads.add(name)
  }

  private recordLostBackslashes(node: WordNode | NodeOfType<'Literal'>, context: NodeContext): void {
    // With `context.line` set, offsets are not those of the script.
    if (context.line) return
    for (const { offset, isComment } of findLostBackslashes(node, this.source)) {
      this.facts.lostBackslashes.push({ line: this.lineAt(offset), isComment })
    }
  }

  /** If the closing `EOF` has spaces around it, bash takes the rest of the script for the document, and only warns. */
  private checkHereDocumentEnd(node: NodeOfType<'HereDoc'>, context: NodeContext): void {
    if (node.closing) return
    const delimiter = node.delimiter?.value
    if (!node.body.text.split('\n').some((line) => line.trim() === delimiter)) return
    const message = `a here-document whose ${delimiter} is not alone at the start of its line`
    this.facts.errors.push({ kind: 'syntax', line: this.lineToReport(node, context), message })
  }
}
