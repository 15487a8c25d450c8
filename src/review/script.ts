// The flags and variables that a shell script sets and reads.

import { distinct, groupBy } from '../values.js'
import { type Command, commands, passages, type Word } from './shell.js'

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
const DEFAULT = /^\$\{([A-Za-z_]\w*):?=(.*)\}$/s
const HOLDS_FLAGS = /(?:^|[\s"'+]|:-)--[A-Za-z]/
const SUBSTITUTION = /^\$\((.*)\)$|^\$\{\w+:?[-+](.*)\}$/s
const MAX_QUOTE_DEPTH = 4
/** The words of a script take many times its size, and one of 16 MiB would fill the heap. */
const LONGEST_SCRIPT = 256 * 1024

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
      const [, variable, assigned = word] = ASSIGNMENT.exec(word) ?? DEFAULT.exec(word) ?? []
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
    .filter((change) => JSON.stringify(change.before) !== JSON.stringify(change.after))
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
