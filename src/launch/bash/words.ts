// Small questions about the words and commands of a bash syntax tree, for the other files of this folder.

import type { Command, CommandArgument, Redirection, Word as WordNode, WordPart } from 'unbash'

/** A file that only people read: `server.log`, `$LOG_FILE`, `logs/out.txt` or `/dev/null`, but not `catalog.json`. */
const LOG_FILE = /(?<![a-z])logs?(?:file)?(?![a-z])|^\/dev\//i
/** An argument of `echo` or `printf` that is not what it prints: an option such as `-n`, or a format such as `%s\n`. */
const PRINT_OPTION = /^(?:-\w+$|%s)/
/** Printed text that is meant for a calling program: a flag (`--tp 8`), arithmetic (`$((a + b))`) or a bare `$value`. */
const RETURN_VALUE = /^(?: ?--[A-Za-z]|\$\(\(|\$\S*$)/

const WRITE_OPERATORS = ['>', '>>', '>|']
const STANDARD_OUTPUT = 1

/** The parts of a word, with double quotes opened up: `a"b$c"` has the parts `a`, `b` and `$c`. */
export function listWordParts({ parts = [] }: WordNode): readonly WordPart[] {
  const [first] = parts
  // For speed: nearly every word has at most one part, and flatMap is slow.
  if (parts.length <= 1) return first?.type === 'DoubleQuoted' ? first.parts : parts
  return parts.flatMap((part): readonly WordPart[] => (part.type === 'DoubleQuoted' ? part.parts : [part]))
}

export const unquotePart = (part: WordPart): string => ('value' in part ? part.value : part.text)

/** The text of a word that is outside its quotes and expansions. */
export function getUnquotedText({ parts, text }: WordNode): string {
  return parts ? parts.map((part) => (part.type === 'Literal' ? part.text : '_')).join('') : text
}

export const unquoteArgument = (argument: CommandArgument): string =>
  argument.type === 'Word' ? argument.value : argument.text

/** Whether a part's value is known only when the script runs, as for `$a` or `$(date)`. That of `{a,b}` is known. */
export const isExpansion = ({ type }: WordPart): boolean =>
  /Expansion|Substitution/.test(type) && type !== 'BraceExpansion'

/** Whether a word holds `$(command)`, or the same in backticks. */
export const hasCommandExpansion = (word: WordNode): boolean =>
  listWordParts(word).some(({ type }) => type === 'CommandExpansion')

/** `TP` for `$TP` or `${TP:-8}`. Undefined for a part that expands no variable. */
export function getVariableName(part: WordPart): string | undefined {
  if (part.type === 'SimpleExpansion') return part.text.slice(1)
  return part.type === 'ParameterExpansion' ? part.parameter : undefined
}

/** Whether standard output is redirected to a file that is not a log. */
export function savesOutput(redirects: readonly Redirection[]): boolean {
  return redirects.some((redirect) => {
    if (redirect.type !== 'Redirect' || !WRITE_OPERATORS.includes(redirect.operator)) return false
    const isStandardOutput =
      redirect.descriptor?.type !== 'FileDescriptor' || redirect.descriptor.value === STANDARD_OUTPUT
    return isStandardOutput && !LOG_FILE.test(redirect.target?.value ?? '')
  })
}

/** Whether a command is like `tee server.log`. */
export const isTeeToLog = ({ name, args }: Command): boolean =>
  name?.value === 'tee' && args.some(({ text }) => LOG_FILE.test(text))

/** Whether a command only prints a message for people, so that the flags and variables in it have no effect. */
export function printsMessage({ name, args, redirects }: Command): boolean {
  if (name?.value !== 'echo' && name?.value !== 'printf') return false
  // `printf -v NAME` sets a variable and prints nothing.
  if (args[0]?.text === '-v' || savesOutput(redirects)) return false
  const printed = args.map(unquoteArgument).find((text) => !PRINT_OPTION.test(text)) ?? ''
  return !RETURN_VALUE.test(printed)
}
