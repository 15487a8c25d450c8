// Catches a script that bash cannot parse. Bash runs a script command by command, so the job would take its node,
// and perhaps load the model, before it failed.

import { say } from '../../findings/text.js'
import { report, warning } from '../rule.js'
import { listAllScripts } from './in-scope.js'

export const shellSyntax = warning({
  name: 'shell-syntax',
  about: 'A script does not parse.',
  async *check(scope) {
    for (const { script, at } of await listAllScripts(scope)) {
      // Later errors usually follow from the first.
      const [firstError] = script.errors
      if (!firstError) continue
      const message = say`Bash cannot parse the script (${firstError.message}), so the job will fail after it has taken its node.`
      const fix = say`Correct this line, or a quote or bracket above it. ${'bash -n'} checks a script.`
      yield report(at(firstError.line), message, fix)
    }
  },
})
