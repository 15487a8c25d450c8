// Catches an edit to a script that a key does not use, because a script with a more specific name wins:
// `dsr1_fp8_h200_vllm.sh` over `dsr1_fp8_h200.sh`. The sweep would run, pass, and never test the edit.

import { say } from '../../findings/text.js'
import { groupBy, memoize } from '../../values.js'
import { report, warning } from '../rule.js'

export const shadowedScript = warning({
  name: 'shadowed-script',
  about: 'An edited script is shadowed by a more specific one.',
  except: 'a script that also serves a key that runs',
  needsValidPlan: true,
  *check({ change, plan, paths }) {
    if (!change) return
    const runningKeys = new Set(plan?.keys)
    const editedPaths = new Set(paths)
    const usersByPath = groupBy(change.candidateLaunchFiles, ({ path }) => path)
    const servesRunningKey = memoize((path: string) => usersByPath.get(path)?.some(({ key }) => runningKeys.has(key)))

    for (const { key, path: usedPath = '', candidatePaths, affectsKey } of change.candidateLaunchFiles) {
      if (affectsKey) continue
      const shadowedPaths = candidatePaths.filter((path) => path !== usedPath && editedPaths.has(path))
      for (const shadowedPath of shadowedPaths) {
        // A general script is often edited for the other keys that it does serve. That is the likely reason if one of
        // them runs, or if this key does not.
        if (servesRunningKey(shadowedPath)) continue
        if (usersByPath.has(shadowedPath) && !runningKeys.has(key)) continue
        const message = say`This edit does not reach the key, because ${usedPath} is more specific.`
        yield report({ file: shadowedPath, line: 1, key }, message, 'Edit that script instead.')
      }
    }
  },
})
