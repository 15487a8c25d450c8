import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync, statSync } from 'node:fs'
import { posix, relative, resolve, sep } from 'node:path'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { MAX_FILE_BYTES } from '../limits.js'
import { once } from '../values.js'
import type { Git } from './git-process.js'
import type { Repository } from './repository.js'
import { type Comparison, type Revision, refuseSize } from './revision.js'
import { compare, LINK, snapshot } from './snapshot.js'
import { blobId, type Commit, type TreeFile } from './store.js'

/** A folder on disk, with no git needed. */
export function folderRevision(root: string): Revision {
  const stat = (path: string) => (existsSync(resolve(root, path)) ? statSync(resolve(root, path)) : undefined)
  const walk = (folder: string): string[] =>
    (stat(folder)?.isDirectory() ? readdirSync(resolve(root, folder), { withFileTypes: true }) : [])
      .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
      .flatMap((entry) => (entry.isDirectory() ? walk(posix.join(folder, entry.name)) : posix.join(folder, entry.name)))
  return {
    walk,
    target: (path) =>
      stat(path) ? relative(realpathSync(root), realpathSync(resolve(root, path))).replaceAll(sep, '/') : path,
    // One that is not checked out is an empty folder.
    isSubmodule: (path) => Boolean(stat(path)?.isDirectory()) && readdirSync(resolve(root, path)).length === 0,
    list: (folder) =>
      stat(folder)?.isDirectory()
        ? readdirSync(resolve(root, folder)).filter((name) => stat(`${folder}/${name}`)?.isFile())
        : [],
    has: (path) => existsSync(resolve(root, path)),
    async read(path) {
      const file = stat(path)
      if (!file?.isFile()) return undefined
      if (file.size > MAX_FILE_BYTES) refuseSize(path)
      try {
        return readFileSync(resolve(root, path))
      } catch (error) {
        refuse(
          'unreadable',
          { file: path, line: 1 },
          say`The file could not be read: ${String(error)}.`,
          'Check its permissions.',
        )
      }
    },
  }
}

/** A file that git has no object for yet. Its id is worked out only if asked for. */
function diskFile(root: string, path: string, digits: number, mode?: string): TreeFile {
  const full = resolve(root, path)
  const stat = once(() => lstatSync(full))
  const id = once(() => {
    if (stat().isSymbolicLink()) return blobId(readlinkSync(full, 'buffer'), digits)
    return stat().isFile() && stat().size <= MAX_FILE_BYTES ? blobId(readFileSync(full), digits) : `unread ${path}`
  })
  return {
    path,
    mode: mode ?? (stat().isSymbolicLink() ? LINK : '100644'),
    get id() {
      return id()
    },
  }
}

/** The work tree as a commit of everything would hold it: the base, with what git sees as changed laid over it. */
export async function compareWorkTree(git: Git, repository: Repository, commit: Commit): Promise<Comparison> {
  const [base, tracked, untracked] = await Promise.all([
    repository.revision(commit),
    git.run(
      'diff',
      '--raw',
      '--no-abbrev',
      '-z',
      '--no-renames',
      '--no-ext-diff',
      '--ignore-submodules',
      commit.sha,
      '--',
    ),
    git.run('ls-files', '-z', '--others', '--exclude-standard'),
  ])
  if (tracked === undefined || untracked === undefined)
    refuse(
      'unreadable',
      {},
      'git could not list the changed files.',
      git.trouble ?? say`Run ${'git status'} to see why.`,
    )
  const files = new Map(base.files)
  const onDisk = new Set<string>()
  const lay = (path: string, mode?: string): void => {
    files.set(path, diskFile(git.cwd, path, commit.sha.length, mode))
    onDisk.add(path)
  }
  for (const [, mode = '', id = '', path = ''] of tracked.matchAll(/:\d+ (\d+) \w+ (\w+) \w+\0([^\0]*)\0/g)) {
    // Git gives zeros for the mode of a deleted file, and for the id of one with unstaged edits.
    if (Number(mode) === 0) files.delete(path)
    else if (/^0+$/.test(id)) lay(path, mode)
    else files.set(path, { path, id, mode })
  }
  for (const path of untracked.split('\0').slice(0, -1)) lay(path)
  const disk = folderRevision(git.cwd)
  const blob = async (file: TreeFile): Promise<Uint8Array | undefined> => {
    if (!onDisk.has(file.path)) return repository.blob(file)
    const full = resolve(git.cwd, file.path)
    return lstatSync(full).isSymbolicLink() ? readlinkSync(full, 'buffer') : disk.read(file.path)
  }
  return { ...compare(base, await snapshot(files, blob)), isWorkTree: true }
}
