// Compares a commit with a clone's work tree, so that the command line can plan edits that are not committed yet.

import { lstatSync, readFileSync, readlinkSync } from 'node:fs'
import { resolve } from 'node:path'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { MAX_FILE_BYTES } from '../limits.js'
import { once } from '../values.js'
import { openFolderRevision } from './folder.js'
import type { Git } from './git-process.js'
import type { Repository } from './repository.js'
import type { Comparison } from './revision.js'
import { compareSnapshots, createSnapshot } from './snapshot.js'
import { type Commit, computeBlobId, FILE_MODES, type TreeFile } from './store.js'

const DIFF_OPTIONS = ['--raw', '--no-abbrev', '-z', '--no-renames', '--no-ext-diff', '--ignore-submodules']

/** A record of `git diff --raw -z`: `:<old mode> <new mode> <old id> <new id> <status>`, then the path between two NULs. */
const DIFF_RECORD = /:\d+ (\d+) \w+ (\w+) \w+\0([^\0]*)\0/g

const isAllZeros = (text: string): boolean => /^0+$/.test(text)

/**
 * Describes a file whose contents git has not stored yet. Its blob id is computed only on demand, since that means
 * reading the file. `idLength` is that of the repository's ids: 40 for SHA-1, or 64 for SHA-256.
 */
function createUnstagedFile(root: string, path: string, idLength: number, mode?: string): TreeFile {
  const absolutePath = resolve(root, path)
  const getStats = once(() => lstatSync(absolutePath))
  const getId = once(() => {
    const stats = getStats()
    if (stats.isSymbolicLink()) return computeBlobId(readlinkSync(absolutePath, 'buffer'), idLength)
    if (stats.isFile() && stats.size <= MAX_FILE_BYTES) return computeBlobId(readFileSync(absolutePath), idLength)
    // This equals no real id, so the file counts as changed.
    return `unread ${path}`
  })
  return {
    path,
    mode: mode ?? (getStats().isSymbolicLink() ? FILE_MODES.symbolicLink : FILE_MODES.regular),
    get id() {
      return getId()
    },
  }
}

/**
 * Compares a commit with the work tree, as if every edit and every untracked file had been committed.
 * The head is the commit's list of files, updated with those that git reports as changed.
 */
export async function compareWorkTree(git: Git, repository: Repository, commit: Commit): Promise<Comparison> {
  const [base, diff, untracked] = await Promise.all([
    repository.openRevision(commit),
    git.run('diff', ...DIFF_OPTIONS, commit.sha, '--'),
    git.run('ls-files', '-z', '--others', '--exclude-standard'),
  ])
  if (diff === undefined || untracked === undefined) {
    const fix = git.lastFailure ?? say`Run ${'git status'} to see why.`
    refuse('unreadable', {}, 'git could not list the changed files.', fix)
  }

  const files = new Map(base.files)
  const unstagedPaths = new Set<string>()
  const addUnstagedFile = (path: string, mode?: string): void => {
    files.set(path, createUnstagedFile(git.cwd, path, commit.sha.length, mode))
    unstagedPaths.add(path)
  }
  for (const [, mode = '', id = '', path = ''] of diff.matchAll(DIFF_RECORD)) {
    // Git prints zeros for the mode of a deleted file, and for the id of a file with unstaged edits.
    if (isAllZeros(mode)) files.delete(path)
    else if (isAllZeros(id)) addUnstagedFile(path, mode)
    else files.set(path, { path, id, mode })
  }
  for (const path of untracked.split('\0').filter(Boolean)) addUnstagedFile(path)

  const disk = openFolderRevision(git.cwd)
  const readBlob = async (file: TreeFile): Promise<Uint8Array | undefined> => {
    if (!unstagedPaths.has(file.path)) return repository.readBlob(file)
    // To git, the contents of a symbolic link are the path that it names.
    const absolutePath = resolve(git.cwd, file.path)
    return lstatSync(absolutePath).isSymbolicLink() ? readlinkSync(absolutePath, 'buffer') : disk.read(file.path)
  }
  const head = await createSnapshot(files, readBlob)
  return { ...compareSnapshots(base, head), isWorkTree: true }
}
