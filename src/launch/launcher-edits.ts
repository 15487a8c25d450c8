// A launcher may copy or rewrite a recipe file before the job reads it, and then the file as committed is not what runs.
// This file looks for signs of that. Launchers are long, so rules ask only once they have something to report.

import { basename, join } from 'node:path/posix'
import type { Catalogue } from '../keys/catalogue.js'
import { getRunnerHardware } from '../project/runners.js'
import { readTextLeniently } from '../project/source.js'
import { distinct, memoize, memoizeWeakly, once } from '../values.js'
import { clusterOfLauncher, launcherFolders, listLauncherPaths } from './launchers.js'
import { RECIPE_FOLDER } from './recipe-references.js'
import { groupAssignmentsByName, readScript } from './script.js'
import type { Script, Word } from './script-facts.js'

/** A comment in bash or Python. The `#` of `nvcr.io#nvidia` and of `${#ARGS[@]}` starts none. */
const COMMENT = /(?:^|[ \t])#.*/gm

/** `$SOURCE` or `${SOURCE}` at the start of a path. Captures the name. */
const LEADING_VARIABLE = /^\$\{?(\w+)\}?(?:\/|$)/

/** A `cp` command of a launcher. Both paths are as the repository would have them. */
interface Copy {
  source: string
  target: string
}

/** What the launchers of one kind of hardware may do to recipe files. */
export interface LauncherEdits {
  /** Whether a launcher, or a helper beside it that it names, has this text outside a comment. */
  mentions(text: string): Promise<boolean>
  /** Whether a launcher copies a file of the repository to this path. */
  copiesFileTo(path: string): Promise<boolean>
}

function listFilesBesideLaunchers({ revision, locations }: Catalogue): string[] {
  return launcherFolders(locations.root).flatMap((folder) => revision.list(folder).map((name) => join(folder, name)))
}

/** The launchers of the runner's own nodes, and all that are named for its hardware, in any language. */
function listLaunchersOfHardware(runner: string, catalogue: Catalogue): string[] {
  const isNamedForHardware = (path: string): boolean => {
    const cluster = clusterOfLauncher(path)?.replace(/\.[a-z]+$/, '')
    return cluster !== undefined && getRunnerHardware(cluster) === getRunnerHardware(runner)
  }
  const ownLaunchers = listLauncherPaths(runner, catalogue)?.filter(catalogue.revision.has) ?? []
  return distinct([...ownLaunchers, ...listFilesBesideLaunchers(catalogue).filter(isNamedForHardware)])
}

async function readCode(paths: string[], { revision }: Catalogue): Promise<string> {
  const texts = await Promise.all(paths.map((path) => readTextLeniently(revision, path)))
  return texts.join('\n').replace(COMMENT, '')
}

async function readCodeWithHelpers(launchers: string[], catalogue: Catalogue): Promise<string> {
  const code = await readCode(launchers, catalogue)
  const isNamedHelper = (path: string): boolean => !clusterOfLauncher(path) && code.includes(basename(path))
  return `${code}\n${await readCode(listFilesBesideLaunchers(catalogue).filter(isNamedHelper), catalogue)}`
}

/** The text of a word after its last unknown part. A variable at its start counts as its value, if it has only one. */
function readKnownEnd({ text, pieces }: Word, script: Script): string {
  const [assignment, ...others] = groupAssignmentsByName(script).get(LEADING_VARIABLE.exec(text)?.[1] ?? '') ?? []
  const value = others.length === 0 ? assignment?.words[0] : undefined
  const known = value ? [...value.pieces, ...pieces.slice(1)] : pieces
  return known.slice(known.lastIndexOf(undefined) + 1).join('')
}

/**
 * The repository path of an argument of `cp`. An unknown start is taken for the folder of a checkout, and `recipes/`
 * is the recipe folder, as in `CONFIG_FILE`. A closing `/.`, `/*` or `/*.yaml` means the folder's contents.
 */
function resolveCopiedPath(knownEnd: string, root: string): string {
  const path = join('.', knownEnd).replace(/\/(?:\*[^/]*)?$/, '')
  if (path.startsWith(`${root}/`)) return path
  return join(root, `${path}/`.replace(/^recipes\//, RECIPE_FOLDER)).replace(/\/$/, '')
}

async function listCopies(launcher: string, { revision, locations }: Catalogue): Promise<Copy[]> {
  const script = await readScript(revision, launcher)
  if (!script) return []
  const copies: Copy[] = []
  for (const [command, ...args] of script.commands) {
    if (command?.text !== 'cp') continue
    const paths = args
      .filter(({ text }) => !text.startsWith('-'))
      .map((arg) => resolveCopiedPath(readKnownEnd(arg, script), locations.root))
    const target = paths.pop() ?? ''
    for (const source of paths) {
      // Without `-T`, the copy goes inside the target if that exists, which only the cluster knows.
      copies.push({ source, target }, { source, target: join(target, basename(source)) })
    }
  }
  return copies
}

function openLaunchers(runner: string, catalogue: Catalogue): LauncherEdits {
  const launchers = listLaunchersOfHardware(runner, catalogue)
  const getCode = once(() => readCodeWithHelpers(launchers, catalogue))
  const getCopies = once(async () => (await Promise.all(launchers.map((path) => listCopies(path, catalogue)))).flat())
  return {
    mentions: memoize(async (text: string) => (await getCode()).includes(text)),
    copiesFileTo: async (path) =>
      (await getCopies()).some(
        ({ source, target }) =>
          `${path}/`.startsWith(`${target}/`) && catalogue.revision.has(source + path.slice(target.length)),
      ),
  }
}

const getLauncherCache = memoizeWeakly((catalogue: Catalogue) =>
  memoize((runner: string) => openLaunchers(runner, catalogue)),
)

export const findLauncherEdits = (runner: string, catalogue: Catalogue): LauncherEdits =>
  getLauncherCache(catalogue)(runner)
