// Reads a bash script that launches a benchmark, and answers the rules' questions about it.
// A script comes from a pull request, so it is only ever parsed, never run.

import { dirname, join } from 'node:path/posix'
import { MAX_SCRIPT_CHARS } from '../limits.js'
import { normalizeText, readSavedTextLeniently } from '../project/source.js'
import type { Revision } from '../revisions/revision.js'
import { groupBy, memoize, memoizeWeakly, once } from '../values.js'
import type { Script, Word } from './script-facts.js'

/** A first line such as `#!/usr/bin/env python3`, which names none of sh, bash and dash. */
const OTHER_LANGUAGE_SHEBANG = /^#!(?!.*\b(?:ba|da)?sh\b)/

/** Loaded on first use, so that a plan that reads no script does not pay for the bash parser. */
const loadParser = once(() => import('./bash/read.js'))

/** Bash refuses a file with a NUL in its first line, as one in UTF-16 has. */
const BINARY_START = /^[^\n]*\0/
/** Any line but a blank one or a comment. */
const LINE_OF_CODE = /^[ \t]*[^\s#]/m

/** The number of the first line that ends in CRLF. To bash, a script with CR alone is all one line. */
function findCrlfLine(saved: string): number | undefined {
  const offset = saved.indexOf(saved.includes('\n') ? '\r\n' : '\r')
  return offset < 0 ? undefined : saved.slice(0, offset).split('\n').length
}

async function parseSavedScript(saved: string): Promise<Script | undefined> {
  const text = normalizeText(saved)
  if (text.length > MAX_SCRIPT_CHARS || OTHER_LANGUAGE_SHEBANG.test(text)) return undefined
  const { parseScript } = await loadParser()
  const isBinary = BINARY_START.test(text)
  if (isBinary || !LINE_OF_CODE.test(text)) {
    const blank = parseScript('')
    return blank && { ...blank, errors: [{ kind: isBinary ? 'binary' : 'empty', line: 1, message: '' }] }
  }
  // A script may carry an archive after its last command.
  const script = text.includes('\0') ? undefined : parseScript(text)
  return script && { ...script, hasByteOrderMark: saved.startsWith('\ufeff'), firstCrlfLine: findCrlfLine(saved) }
}

/** One cache for each revision, so that a script is parsed once however many keys use it. */
const getScriptReader = memoizeWeakly((revision: Revision) =>
  memoize(async (path: string): Promise<Script | undefined> => {
    const saved = await readSavedTextLeniently(revision, path)
    return saved === undefined ? undefined : parseSavedScript(saved)
  }),
)

/** Undefined for a script that is missing, is not bash, or is too big or too deeply nested to read. */
export function readScript(revision: Revision, path: string): Promise<Script | undefined> {
  return getScriptReader(revision)(path)
}

/** Whether a variable's value affects the script. Printing it, or passing its name to a check, does not count. */
export function usesVariable({ reads, indirectReads }: Script, name: string): boolean {
  return indirectReads.has(name) || reads.some((read) => read.name === name && !read.isPrinted)
}

/** A script's assignments, by the name of their variable. */
export const groupAssignmentsByName = memoizeWeakly(({ assignments }: Script) =>
  groupBy(assignments, ({ name }) => name),
)

/** `$(dirname "$0")` or `$(dirname -- "${BASH_SOURCE[0]}")`, with or without the quotes and braces. */
const SCRIPT_FOLDER = String.raw`\$\(dirname (?:-- )?"?\$(?:0|\{0\}|BASH_SOURCE|\{BASH_SOURCE(?:\[0\])?\})"?\)`
/** `$(dirname "$0")/lib.sh` or `$DIR/lib.sh`. Captures the variable, if there is one, and the relative path. */
const PATH_IN_FOLDER = new RegExp(`^(?:${SCRIPT_FOLDER}|\\$\\{?(\\w+)\\}?)/([\\w./+-]+)$`)
/** A whole value that is the script's folder: `$(dirname "$0")` or `$(cd "$(dirname "$0")" && pwd)`. */
const SCRIPT_FOLDER_VALUE = new RegExp(`^(?:${SCRIPT_FOLDER}|\\$\\(cd (?:-- )?"?${SCRIPT_FOLDER}"? && pwd(?: -P)?\\))$`)

function holdsScriptFolder(script: Script, variable: string): boolean {
  const assignments = groupAssignmentsByName(script).get(variable)
  return assignments?.every(({ words }) => SCRIPT_FOLDER_VALUE.test(words[0]?.text ?? '')) ?? false
}

/** The repository path of a word like `"$(dirname "$0")/lib.sh"`. Undefined unless it starts at the script's folder. */
export function resolveScriptRelativePath({ text }: Word, script: Script, scriptPath: string): string | undefined {
  const [, variable, relativePath] = PATH_IN_FOLDER.exec(text) ?? []
  if (!relativePath) return undefined
  if (variable && !holdsScriptFolder(script, variable)) return undefined
  return join(dirname(scriptPath), relativePath)
}

/** The files that a script loads with `source` or `.`. Each one that cannot be found is listed as undefined. */
export function listSourcedFiles(script: Script, scriptPath: string, revision: Revision): (string | undefined)[] {
  const paths: (string | undefined)[] = []
  for (const [command, file] of script.commands) {
    if (!file || (command?.text !== 'source' && command?.text !== '.')) continue
    const path = resolveScriptRelativePath(file, script, scriptPath)
    paths.push(path && revision.has(path) ? path : undefined)
  }
  return paths
}
