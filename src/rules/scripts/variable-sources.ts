// Finds the places outside a script that may set its variables: workflows, launchers and other scripts.
// A launcher is the script that starts a job on one cluster, and then runs the job's own launch script.

import { basename, dirname, join } from 'node:path/posix'
import { listVariableNames } from '../../jobs/variables.js'
import type { Catalogue } from '../../keys/catalogue.js'
import { clusterOfLauncher, launcherFolder } from '../../launch/launchers.js'
import { listSourcedFiles, readScript } from '../../launch/script.js'
import type { Script } from '../../launch/script-facts.js'
import { getRunnerHardware } from '../../project/runners.js'
import { readTextLeniently } from '../../project/source.js'
import { anyWorkflowMatches, listWorkflowFiles } from '../../project/workflows.js'
import type { Revision } from '../../revisions/revision.js'
import { memoize, memoizeWeakly } from '../../values.js'
import type { ScriptUse } from './in-scope.js'

const COMMENT_LINE = /^[ \t]*#.*/gm
/** The name in `NAME=1`, `NAME+=1` or `${NAME:=1}`. */
const NAME_SET_IN_SHELL = /\b\w+(?=[+:]?=)/g
/** The name in `NAME: 1` or `"NAME": 1`, or in a `run` step's `NAME=1`. */
const NAME_SET_IN_YAML = /\b\w+(?=["']?:(?:\s|$)|=)/g
/** A workflow step that runs this action's `env` command. */
const ENV_COMMAND = /\bcommand["']?:\s*["']?env\b(?!-)/i

/**
 * The names that a file seems to set, by revision and path. These files are large and shared by many scripts, so each
 * is searched once, as text. That may find too many names, which can hide a warning but never cause a false one.
 */
const scanForSetNames = memoizeWeakly((revision: Revision) =>
  memoize(async (path: string): Promise<Set<string>> => {
    const text = (await readTextLeniently(revision, path)) ?? ''
    const pattern = path.endsWith('.sh') ? NAME_SET_IN_SHELL : NAME_SET_IN_YAML
    return new Set(text.replace(COMMENT_LINE, '').match(pattern))
  }),
)

/** The variables among `names` that none of the files sets. With no names left, it reads no file. */
export async function omitNamesSetIn(paths: string[], names: string[], revision: Revision): Promise<string[]> {
  if (names.length === 0) return []
  const namesByFile = await Promise.all(paths.map(scanForSetNames(revision)))
  return names.filter((name) => !namesByFile.some((setNames) => setNames.has(name)))
}

function listFolder(folder: string, namePattern: RegExp, revision: Revision): string[] {
  const names = revision.list(folder).filter((name) => namePattern.test(name))
  return names.map((name) => join(folder, name))
}

/** Whether a workflow gives its jobs their variables with `command: env`. */
export const usesEnvCommand = memoizeWeakly(
  (revision: Revision): Promise<boolean> => anyWorkflowMatches(ENV_COMMAND, revision),
)

/** The variables among `names` that `command: env` sets for none of the script's rows. */
export function omitJobVariables(names: string[], { recipes }: ScriptUse, catalogue: Catalogue): string[] {
  const rowFields = Object.assign({}, ...recipes.map(({ fields }) => fields))
  const jobVariables = new Set(listVariableNames(rowFields))
  // The script may also serve keys that are not in scope, so an extra field of any key counts.
  const isExtraField = (name: string): boolean => catalogue.hasExtraField(name.toLowerCase().replaceAll('_', '-'))
  return names.filter((name) => !jobVariables.has(name) && !isExtraField(name))
}

export function listSiblingScripts(path: string, revision: Revision): string[] {
  return listFolder(dirname(path), /\.sh$/, revision).filter((sibling) => sibling !== path)
}

/** The launchers for the script's hardware, and the helper scripts beside them. If none fits, all launchers. */
function listLaunchersForScript({ path, recipes }: ScriptUse, { revision, locations }: Catalogue): string[] {
  const allFiles = listFolder(launcherFolder(locations.root), /\.sh$/, revision)
  // A script that no row uses still has its hardware in its name, as in `dsr1_fp8_h200.sh`.
  const hardware = [
    ...recipes.map(({ fields }) => getRunnerHardware(fields.runner)),
    ...basename(path, '.sh').split('_'),
  ]
  const isForThisHardware = (file: string): boolean =>
    hardware.includes(getRunnerHardware(clusterOfLauncher(file) ?? basename(file, '.sh')))
  if (!allFiles.some(isForThisHardware)) return allFiles
  return allFiles.filter((file) => isForThisHardware(file) || clusterOfLauncher(file) === undefined)
}

/** The files that a script sources directly, as far as their paths can be worked out. */
export function listDirectlySourcedFiles({ script, path }: ScriptUse, revision: Revision): string[] {
  return listSourcedFiles(script, path, revision).filter((file) => file !== undefined)
}

/** Every script that this one sources, directly or not. Undefined if one of them cannot be found or parsed. */
async function readSourcedScripts(
  script: Script,
  path: string,
  revision: Revision,
  visitedPaths = new Set([path]),
): Promise<Script[] | undefined> {
  const scripts: Script[] = []
  for (const sourcedPath of listSourcedFiles(script, path, revision)) {
    if (!sourcedPath) return undefined
    if (visitedPaths.has(sourcedPath)) continue
    visitedPaths.add(sourcedPath)

    const sourcedScript = await readScript(revision, sourcedPath)
    if (!sourcedScript || sourcedScript.errors.length > 0) return undefined
    const nestedScripts = await readSourcedScripts(sourcedScript, sourcedPath, revision, visitedPaths)
    if (!nestedScripts) return undefined
    scripts.push(sourcedScript, ...nestedScripts)
  }
  return scripts
}

/** Looks everywhere that could set the names. The cheapest places come first, and usually leave nothing to look for. */
export async function findNamesSetNowhere(names: string[], use: ScriptUse, catalogue: Catalogue): Promise<string[]> {
  const { revision } = catalogue
  const notFromJob = (await usesEnvCommand(revision)) ? omitJobVariables(names, use, catalogue) : names
  const notInWorkflows = await omitNamesSetIn(listWorkflowFiles(revision), notFromJob, revision)
  if (notInWorkflows.length === 0) return []

  const relatedFiles = [...listLaunchersForScript(use, catalogue), ...listDirectlySourcedFiles(use, revision)]
  const stillUnset = await omitNamesSetIn(relatedFiles, notInWorkflows, revision)
  if (stillUnset.length === 0) return []

  const sourcedScripts = await readSourcedScripts(use.script, use.path, revision)
  // A `source` that we cannot follow could set anything.
  if (!sourcedScripts) return []
  return stillUnset.filter((name) => !sourcedScripts.some(({ setVariables }) => setVariables.has(name)))
}
