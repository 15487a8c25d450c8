import { say } from '../../findings/text.js'
import { report, warning } from '../rule.js'
import { allScripts } from './in-scope.js'

export const shellSyntax = warning({
  name: 'shell-syntax',
  about: 'A script does not parse.',
  async *check(scope) {
    for (const { script, at } of await allScripts(scope)) {
      const [error] = script.errors
      if (!error) continue
      const message = say`Bash cannot parse the script (${error.message}), so the job will fail after it has taken its node.`
      yield report(
        at(error.line),
        message,
        say`Correct this line, or a quote or bracket above it. ${'bash -n'} checks a script.`,
      )
    }
  },
})
