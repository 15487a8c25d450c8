// Catches a multi-line command that ends early, because a backslash is missing or has something after it.
// The server then starts without the remaining flags, and the job may measure a setup that nobody meant.

import { say } from '../../findings/text.js'
import { report, warning } from '../rule.js'
import { listValidScripts } from './in-scope.js'

const CONSEQUENCE = 'The command gets a stray argument and, outside an array, none of the lines below.'
const LONG_FLAG = /^--[A-Za-z]/

export const lostContinuation = warning({
  name: 'lost-continuation',
  about: 'A command that goes on over several lines is cut short.',
  except: 'a `case` arm',
  async *check(scope) {
    for (const { script, at } of await listValidScripts(scope)) {
      for (const { line, isComment } of script.lostBackslashes) {
        const cause = isComment ? 'comment' : 'space'
        const message = `A ${cause} follows the backslash, so it continues nothing. ${CONSEQUENCE}`
        const fix = isComment ? 'Move the comment above the command.' : 'Delete the space.'
        yield report(at(line), message, fix, { group: cause })
      }

      // A command whose name is a flag was meant to continue the line above.
      const alreadyExplainedLines = new Set(script.lostBackslashes.map(({ line }) => line + 1))
      for (const [command] of script.commands) {
        if (!command || !LONG_FLAG.test(command.text) || alreadyExplainedLines.has(command.line)) continue
        const message = say`${command.text} starts a command of its own, so the command above runs without it and the flags that follow.`
        const fix = 'End the line above with a backslash, and move any comment out of the command.'
        yield report(at(command.line), message, fix, { group: 'no-backslash' })
      }
    }
  },
})
