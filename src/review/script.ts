// Reads a shell script as text, for its flags and variables. It never runs one, and need not follow every turn of bash.
import { distinct, groupBy } from '../values.js'

interface Word {
  /** Without its outer quotes. */
  text: string
  startsLine: boolean
}

interface Command {
  /** From its name on: `if`, `then` and the like are left out. */
  words: Word[]
  /** Whether its output goes to a file or a program, and not to a log. */
  isSaved: boolean
}

/** A variable that holds flags has no value of its own. */
type Setting = [name: string, value?: string]

export interface ScriptChange {
  /** `--flag`, `VARIABLE` or `unset VARIABLE`. */
  name: string
  before: string[]
  after: string[]
}

const FLAG = /^(--[A-Za-z][\w.-]*)(?:=(.*))?$/s
const ASSIGNMENT = /^([A-Za-z_]\w*)\+?=(.*)$/s
const HOLDS_FLAGS = /(?:^|[\s"'+]|:-)--[A-Za-z]/
const SUBSTITUTION = /^\$\((.*)\)$|^\$\{\w+:?[-+](.*)\}$/s
const HEREDOC = /(?<!<)<<-?[ \t]*\\?["']?([A-Za-z_]\w*)/
const SAVES = /^(?:>(?!&)|\|(?!\|))(?!.*(?:log|\/dev\/))/i
const KEYWORDS = ['if', 'elif', 'then', 'else', 'while', 'until', 'do', '!', '{']
const SEPARATORS = '\n;|&()<>'
const CLOSERS: Record<string, string> = { '(': ')', '{': '}' }
const LONGEST_REDIRECTION = 100
const MAX_QUOTE_DEPTH = 4
/** The words of a script take many times its size, and one of 16 MiB would fill the heap. */
const LONGEST_SCRIPT = 256 * 1024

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
      const name = HEREDOC.exec(line.replace(/\s#.*/s, ''))?.[1]
      if (name && (lastLineOf.get(name) ?? -1) > index) terminator = name
    } else if (line.trim() === terminator) terminator = undefined
    else documents.push(line.replace(/\\\\$/, '\\'))
  }
  return [code.join('\n'), ...documents.join('\n').split(/(?<!\\)\n/)]
}

/** Splits at blanks and separators that stand outside quotes, arrays and `$(…)`, and drops comments. */
function* commands(text: string): Generator<Command> {
  const open: string[] = []
  let words: Word[] = []
  let word: Word | undefined
  let startsLine = true
  const append = (letters: string): void => {
    if (!word) {
      word = { text: '', startsLine }
      words.push(word)
    }
    word.text += letters
    startsLine = false
  }
  const command = (rest: string): Command => {
    const start = words.findIndex(({ text }) => !KEYWORDS.includes(text))
    return { words: words.slice(start), isSaved: SAVES.test(rest) }
  }
  for (let index = 0; index < text.length; index++) {
    const [last = '', letter, next = '', closer] = [
      text[index - 1],
      text[index] as string,
      text[index + 1],
      open.at(-1),
    ]
    if (letter === closer) {
      open.pop()
      append(open.length === 0 && '"\''.includes(letter) ? '' : letter)
    } else if (closer === "'") append(letter)
    else if (letter === '\\') {
      index++
      if (next === '\n' && !closer) startsLine = true
      // What stands in brackets is split again, and needs its escapes then.
      else append(next === '"' && open.length <= Number(closer === '"') ? next : letter + next)
    } else if (letter === '$' && CLOSERS[next]) {
      open.push(CLOSERS[next])
      append(letter + text[++index])
    } else if (letter === '"' || (letter === "'" && closer !== '"')) {
      append(open.length === 0 ? '' : letter)
      open.push(letter)
    } else if (letter === '(' && (closer ? closer === ')' : last === '=')) {
      open.push(')')
      append(letter)
    } else if (letter === '#' && (closer ? closer === ')' && /[\s(;]/.test(last) : !word)) {
      index = (text.indexOf('\n', index) + 1 || text.length + 1) - 2
    } else if (closer) append(letter)
    else if (letter === ' ' || letter === '\t') word = undefined
    else if (SEPARATORS.includes(letter)) {
      // The 2 of `2>` is no value.
      if (letter === '>' && /^\d$/.test(word?.text ?? '')) words.pop()
      if (words.length > 0) yield command(text.slice(index, index + LONGEST_REDIRECTION))
      word = undefined
      words = []
    } else append(letter)
  }
  yield command('')
}

/** Whether a command only prints for people. One that prints flags or a bare value does so for its caller. */
function isMessage({ words: [name, ...rest], isSaved }: Command): boolean {
  if (isSaved || (name?.text !== 'echo' && name?.text !== 'printf') || rest[0]?.text === '-v') return false
  const first = rest.find(({ text }) => !/^(?:-\w+$|%s)/.test(text))?.text ?? ''
  return !/^(?: ?--[A-Za-z]|\$\(\(|\$\S*$)/.test(first)
}

/** The words after a flag that are its value. `$EXTRA_ARGS` on a line of its own is not, nor is `${A:+--flag}`. */
function valueAfter(words: Word[], start: number): string[] {
  const first = words[start]
  if (!first || /^-\D|\[[@*]\]/.test(first.text)) return []
  if (first.text.startsWith('$') && (first.startsLine || HOLDS_FLAGS.test(first.text))) return []
  let end = start + 1
  while (/^[\d.]+$/.test(words[end]?.text ?? '')) end++
  return words.slice(start, end).map(({ text }) => text)
}

/** The settings in a word that is an array, or a quotation or substitution with flags in it. */
function settingsInside(text: string, depth: number): Setting[] {
  if (depth > MAX_QUOTE_DEPTH) return []
  if (text.startsWith('(')) return settingsIn(text.replace(/\\?\n/g, ' \\\n'), depth)
  if (!HOLDS_FLAGS.test(text)) return []
  // `$(a) $(b)` is two substitutions, and must be split before either is opened.
  const [first] = commands(text)
  return settingsIn(first?.words.length === 1 ? text.replace(SUBSTITUTION, '$1$2') : text, depth)
}

function settingsIn(text: string, depth = 0): Setting[] {
  const settings: Setting[] = []
  for (const command of commands(text)) {
    const { words } = command
    const verb = words[0]?.text
    if (isMessage(command)) continue
    for (let index = 0; index < words.length; index++) {
      const word = (words[index] as Word).text
      const [, flag, attached] = FLAG.exec(word) ?? []
      const [, variable, assigned = word] = ASSIGNMENT.exec(word) ?? []
      const inside = flag ? [] : settingsInside(assigned, depth + 1)
      if (flag) {
        const value = attached === undefined ? valueAfter(words, index + 1) : []
        index += value.length
        settings.push([flag, attached ?? value.join(' ')])
      } else if (inside.length > 0) {
        if (variable) settings.push([variable])
        for (const setting of inside) settings.push(setting)
      } else if (variable && (verb === 'export' || variable === variable.toUpperCase()))
        settings.push([variable, assigned])
      else if (verb === 'unset' && index > 0 && !word.startsWith('-')) settings.push([`unset ${word}`, ''])
    }
  }
  return settings
}

function settingsByName(script: string): Map<string, Setting[]> {
  const settings = passages(script).flatMap((passage) => settingsIn(passage))
  return groupBy(settings, ([name]) => name)
}

/** Each on one line, however the script spreads it. */
const valuesOf = (settings: Setting[]): string[] =>
  settings.flatMap(([, value]) => value?.replaceAll('\\\n', '').replace(/\s+/g, ' ') ?? [])

/** Flags, then variables, that were added, removed or given other values. Unknown for a script that is too long. */
export function scriptChanges(before: string, after: string): ScriptChange[] | undefined {
  if (Math.max(before.length, after.length) > LONGEST_SCRIPT) return undefined
  const [old, fresh] = [settingsByName(before), settingsByName(after)]
  return distinct([...fresh.keys(), ...old.keys()])
    .flatMap((name) => {
      const [was, is] = [old.get(name) ?? [], fresh.get(name) ?? []]
      const change = { name, before: valuesOf(was), after: valuesOf(is) }
      // A variable that gains its first flag, or loses its last, is still there.
      return was.length === is.length && change.before.length !== change.after.length ? [] : change
    })
    .filter((change) => JSON.stringify(change.before.toSorted()) !== JSON.stringify(change.after.toSorted()))
    .sort((a, b) => Number(b.name.startsWith('-')) - Number(a.name.startsWith('-')))
}

/** Whether the script uses a variable. To list its name, as for a check that it is set, or to print it, is no use. */
export function readsVariable(script: string, name: 'EP_SIZE' | 'DP_ATTENTION'): boolean {
  if (script.length > LONGEST_SCRIPT) return script.includes(name)
  const named = new RegExp(`\\b${name}\\b`)
  const expanded = new RegExp(`(?:\\$\\{?|printenv |(?:environ|getenv)[\\w.]{0,4}[[(]["']?)${name}\\b`)
  const compared = new RegExp(`\\b${name} -(?:eq|ne|[lg][te]) | -(?:eq|ne|[lg][te]) ${name}\\b`)
  const reads = ({ words }: Command): boolean => {
    const texts = words.map(({ text }) => text)
    const isArithmetic = (text: string): boolean => (texts[0] === 'let' || text.includes('$((')) && named.test(text)
    // Only `[[` takes a bare name for a number.
    if (texts[0] !== '[' && compared.test(texts.join(' '))) return true
    return texts.some((text) => expanded.test(text) || isArithmetic(text))
  }
  // The parentheses of `(( … ))` would split it into plain words.
  const texts = passages(script).map((text) =>
    text.replace(/(?<!\$)\(\(/g, '$$((').replace(/(environ|getenv)(?:\.get)?\(/g, '$1['),
  )
  const all = texts.flatMap((text) => [...commands(text)])
  // After `{ …; } > file`, any message may be a line of that file.
  const savesGroup = all.some(({ words, isSaved }) => isSaved && words[0]?.text === '}')
  return all.some((command) => (savesGroup || !isMessage(command)) && reads(command))
}
