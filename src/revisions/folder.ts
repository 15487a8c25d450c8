// Reads a plain folder on disk through the same interface as a commit, so that the other code needs no git.

import { existsSync, readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs'
import { posix, relative, resolve, sep } from 'node:path'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { MAX_FILE_BYTES } from '../limits.js'
import { type Revision, refuseLargeFile } from './revision.js'

export function openFolderRevision(root: string): Revision {
  const toAbsolute = (path: string): string => resolve(root, path)
  const exists = (path: string): boolean => existsSync(toAbsolute(path))
  const stat = (path: string): Stats | undefined => (exists(path) ? statSync(toAbsolute(path)) : undefined)
  const isFolder = (path: string): boolean => stat(path)?.isDirectory() ?? false

  function walk(folder: string): string[] {
    if (!isFolder(folder)) return []
    return readdirSync(toAbsolute(folder), { withFileTypes: true })
      .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
      .flatMap((entry) => {
        const path = posix.join(folder, entry.name)
        return entry.isDirectory() ? walk(path) : [path]
      })
  }

  return {
    walk,
    has: exists,
    list(folder) {
      if (!isFolder(folder)) return []
      return readdirSync(toAbsolute(folder)).filter((name) => stat(`${folder}/${name}`)?.isFile())
    },
    resolveLink(path) {
      if (!exists(path)) return path
      return relative(realpathSync(root), realpathSync(toAbsolute(path))).replaceAll(sep, '/')
    },
    // On disk, a submodule that is not checked out is an empty folder.
    isSubmodule: (path) => isFolder(path) && readdirSync(toAbsolute(path)).length === 0,
    async read(path) {
      const stats = stat(path)
      if (!stats?.isFile()) return undefined
      if (stats.size > MAX_FILE_BYTES) refuseLargeFile(path)
      try {
        return readFileSync(toAbsolute(path))
      } catch (error) {
        const message = say`The file could not be read: ${String(error)}.`
        refuse('unreadable', { file: path, line: 1 }, message, 'Check its permissions.')
      }
    },
  }
}
