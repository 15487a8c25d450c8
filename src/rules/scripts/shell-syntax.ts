// Catches a script that bash cannot run as it was meant. Bash runs a script command by command, so the job would take
// its node, and perhaps load the model, before it failed.

import type { Place, Report } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import type { ScriptError } from '../../launch/script-facts.js'
import { report, warning } from '../rule.js'
import { listAllScripts } from './in-scope.js'

function reportError({ kind, message: cause }: ScriptError, place: Place): Report {
  const details = { group: kind }
  switch (kind) {
    case 'syntax': {
      const message = say`Bash cannot parse the script (${cause}), so the job will fail after it has taken its node.`
      const fix = say`Correct this line, or a quote or bracket above it. ${'bash -n'} checks a script.`
      return report(place, message, fix, details)
    }
    case 'pasted': {
      const message = `This line has ${cause}, which bash takes for part of a command.`
      return report(place, message, 'Type the line again without it, and check the others that were pasted.', details)
    }
    case 'empty':
      return report(place, 'The script has no command, so it starts nothing.', 'Restore it, or delete it.', details)
    case 'binary':
      return report(place, 'Bash takes the script for a binary file, and refuses it.', 'Save it as UTF-8.', details)
  }
}

export const shellSyntax = warning({
  name: 'shell-syntax',
  about:
    'A script does not parse, is empty, has CRLF or a byte order mark, or holds diff markers or a character such as a no-break space.',
  except: 'such characters in comments, quotes and messages',
  stopsJob: true,
  async *check(scope) {
    const uses = await listAllScripts(scope)
    for (const { script, at } of uses) {
      // Later errors usually follow from the first.
      const [firstError] = script.errors
      if (firstError) yield reportError(firstError, at(firstError.line))
      if (script.hasByteOrderMark) {
        const message = 'The script starts with a byte order mark, so bash takes its first line for an unknown command.'
        yield report(at(1), message, 'Save it as UTF-8 without that mark.', { group: 'byte-order-mark' })
      }
    }

    // One setting of an editor or of git gives every script these line ends, so they make one finding.
    const [first, ...related] = uses.flatMap(({ script, at }) => (script.firstCrlfLine ? at(script.firstCrlfLine) : []))
    if (first) {
      const message = 'The script has CRLF or CR line ends, and bash takes the CR for part of each command.'
      const fix = say`Save it with LF. ${'*.sh text eol=lf'} in ${'.gitattributes'} keeps it so.`
      yield report(first, message, fix, { group: 'line-ends', related: related.length > 0 ? related : undefined })
    }
  },
})
