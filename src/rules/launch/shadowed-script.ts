import { say } from '../../findings/text.js'
import { groupBy, memoize } from '../../values.js'
import { report, warning } from '../rule.js'

export const shadowedScript = warning({
  name: 'shadowed-script',
  about: 'An edited script is shadowed by a more specific one.',
  except: 'a script that also serves a key that runs',
  waits: true,
  *check({ change, plan, paths }) {
    if (!change) return
    const [running, edited] = [new Set(plan?.keys), new Set(paths)]
    const usersOf = groupBy(change.nearChanges, ({ path }) => path)
    // A general script is often edited for the keys that it does serve.
    const servesRun = memoize((path: string) => usersOf.get(path)?.some(({ key }) => running.has(key)))
    for (const { key, path: serving = '', tried, changed } of change.nearChanges) {
      for (const path of changed ? [] : tried.filter((name) => name !== serving && edited.has(name))) {
        if (servesRun(path) || (usersOf.has(path) && !running.has(key))) continue
        const message = say`This edit does not reach the key, because ${serving} is more specific.`
        yield report({ file: path, line: 1, key }, message, 'Edit that script instead.')
      }
    }
  },
})
