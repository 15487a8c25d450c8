// What a launch script says. It is read, never run.

import { dirname, join } from 'node:path/posix'
import { MAX_SCRIPT_CHARS } from '../limits.js'
import { readLoosely } from '../project/source.js'
import type { Revision } from '../revisions/revision.js'
import { groupBy, memoize, memoizeWeakly, once } from '../values.js'

export interface Word {
  /** Without its quotes. Expansions stand as they were written. */
  text: string
  line: number
  /** Its text in pieces, with nothing in place of each expansion. */
  pieces: (string | undefined)[]
  /** The variable or array that is the whole word. */
  variable?: string
}

export interface Assignment {
  name: string
  words: Word[]
  isArray: boolean
  isAppended: boolean
  isConditional: boolean
}

/** `--flag`, `VARIABLE` or `unset VARIABLE`. A variable that holds flags has no value of its own. */
export type Setting = [name: string, value?: string]

export interface Script {
  errors: { line: number; message: string }[]
  /** The words of each command, from its name on. */
  commands: Word[][]
  assignments: Assignment[]
  /** The variables that bash expands. */
  reads: { name: string; line: number; isPrinted: boolean }[]
  /** Those that it may read in other ways, as through Python or a script that it writes. */
  otherReads: Set<string>
  sets: Set<string>
  /** The variables that it has a default or a test for. */
  guarded: Set<string>
  /** Backslashes that were meant to continue a line, and do not. */
  lostBackslashes: { line: number; isComment: boolean }[]
  settings: Setting[]
  /** The same for two scripts that differ only in comments and layout. */
  essence: string
}

const OTHER_LANGUAGE = /^#!(?!.*\b(?:ba|da)?sh\b)/

const parser = once(() => import('./bash/read.js'))

const scriptsIn = memoizeWeakly((revision: Revision) =>
  memoize(async (path: string): Promise<Script | undefined> => {
    const text = await readLoosely(revision, path)
    if (text === undefined || text.length > MAX_SCRIPT_CHARS || OTHER_LANGUAGE.test(text) || text.includes('\0'))
      return undefined
    return (await parser()).parseScript(text)
  }),
)

/** Nothing for a script that is absent, or too big or too odd to read. */
export const readScript = (revision: Revision, path: string): Promise<Script | undefined> => scriptsIn(revision)(path)

/** To list a variable's name, as for a check that it is set, or to print it, is no use of it. */
export const usesVariable = ({ reads, otherReads }: Script, name: string): boolean =>
  otherReads.has(name) || reads.some((read) => read.name === name && !read.isPrinted)

const OWN_FOLDER = String.raw`\$\(dirname (?:-- )?"?\$(?:0|\{0\}|BASH_SOURCE|\{BASH_SOURCE(?:\[0\])?\})"?\)`
const BESIDE = new RegExp(`^(?:${OWN_FOLDER}|\\$\\{?(\\w+)\\}?)/([\\w./+-]+)$`)
const IS_OWN_FOLDER = new RegExp(`^(?:${OWN_FOLDER}|\\$\\(cd (?:-- )?"?${OWN_FOLDER}"? && pwd(?: -P)?\\))$`)

export const assignmentsOf = memoizeWeakly(({ assignments }: Script) => groupBy(assignments, ({ name }) => name))

/** The file that a word names from the script's own folder, as `"$(dirname "$0")/lib.sh"` does. */
export function pathBeside({ text }: Word, script: Script, path: string): string | undefined {
  const [, variable, name] = BESIDE.exec(text) ?? []
  const isOwn =
    !variable ||
    assignmentsOf(script)
      .get(variable)
      ?.every(({ words }) => IS_OWN_FOLDER.test(words[0]?.text ?? ''))
  return name && isOwn ? join(dirname(path), name) : undefined
}

/** The files that a script sources, with nothing in place of each that cannot be followed. */
export function sourcesOf(script: Script, path: string, revision: Revision): (string | undefined)[] {
  return script.commands.flatMap(([verb, file]) => {
    if (!file || (verb?.text !== 'source' && verb?.text !== '.')) return []
    const beside = pathBeside(file, script, path)
    return [beside && revision.has(beside) ? beside : undefined]
  })
}
