import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { MAX_FILE_BYTES } from '../limits.js'
import { git } from './git-process.js'
import type { Repository } from './repository.js'
import { type Comparison, type Revision, refuseSize } from './revision.js'
import { compare, snapshot } from './snapshot.js'
import type { Commit, TreeFile } from './store.js'

const ON_DISK = 'on disk'

/** A folder on disk, with no git needed. */
export function folderRevision(root: string): Revision {
  const stat = (path: string) => (existsSync(resolve(root, path)) ? statSync(resolve(root, path)) : undefined)
  return {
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

/** Its id is worked out only if asked for, which is to tell a moved file from a changed one. */
function untrackedFile(root: string, path: string): TreeFile {
  return {
    path,
    mode: ON_DISK,
    get id() {
      const bytes = readFileSync(resolve(root, path))
      return createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex')
    },
  }
}

/** The work tree as a commit of everything would hold it: the base, with what git sees as changed laid over it. */
export async function compareWorkTree(root: string, repository: Repository, commit: Commit): Promise<Comparison> {
  const [base, tracked, untracked] = await Promise.all([
    repository.revision(commit),
    git(root, [
      'diff',
      '--raw',
      '--no-abbrev',
      '-z',
      '--no-renames',
      '--no-ext-diff',
      '--ignore-submodules',
      commit.sha,
      '--',
    ]),
    git(root, ['ls-files', '-z', '--others', '--exclude-standard']),
  ])
  if (tracked === undefined || untracked === undefined) {
    refuse('unreadable', {}, 'git could not list the changed files.', say`Run ${'git status'} to see why.`)
  }
  const disk = folderRevision(root)
  const files = new Map(base.files)
  for (const [, mode = '', id = '', path = ''] of tracked.matchAll(/:\d+ (\d+) \w+ (\w+) \w+\0([^\0]*)\0/g)) {
    // Git gives zeros for the mode of a deleted file, and for the id of one with unstaged edits.
    if (Number(mode) === 0) files.delete(path)
    else files.set(path, { path, id, mode: /^0+$/.test(id) ? ON_DISK : mode })
  }
  for (const path of untracked.split('\0').slice(0, -1)) files.set(path, untrackedFile(root, path))
  return compare(
    base,
    snapshot(files, (file) => (file.mode === ON_DISK ? disk.read(file.path) : repository.blob(file))),
  )
}
