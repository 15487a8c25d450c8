// The scripts that the rules look at.

import type { Place } from '../../findings/finding.js'
import type { Recipe } from '../../keys/recipe.js'
import { readScript, type Script, type Word } from '../../launch/script.js'
import { asList, distinct, groupBy, memoizeWeakly } from '../../values.js'
import type { Scope } from '../scope.js'

export interface ScriptUse {
  path: string
  script: Script
  /** The rows that it launches. A shared or unused script has none. */
  recipes: Recipe[]
  /** A line of it. The key is named if the script serves just one. */
  at(line: number): Place
}

/** Also those that do not parse. */
export const allScripts = memoizeWeakly(
  async ({ launchFiles, launchPaths, catalogue }: Scope): Promise<ScriptUse[]> => {
    const users = groupBy(
      launchFiles.filter(({ isScript }) => isScript),
      ({ path }) => path,
    )
    const paths = distinct([...users.keys(), ...launchPaths.filter((path) => path.endsWith('.sh'))])
    const read = async (path: string | undefined): Promise<ScriptUse[]> => {
      const script = path && (await readScript(catalogue.revision, path))
      if (!path || !script) return []
      const files = users.get(path) ?? []
      const [key, ...others] = distinct(files.map((file) => file.key))
      const at = (line: number): Place => ({ file: path, line, key: others.length === 0 ? key : undefined })
      return [{ path, script, recipes: files.flatMap(({ recipes }) => recipes), at }]
    }
    return (await Promise.all(paths.map(read))).flat()
  },
)

/** What a script with a syntax error seems to say is no more than a guess. */
export const soundScripts = async (scope: Scope): Promise<ScriptUse[]> =>
  (await allScripts(scope)).filter(({ script }) => script.errors.length === 0)

/** Whether another script, apart from the shared library, may do the work for it. */
export const delegates = ({ script }: ScriptUse): boolean =>
  script.commands.some(([verb, ...rest]) => {
    const isRunner = ['source', '.', 'bash', 'sh', 'exec'].includes(verb?.text ?? '')
    const files = (isRunner ? rest : asList(verb)).map(({ text }) => text).filter((text) => text.endsWith('.sh'))
    return files.some((file) => !file.endsWith('benchmark_lib.sh'))
  })

const PLAIN_TOOLS =
  /^(?:\[|test|echo|printf|find|sed|awk|grep|jq|curl|wget|git|pip3?|uv|apt(?:-get)?|docker|enroot|tar|rsync|ssh|kubectl)$/

/** The word lists that may hold a server's flags: commands, and arrays. Other tools have their own ways with flags. */
export function flagLists({ commands, assignments }: Script): Word[][] {
  const ofServers = commands.filter((words) => !words.slice(0, 4).some(({ text }) => PLAIN_TOOLS.test(text)))
  return [...ofServers, ...assignments.flatMap(({ isArray, words }) => (isArray ? [words] : []))]
}
