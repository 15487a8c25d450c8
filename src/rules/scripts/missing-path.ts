// Catches a script that sources or runs a file by a path from its own folder, when no such file exists.
// That is common after a script is moved or copied. The job fails on its node, or goes on without that file's setup.

import { basename, dirname } from 'node:path/posix'
import { say } from '../../findings/text.js'
import { resolveScriptRelativePath } from '../../launch/script.js'
import type { Script, Word } from '../../launch/script-facts.js'
import type { Revision } from '../../revisions/revision.js'
import { report, warning } from '../rule.js'
import { listValidScripts } from './in-scope.js'

/** Commands that run the file named by their first argument, such as `source`, `bash` and `python3.12`. */
const INTERPRETER = /^(?:source|\.|(?:ba)?sh|exec|python[\d.]*)$/

/** The word that names the file that a command runs. */
function findExecutedWord([command, ...args]: Word[]): Word | undefined {
  if (!command || !INTERPRETER.test(command.text)) return command
  return args.find(({ text }) => !text.startsWith('-'))
}

function isInSubmodule(path: string, revision: Revision): boolean {
  if (!path.includes('/')) return false
  const folder = dirname(path)
  return revision.isSubmodule(folder) || isInSubmodule(folder, revision)
}

/** We cannot see outside the repository or into a submodule, so a file there is never called missing. */
function isMissing(path: string, revision: Revision): boolean {
  return !path.startsWith('../') && !revision.has(path) && !isInSubmodule(path, revision)
}

/** How many of the script's words end in this file's name. In `normalizedText`, a NUL character ends each word. */
function countMentions(path: string, script: Script): number {
  return script.normalizedText.split(`/${basename(path)}\0`).length - 1
}

export const missingPath = warning({
  name: 'missing-path',
  about: 'A script sources or runs `"$(dirname "$0")/X"`, and X does not exist.',
  except: 'a path that the script also names elsewhere, as to test for it or to write it',
  stopsJob: true,
  async *check(scope) {
    for (const { path, script, at } of await listValidScripts(scope)) {
      const executedWords = script.commands.map(findExecutedWord).filter((word) => word !== undefined)
      for (const word of executedWords) {
        const target = resolveScriptRelativePath(word, script, path)
        if (!target || !isMissing(target, scope.catalogue.revision)) continue
        // If the script mentions the file for more than running it, it may test for the file or create it.
        const timesRun = executedWords.filter(({ text }) => text === word.text).length
        if (countMentions(target, script) > timesRun) continue
        const message = say`${target} does not exist, so a job that gets here will fail, or go on without what that file does.`
        yield report(at(word.line), message, 'Correct the path. It starts at the folder of this script.')
      }
    }
  },
})
