// The facts about a bash script that launches a benchmark: its commands, flags and variables.
// A script comes from a pull request, so it is only ever parsed, never run.

import { dirname, join } from 'node:path/posix'
import { MAX_SCRIPT_CHARS } from '../limits.js'
import { readLoosely } from '../project/source.js'
import type { Revision } from '../revisions/revision.js'
import { groupBy, memoize, memoizeWeakly, once } from '../values.js'

/** One word of a command, or of an assigned value. */
export interface Word {
  /** Without its quotes. Expansions such as `$TP` appear as they were written. */
  text: string
  line: number
  /** The text in pieces, with undefined for each expansion: `"a${B}c"` gives `['a', undefined, 'c']`. */
  pieces: (string | undefined)[]
  /** The name of the variable or array, if the word is nothing but its value, as in `"$TP"` or `"${ARGS[@]}"`. */
  variable?: string
}

export interface Assignment {
  name: string
  /** The value, or the elements of an array. */
  words: Word[]
  isArray: boolean
  /** Written with `+=`. */
  isAppended: boolean
  /** Inside a branch, a loop or a function, so it may never run. */
  isConditional: boolean
}

/** A flag that a script passes, or a variable that it sets. */
export interface ScriptOption {
  /** `--flag`, `VARIABLE` or `unset VARIABLE`. */
  name: string
  /** Absent for a variable that holds flags, since those flags are listed as options themselves. */
  value?: string
}

/** What one walk over a script's syntax tree finds. */
export interface ScriptFacts {
  /** Syntax errors. */
  errors: { line: number; message: string }[]
  /** The words of each command, starting with its name. */
  commands: Word[][]
  assignments: Assignment[]
  /** Each place where bash expands a variable. `isPrinted` means that the value only goes into a message. */
  reads: { name: string; line: number; isPrinted: boolean }[]
  /** Variables that the script may read in other ways, such as through inline Python or a script that it writes. */
  otherReads: Set<string>
  /** Variables that the script may set. */
  sets: Set<string>
  /** Variables that may safely be unset, because the script has a default or a test for them. */
  guarded: Set<string>
  /** Backslashes that were meant to continue a line, but are followed by spaces or a comment. */
  lostBackslashes: { line: number; isComment: boolean }[]
}

export interface Script extends ScriptFacts {
  /** The flags that it passes and the variables that it sets, in order. */
  options: ScriptOption[]
  /** A text that is equal for two scripts that differ only in comments and layout. */
  essence: string
}

/** A first line such as `#!/usr/bin/env python3`, which names none of sh, bash and dash. */
const OTHER_LANGUAGE_SHEBANG = /^#!(?!.*\b(?:ba|da)?sh\b)/

/** Loaded on first use, so that a plan that reads no script does not pay for the bash parser. */
const loadParser = once(() => import('./bash/read.js'))

/** One cache for each revision, so that a script is parsed once however many keys use it. */
const getScriptReader = memoizeWeakly((revision: Revision) =>
  memoize(async (path: string): Promise<Script | undefined> => {
    const text = await readLoosely(revision, path)
    if (text === undefined || text.length > MAX_SCRIPT_CHARS) return undefined
    const isBinary = text.includes('\0')
    if (isBinary || OTHER_LANGUAGE_SHEBANG.test(text)) return undefined
    const { parseScript } = await loadParser()
    return parseScript(text)
  }),
)

/** Undefined for a script that is missing, is not bash, or is too big or too deeply nested to read. */
export function readScript(revision: Revision, path: string): Promise<Script | undefined> {
  return getScriptReader(revision)(path)
}

/** Whether a variable's value affects the script. Printing it, or passing its name to a check, does not count. */
export function usesVariable({ reads, otherReads }: Script, name: string): boolean {
  return otherReads.has(name) || reads.some((read) => read.name === name && !read.isPrinted)
}

/** A script's assignments, by the name of their variable. */
export const assignmentsOf = memoizeWeakly(({ assignments }: Script) => groupBy(assignments, ({ name }) => name))

/** `$(dirname "$0")` or `$(dirname -- "${BASH_SOURCE[0]}")`, with or without the quotes and braces. */
const SCRIPT_FOLDER = String.raw`\$\(dirname (?:-- )?"?\$(?:0|\{0\}|BASH_SOURCE|\{BASH_SOURCE(?:\[0\])?\})"?\)`
/** `$(dirname "$0")/lib.sh` or `$DIR/lib.sh`. Captures the variable, if there is one, and the relative path. */
const PATH_IN_FOLDER = new RegExp(`^(?:${SCRIPT_FOLDER}|\\$\\{?(\\w+)\\}?)/([\\w./+-]+)$`)
/** A whole value that is the script's folder: `$(dirname "$0")` or `$(cd "$(dirname "$0")" && pwd)`. */
const SCRIPT_FOLDER_VALUE = new RegExp(`^(?:${SCRIPT_FOLDER}|\\$\\(cd (?:-- )?"?${SCRIPT_FOLDER}"? && pwd(?: -P)?\\))$`)

function holdsScriptFolder(script: Script, variable: string): boolean {
  const assignments = assignmentsOf(script).get(variable)
  return assignments?.every(({ words }) => SCRIPT_FOLDER_VALUE.test(words[0]?.text ?? '')) ?? false
}

/** The repository path of a word like `"$(dirname "$0")/lib.sh"`. Undefined unless it starts at the script's folder. */
export function pathBeside({ text }: Word, script: Script, scriptPath: string): string | undefined {
  const [, variable, relativePath] = PATH_IN_FOLDER.exec(text) ?? []
  if (!relativePath) return undefined
  if (variable && !holdsScriptFolder(script, variable)) return undefined
  return join(dirname(scriptPath), relativePath)
}

/** The files that a script loads with `source` or `.`. Each one that cannot be found is listed as undefined. */
export function sourcesOf(script: Script, scriptPath: string, revision: Revision): (string | undefined)[] {
  const paths: (string | undefined)[] = []
  for (const [command, file] of script.commands) {
    if (!file || (command?.text !== 'source' && command?.text !== '.')) continue
    const path = pathBeside(file, script, scriptPath)
    paths.push(path && revision.has(path) ? path : undefined)
  }
  return paths
}
