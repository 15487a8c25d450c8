// Finds the shell scripts that the rules look at: those that launch a row in scope, and those that the change edits.
// It also holds the questions that several rules ask about a script.

import type { Place } from '../../findings/finding.js'
import type { Recipe } from '../../keys/recipe.js'
import type { LaunchFile } from '../../launch/launch-files.js'
import { readScript } from '../../launch/script.js'
import type { Script, Word } from '../../launch/script-facts.js'
import type { Revision } from '../../revisions/revision.js'
import { distinct, groupBy, memoizeWeakly } from '../../values.js'
import type { Scope } from '../scope.js'

/** A parsed script, with the rows that it launches. */
export interface ScriptUse {
  path: string
  script: Script
  /** Empty for a shared library, and for a script that no row in scope uses. */
  recipes: Recipe[]
  /** The place of one of its lines. It names a key only if the script serves exactly one. */
  at(line: number): Place
}

async function readScriptUse(revision: Revision, path: string, users: LaunchFile[]): Promise<ScriptUse | undefined> {
  const script = await readScript(revision, path)
  if (!script) return undefined
  const keys = distinct(users.map(({ key }) => key))
  const onlyKey = keys.length === 1 ? keys[0] : undefined
  const recipes = users.flatMap((user) => user.recipes)
  return { path, script, recipes, at: (line) => ({ file: path, line, key: onlyKey }) }
}

/** Every script in scope, including those with syntax errors. Memoized because many rules need it. */
export const listAllScripts = memoizeWeakly(
  async ({ launchFiles, launchPaths, catalogue }: Scope): Promise<ScriptUse[]> => {
    const launchScripts = launchFiles.filter(({ isScript }) => isScript)
    const usersByPath = groupBy(launchScripts, ({ path }) => path)
    const otherPaths = launchPaths.filter((path) => path.endsWith('.sh'))
    const paths = distinct([...usersByPath.keys(), ...otherPaths]).filter((path) => path !== undefined)
    const uses = await Promise.all(
      paths.map((path) => readScriptUse(catalogue.revision, path, usersByPath.get(path) ?? [])),
    )
    return uses.filter((use) => use !== undefined)
  },
)

/** The scripts in scope that parse. In a script with a syntax error, any other finding would be a guess. */
export async function listValidScripts(scope: Scope): Promise<ScriptUse[]> {
  const uses = await listAllScripts(scope)
  return uses.filter(({ script }) => script.errors.length === 0)
}

const COMMANDS_THAT_RUN_SCRIPTS = ['source', '.', 'bash', 'sh', 'exec']

/** Whether it runs or sources a script other than the shared library. That script may do what this one seems to omit. */
export function callsAnotherScript({ script }: ScriptUse): boolean {
  return script.commands.some(([command, ...args]) => {
    if (!command) return false
    const candidates = COMMANDS_THAT_RUN_SCRIPTS.includes(command.text) ? args : [command]
    return candidates.some(({ text }) => text.endsWith('.sh') && !text.endsWith('benchmark_lib.sh'))
  })
}

/** Common programs that are not inference servers. They have their own conventions, such as flags that repeat. */
const COMMON_TOOL =
  /^(?:\[|test|echo|printf|find|sed|awk|grep|jq|curl|wget|git|pip3?|uv|apt(?:-get)?|docker|enroot|tar|rsync|ssh|kubectl)$/

/** The program's name is not always the first word, as in `python3 -m pip install`. */
const runsCommonTool = (command: Word[]): boolean => command.slice(0, 4).some(({ text }) => COMMON_TOOL.test(text))

/** The lists of words that may hold a server's flags: the script's commands, and its arrays. */
export function listArgumentLists({ commands, assignments }: Script): Word[][] {
  const serverCommands = commands.filter((command) => !runsCommonTool(command))
  const arrays = assignments.filter(({ isArray }) => isArray).map(({ words }) => words)
  return [...serverCommands, ...arrays]
}
