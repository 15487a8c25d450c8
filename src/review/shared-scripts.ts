// A shared script is a changed file that jobs run, and that is no key's own launch file: a launcher, the benchmark
// library, or a helper. Editing one selects no key, so the review says which keys it serves.

import { basename, dirname } from 'node:path/posix'
import { LaunchFileComparison, listLaunchFolders } from '../launch/launch-files.js'
import { isLauncher, launcherFolders, listKeysUsingLauncher } from '../launch/launchers.js'
import { sharedBlockFolder } from '../launch/recipe-files.js'
import type { Change } from '../plan/change.js'
import { isDeprecatedPath, isDoc } from '../project/locations.js'
import { readTextLeniently } from '../project/source.js'
import { NamedFiles } from '../reuse/named-files.js'
import type { Comparison, Snapshot } from '../revisions/revision.js'
import { distinct, memoize, once } from '../values.js'
import { type ComparedFile, compareLaunchFile, type LaunchChange } from './launch-changes.js'

export interface SharedFile extends LaunchChange {
  /** The keys whose jobs run it. Absent if the files that would tell could not be read. */
  keys?: string[]
}

/** Runs work that the review can do without on the change's files. Gives undefined if reading them fails. */
export type ReadOptionally = <T>(work: (comparison: Comparison) => Promise<T>) => Promise<T | undefined>

interface FileText {
  path: string
  text: string
}

const FILES_PER_TURN = 100
const SHELL_FILE = /\.(?:sh|bash|slurm|sbatch)$/
const YAML_FILE = /\.ya?ml$/

function createLaunchFolderTest({ catalogue }: Change): (path: string) => boolean {
  const folders = [...listLaunchFolders(catalogue), ...launcherFolders(catalogue.locations.root)]
  // If scripts may be anywhere in the repository, do not take all its other files for their helpers.
  const isInFolder = (path: string): boolean =>
    folders.some((folder) => (folder === '.' ? SHELL_FILE.test(path) : path.startsWith(`${folder}/`)))
  return (path) => isInFolder(path) && !isDeprecatedPath(path) && !isDoc(path)
}

/** The changed files beside the scripts and launchers that are no key's launch file, now or at the base. */
export function listChangedSharedPaths(change: Change): string[] {
  const paths = change.comparison.changedPaths.filter(createLaunchFolderTest(change))
  if (paths.length === 0) return []
  const oldRecipes = [...change.keyChanges.keys.values()].flatMap(({ before }) => before)
  const keyFiles = [...change.touchedLaunchFiles, ...change.launchFiles.forRecipes(oldRecipes)]
  const { head } = change.comparison
  const keyPaths = new Set(keyFiles.flatMap(({ path, basePath }) => [path, path && head.resolveLink(path), basePath]))
  return paths.filter((path) => !keyPaths.has(path))
}

/** A shared YAML file is compared field by field, like a recipe file without variants. */
export function toComparedFile(path: string, { base, head }: Comparison): ComparedFile {
  return {
    path: head.has(path) ? path : undefined,
    basePath: base.has(path) ? path : undefined,
    isScript: SHELL_FILE.test(path),
    selectors: YAML_FILE.test(path) ? [undefined] : [],
  }
}

/** Every shell file beside the launch files, and the YAML files that a key may use. */
function listPossibleCallers(change: Change, head: Snapshot): string[] {
  const { masters, locations } = change.catalogue
  const mayBeUsedByKey = (path: string): boolean =>
    dirname(path) === sharedBlockFolder(locations.root) ||
    masters.files.some(({ text }) => text?.includes(basename(path)))
  return [...head.files.keys()]
    .filter(createLaunchFolderTest(change))
    .filter((path) => SHELL_FILE.test(path) || (YAML_FILE.test(path) && mayBeUsedByKey(path)))
}

/** Asking the API for hundreds of files at once would make the plan's own requests wait behind them. */
async function readInTurns(paths: string[], revision: Snapshot): Promise<FileText[]> {
  const read = async (path: string): Promise<FileText> => ({
    path,
    text: (await readTextLeniently(revision, path)) ?? '',
  })
  const files: FileText[] = []
  for (let start = 0; start < paths.length; start += FILES_PER_TURN) {
    files.push(...(await Promise.all(paths.slice(start, start + FILES_PER_TURN).map(read))))
  }
  return files
}

/** Returns a function that lists the files which name a file outside a comment, directly or through shell files. */
function createCallerSearch(change: Change, head: Snapshot): (path: string) => Promise<string[]> {
  const namedFiles = new NamedFiles(head, new Set())
  const readCandidates = once(() => readInTurns(listPossibleCallers(change, head), head))
  const listDirectCallers = memoize(async (path: string): Promise<string[]> => {
    // For speed, look closely only at the files that have the name somewhere.
    const mentions = (await readCandidates()).filter(({ text }) => text.includes(basename(path)))
    const namedByEach = await Promise.all(mentions.map((file) => namedFiles.findInFile(file.path)))
    return mentions.filter((_, index) => namedByEach[index]?.includes(path)).map((file) => file.path)
  })
  return async (path) => {
    const reached = new Set([path])
    // A loop over a set also visits what is added to it meanwhile.
    for (const file of reached) {
      const isFollowed = file === path || (SHELL_FILE.test(file) && !isLauncher(file))
      if (isFollowed) for (const caller of await listDirectCallers(file)) reached.add(caller)
    }
    return [...reached]
  }
}

/** The keys that have one of these files as a launch file or as a launcher, in the order of the master files. */
async function listKeysRunning(paths: string[], { comparison, catalogue, baseLocations }: Change): Promise<string[]> {
  // The keys that an edit of these paths could affect are found without parsing the others.
  const asIfEdited = new LaunchFileComparison({ ...comparison, affectedPaths: paths }, catalogue, baseLocations)
  const launchFiles = await asIfEdited.listPossiblyAffected()
  const wanted = new Set(paths)
  const keys = new Set([
    ...launchFiles.filter(({ path = '' }) => wanted.has(path)).map(({ key }) => key),
    ...paths.filter(isLauncher).flatMap((path) => listKeysUsingLauncher(path, catalogue)),
  ])
  return catalogue.keys.filter((key) => keys.has(key))
}

async function describeSharedFiles(paths: string[], change: Change, comparison: Comparison): Promise<SharedFile[]> {
  const listCallers = createCallerSearch(change, comparison.head)
  const listServedKeys = async (path: string): Promise<string[]> =>
    isLauncher(path) ? listKeysUsingLauncher(path, change.catalogue) : listKeysRunning(await listCallers(path), change)
  const describe = async (path: string): Promise<SharedFile> => {
    const [keys, fileChange] = await Promise.all([
      listServedKeys(path),
      compareLaunchFile(toComparedFile(path, comparison), comparison),
    ])
    return { ...fileChange, keys: distinct(keys) }
  }
  const files = await Promise.all(paths.map(describe))
  return files.filter(({ keys }) => keys?.length)
}

/** The changed shared scripts that serve a key. Finding a helper's keys means reading every script and recipe file. */
export async function reviewSharedFiles(change: Change, readOptionally: ReadOptionally): Promise<SharedFile[]> {
  const { head } = change.comparison
  const paths = listChangedSharedPaths(change).filter((path) => head.has(path) || isLauncher(path))
  if (paths.length === 0) return []
  const files = await readOptionally((comparison) => describeSharedFiles(paths, change, comparison))
  return files ?? paths.map((path) => ({ path, status: 'changed' }))
}
