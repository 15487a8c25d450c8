import { basename, dirname } from 'node:path/posix'
import { say } from '../../findings/text.js'
import { pathBeside } from '../../launch/script.js'
import type { Revision } from '../../revisions/revision.js'
import { report, warning } from '../rule.js'
import { soundScripts } from './in-scope.js'

const RUNS = /^(?:source|\.|(?:ba)?sh|exec|python[\d.]*)$/

/** What a submodule holds is not ours to see. */
const inSubmodule = (revision: Revision, path: string): boolean =>
  path.includes('/') && (revision.isSubmodule(dirname(path)) || inSubmodule(revision, dirname(path)))

export const missingPath = warning({
  name: 'missing-path',
  about: 'A script sources or runs `"$(dirname "$0")/X"`, and X does not exist.',
  except: 'a path that the script also names elsewhere, as to test for it or to write it',
  async *check(scope) {
    const { revision } = scope.catalogue
    for (const { path, script, at } of await soundScripts(scope)) {
      const run = script.commands.flatMap(([verb, ...rest]) =>
        verb && RUNS.test(verb.text) ? (rest.find(({ text }) => !text.startsWith('-')) ?? []) : (verb ?? []),
      )
      for (const word of run) {
        const target = pathBeside(word, script, path)
        if (!target || target.startsWith('../') || revision.has(target) || inSubmodule(revision, target)) continue
        const mentions = script.essence.split(`/${basename(target)}\0`).length - 1
        if (mentions > run.filter(({ text }) => text === word.text).length) continue
        const message = say`${target} does not exist, so the job will fail here, or go on without what that file does.`
        yield report(at(word.line), message, 'Correct the path. It starts at the folder of this script.')
      }
    }
  },
})
