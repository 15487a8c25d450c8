import { say } from '../../findings/text.js'
import { report, warning } from '../rule.js'
import { soundScripts } from './in-scope.js'

export const lostContinuation = warning({
  name: 'lost-continuation',
  about: 'A command that goes on over several lines is cut short.',
  except: 'a `case` arm',
  async *check(scope) {
    for (const { script, at } of await soundScripts(scope)) {
      for (const { line, isComment } of script.lostBackslashes) {
        const cause = `${isComment ? 'A comment' : 'A blank'} follows the backslash, so it continues nothing.`
        const effect = 'The command gets a stray argument and, outside an array, none of the lines below.'
        yield report(
          at(line),
          `${cause} ${effect}`,
          isComment ? 'Move the comment above the command.' : 'Delete the blank.',
        )
      }
      const told = new Set(script.lostBackslashes.map(({ line }) => line + 1))
      for (const [name] of script.commands) {
        if (!name || !/^--[A-Za-z]/.test(name.text) || told.has(name.line)) continue
        const message = say`${name.text} starts a command of its own, so the command above runs without it and the flags that follow.`
        yield report(
          at(name.line),
          message,
          'End the line above with a backslash, and move any comment out of the command.',
        )
      }
    }
  },
})
