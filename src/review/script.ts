// Reads a shell script as text, for its flags and variables. It never runs one, and need not follow every turn of bash.
import { distinct } from '../values.js'

interface Word {
  /** Without its outer quotes. */
  text: string
  startsLine: boolean
}

/** A flag or variable, and each value that the script gives it. */
type Values = Map<string, string[]>

export interface ScriptChange {
  /** `--flag` or `VARIABLE`. */
  name: string
  before: string[]
  after: string[]
}

const FLAG = /^(--[A-Za-z][\w.-]*)(?:=(.*))?$/s
const ASSIGNMENT = /^([A-Za-z_]\w*)\+?=(.*)$/s
const HOLDS_FLAGS = /(?:^|\s)--[A-Za-z]/
const HEREDOC = /(?<!<)<<-? ?\\?["']?([A-Za-z_]\w*)/
const SEPARATORS = '\n;|&()<>'
const CLOSERS: Record<string, string> = { '(': ')', '{': '}' }
const MAX_QUOTE_DEPTH = 3

/** The script, and each line of a here-document apart, since prose there would unbalance the quotes. */
function passages(script: string): string[] {
  const lines = script.split('\n').filter((line) => !line.trimStart().startsWith('#'))
  const lastLineOf = new Map(lines.map((line, index) => [line.trim(), index]))
  const code: string[] = []
  const documents: string[] = []
  let terminator: string | undefined
  for (const [index, line] of lines.entries()) {
    if (terminator === undefined) {
      code.push(line)
      const name = HEREDOC.exec(line)?.[1]
      if (name && (lastLineOf.get(name) ?? -1) > index) terminator = name
    } else if (line.trim() === terminator) terminator = undefined
    else documents.push(line)
  }
  return [code.join('\n'), ...documents]
}

/** Splits at blanks and separators that stand outside quotes and `$(…)`, and drops comments. */
function commands(text: string): Word[][] {
  const all: Word[][] = [[]]
  const open: string[] = []
  let word: Word | undefined
  let startsLine = true
  const append = (letters: string): void => {
    if (!word) {
      word = { text: '', startsLine }
      all.at(-1)?.push(word)
    }
    word.text += letters
    startsLine = false
  }
  for (let index = 0; index < text.length; index++) {
    const [letter, next = '', closer] = [text[index] as string, text[index + 1], open.at(-1)]
    if (letter === closer) {
      open.pop()
      append(open.length === 0 && '"\''.includes(letter) ? '' : letter)
    } else if (closer === "'") append(letter)
    else if (letter === '\\') {
      index++
      if (next === '\n') startsLine = true
      else append(next === '"' ? next : letter + next)
    } else if (letter === '$' && CLOSERS[next]) {
      open.push(CLOSERS[next])
      append(letter + text[++index])
    } else if (letter === '"' || (letter === "'" && closer !== '"')) {
      append(open.length === 0 ? '' : letter)
      open.push(letter)
    } else if (closer) {
      if (letter === '(' && closer === ')') open.push(')')
      append(letter)
    } else if (letter === '#' && !word) index = (text.indexOf('\n', index) + 1 || text.length + 1) - 2
    else if (letter === ' ' || letter === '\t') word = undefined
    else if (SEPARATORS.includes(letter)) {
      // `ARGS=(` opens an array, and the 2 of `2>` is no value.
      if (letter === '(' ? word?.text.endsWith('=') : letter === '>' && word?.text === '2') all.at(-1)?.pop()
      word = undefined
      all.push([])
    } else append(letter)
  }
  return all
}

/** The words after a flag that are its value. `$EXTRA_ARGS` on a line of its own is not. */
function valueAfter(words: Word[], start: number): string[] {
  const first = words[start]
  if (!first || /^-\D|\[[@*]\]/.test(first.text) || (first.startsLine && first.text.startsWith('$'))) return []
  let end = start + 1
  while (/^[\d.]+$/.test(words[end]?.text ?? '')) end++
  return words.slice(start, end).map(({ text }) => text)
}

function collect(text: string, values: Values, depth: number): void {
  const add = (name: string, value: string): unknown => values.get(name)?.push(value) ?? values.set(name, [value])
  for (const words of commands(text)) {
    const verb = words.find((word) => !['then', 'else', 'do', '{'].includes(word.text))?.text
    if (verb === 'echo' || verb === 'printf') continue
    for (let index = 0; index < words.length; index++) {
      const word = (words[index] as Word).text
      const [, flag, attached] = FLAG.exec(word) ?? []
      const [, variable, assigned = ''] = ASSIGNMENT.exec(word) ?? []
      const inner = variable ? assigned : word
      if (flag) {
        const value = attached === undefined ? valueAfter(words, index + 1) : []
        index += value.length
        add(flag, attached ?? value.join(' '))
      } else if (depth < MAX_QUOTE_DEPTH && HOLDS_FLAGS.test(inner))
        collect(inner.replace(/^\$\((.*)\)$/s, '$1'), values, depth + 1)
      else if (variable && (verb === 'export' || variable === variable.toUpperCase())) add(variable, assigned)
    }
  }
}

function valuesIn(script: string): Values {
  const values: Values = new Map()
  for (const passage of passages(script)) collect(passage, values, 0)
  return values
}

/** Flags, then variables, that were added, removed or given other values. */
export function scriptChanges(before: string, after: string): ScriptChange[] {
  const [old, fresh] = [valuesIn(before), valuesIn(after)]
  return distinct([...fresh.keys(), ...old.keys()])
    .map((name) => ({ name, before: old.get(name) ?? [], after: fresh.get(name) ?? [] }))
    .filter((change) => JSON.stringify(change.before.toSorted()) !== JSON.stringify(change.after.toSorted()))
    .sort((a, b) => Number(b.name.startsWith('-')) - Number(a.name.startsWith('-')))
}

/** Whether the script uses a variable. To list its name, as for a check that it is set, or to print it, is no use. */
export function readsVariable(script: string, name: 'EP_SIZE' | 'DP_ATTENTION'): boolean {
  const named = new RegExp(`\\b${name}\\b`)
  const expanded = new RegExp(`(?:\\$\\{?|printenv |(?:environ|getenv)[\\w.]{0,4}[[(]["']?)${name}\\b`)
  const isArithmetic = (word: string): boolean => word.includes('$((') && named.test(word)
  // The parentheses of `(( … ))` would split it into plain words.
  const texts = passages(script).map((text) =>
    text.replace(/(?<!\$)\(\(/g, '$$((').replace(/(environ|getenv)(?:\.get)?\(/g, '$1['),
  )
  return texts.flatMap(commands).some((words) => {
    const isMessage = words[0]?.text === 'echo' && words.some(({ text }) => named.test(text.replace(expanded, '')))
    return !isMessage && words.some(({ text }) => expanded.test(text) || isArithmetic(text))
  })
}
