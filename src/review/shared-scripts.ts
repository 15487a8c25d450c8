// A shared script is a changed file that jobs run, and that is no key's own launch file: a launcher, the benchmark
// library, or a helper. Editing one selects no key, so the review says which keys it serves.

import { basename, dirname } from 'node:path/posix'
import { LaunchFileComparison } from '../launch/launch-file-comparison.js'
import { listLaunchFolders } from '../launch/launch-files.js'
import { isLauncher, launcherFolders, listKeysUsingLauncher } from '../launch/launchers.js'
import { sharedBlockFolder } from '../launch/recipe-references.js'
import type { Change } from '../plan/change.js'
import { isDeprecatedPath, isDoc } from '../project/locations.js'
import { normalizeText, readBytesLeniently } from '../project/source.js'
import { NamedFiles } from '../reuse/named-files.js'
import type { Comparison, Snapshot } from '../revisions/revision.js'
import { chunk, distinct, once } from '../values.js'
import { type ComparedFile, compareLaunchFile, type LaunchChange } from './launch-changes.js'

export interface SharedFile extends LaunchChange {
  /** The keys whose jobs run it. Absent if most scripts use it, or if the files that would tell could not be read. */
  keys?: string[]
}

/** Calls `work` with the change's revisions. If reading their files fails, gives undefined, and the review goes on. */
export type ReadOptionally = <T>(work: (comparison: Comparison) => Promise<T>) => Promise<T | undefined>

/** Hundreds of files are searched, and decoding them all would add a fifth to a plan's memory. */
interface FileBytes {
  path: string
  bytes?: Buffer
}

/** The lines of a file that have some name in them. */
interface Mention {
  path: string
  text: string
}

/** Through the API, this is four requests side by side, which leaves room for the plan's own. */
const FILES_PER_READ = 400
const PATHS_PER_SEARCH = 100
/** A file that more scripts mention is taken to serve every key. Finding the exact keys would mean parsing them all. */
const MAX_CALLING_SCRIPTS = 60
const SHELL_FILE = /\.(?:sh|bash|slurm|sbatch)$/
const YAML_FILE = /\.ya?ml$/
/** Splits `CONFIG_FILE=recipes/tp8.yaml:base` so that `tp8.yaml` is one word. */
const WORD_BREAK = /[^\w.-]+/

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
  const keyFiles = [...change.candidateLaunchFiles, ...change.launchFiles.forRecipes(oldRecipes)]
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

/** The YAML files that a key may use: those whose names are in a master file, and the shared blocks. */
function listRecipePaths(paths: string[], { catalogue: { masters, locations } }: Change): string[] {
  // Searching the master files once for each path would take quadratic time.
  const wordsInMasters = new Set(masters.files.flatMap(({ text = '' }) => text.split(WORD_BREAK)))
  const mayBeUsedByKey = (path: string): boolean =>
    dirname(path) === sharedBlockFolder(locations.root) || wordsInMasters.has(path.split(WORD_BREAK).at(-1) ?? '')
  return paths.filter((path) => YAML_FILE.test(path) && mayBeUsedByKey(path))
}

/** Asking the API for all the files at once would make the plan's own requests wait behind them. */
async function readInBatches(paths: string[], revision: Snapshot): Promise<FileBytes[]> {
  const read = async (path: string): Promise<FileBytes> => ({ path, bytes: await readBytesLeniently(revision, path) })
  const files: FileBytes[] = []
  for (const batch of chunk(paths, FILES_PER_READ)) files.push(...(await Promise.all(batch.map(read))))
  return files
}

/** The files that have a name somewhere, cut down to the lines that have it. Only those need a closer, slower look. */
function findMentions(name: string, files: FileBytes[]): Mention[] {
  const mentions: Mention[] = []
  for (const { path, bytes } of files) {
    if (!bytes?.includes(name)) continue
    const lines = normalizeText(bytes.toString()).split('\n')
    mentions.push({ path, text: lines.filter((line) => line.includes(name)).join('\n') })
  }
  return mentions
}

/**
 * Returns a function that lists a file and the files which name it outside a comment, directly or through shell files.
 * It gives nothing for a file that most scripts use, such as the benchmark library.
 */
function createCallerSearch(
  change: Change,
  { base, head }: Comparison,
): (path: string) => Promise<string[] | undefined> {
  const namesAtHead = new NamedFiles(head, new Set())
  // Scripts may still call a file that the change removes, and only the base has a file of that name.
  const namesAtBase = new NamedFiles(base, new Set())
  const listPaths = once(() => [...head.files.keys()].filter(createLaunchFolderTest(change)))
  const readScripts = once(() =>
    readInBatches(
      listPaths().filter((path) => SHELL_FILE.test(path)),
      head,
    ),
  )
  const readRecipes = once(() => readInBatches(listRecipePaths(listPaths(), change), head))
  const keepCallers = (path: string, mentions: Mention[]): string[] => {
    const names = head.has(path) ? namesAtHead : namesAtBase
    return mentions.filter(({ text }) => names.findIn(text).includes(path)).map((file) => file.path)
  }

  return async (path) => {
    const scripts = await readScripts()
    const reached = new Set([path])
    // A loop over a set also visits what is added to it meanwhile.
    for (const file of reached) {
      const mentions = isLauncher(file) ? [] : findMentions(basename(file), scripts)
      if (mentions.length > MAX_CALLING_SCRIPTS) return undefined
      for (const caller of keepCallers(file, mentions)) reached.add(caller)
    }
    const recipes = await readRecipes()
    return distinct([...reached].flatMap((file) => [file, ...keepCallers(file, findMentions(basename(file), recipes))]))
  }
}

/** The keys that have one of these files as a launch file or as a launcher, in the order of the master files. */
async function listKeysRunning(paths: string[], { comparison, catalogue, baseLocations }: Change): Promise<string[]> {
  const keys = new Set(paths.filter(isLauncher).flatMap((path) => listKeysUsingLauncher(path, catalogue)))
  // The keys that an edit could affect are found without parsing the others, but only for so many paths at a time.
  for (const affectedPaths of chunk(paths, PATHS_PER_SEARCH)) {
    const asIfEdited = new LaunchFileComparison({ ...comparison, affectedPaths }, catalogue, baseLocations)
    for (const { key, path = '' } of await asIfEdited.listPossiblyAffected()) {
      if (affectedPaths.includes(path)) keys.add(key)
    }
  }
  return catalogue.keys.filter((key) => keys.has(key))
}

function describeStatusOnly(path: string, { base, head }: Comparison): SharedFile {
  if (!head.has(path)) return { path, status: 'removed' }
  return { path, status: base.has(path) ? 'changed' : 'added' }
}

async function describeSharedFiles(paths: string[], change: Change, comparison: Comparison): Promise<SharedFile[]> {
  const listCallers = createCallerSearch(change, comparison)
  const listServedKeys = async (path: string): Promise<string[] | undefined> => {
    const callers = isLauncher(path) ? [path] : await listCallers(path)
    return callers && listKeysRunning(callers, change)
  }
  const describe = async (path: string): Promise<SharedFile> => {
    const keys = await listServedKeys(path)
    // A library that most scripts use is long and mostly logic, so comparing its flags would be slow and say little.
    if (!keys) return describeStatusOnly(path, comparison)
    return { ...(await compareLaunchFile(toComparedFile(path, comparison), comparison)), keys }
  }
  const files = await Promise.all(paths.map(describe))
  return files.filter(({ keys }) => keys === undefined || keys.length > 0)
}

/** The changed shared scripts that serve a key. Finding a helper's keys means reading every script and recipe file. */
export async function reviewSharedFiles(change: Change, readOptionally: ReadOptionally): Promise<SharedFile[]> {
  const paths = listChangedSharedPaths(change)
  if (paths.length === 0) return []
  const files = await readOptionally((comparison) => describeSharedFiles(paths, change, comparison))
  return files ?? paths.map((path) => describeStatusOnly(path, change.comparison))
}
