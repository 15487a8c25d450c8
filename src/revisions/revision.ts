// How the rest of the program sees the user's repository. A revision is one version of its files, whether they come
// from a commit, from GitHub's API or from a folder on disk.

import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { MAX_FILE_BYTES, MIB } from '../limits.js'
import type { TreeFile } from './store.js'

/** The files of one commit, or of the work tree. Paths start at the repository's root, which is `.`. */
export interface Revision {
  /** The names of the files directly in a folder. */
  list(folder: string): string[]
  /** The paths of all files in a folder and below it. */
  walk(folder: string): string[]
  /** The path of the file that a symbolic link leads to. Any other path is returned as it is. */
  resolveLink(path: string): string
  isSubmodule(path: string): boolean
  /** Whether a file or folder exists. */
  has(path: string): boolean
  /** The contents of a file, or undefined if there is no such file. Follows symbolic links. */
  read(path: string): Promise<Uint8Array | undefined>
}

/** A revision that knows the git id of every file, so that it can be compared with another without reading them. */
export interface Snapshot extends Revision {
  /** By path. */
  files: Map<string, TreeFile>
  /** The paths of its symbolic links. */
  symbolicLinks: string[]
  /** The file at a path. Follows symbolic links, as long as they stay within the revision. */
  fileAt(path: string): TreeFile | undefined
}

/** The revisions before (`base`) and after (`head`) a change. */
export interface Comparison {
  base: Snapshot
  head: Snapshot
  /** The paths that were added, edited or deleted, sorted. */
  changedPaths: string[]
  /** The changed paths, and the paths that now lead to other contents through a symbolic link. */
  affectedPaths: string[]
  /** Whether the head is the work tree, with its uncommitted edits. */
  isWorkTree?: boolean
}

export function refuseLargeFile(file: string): never {
  const message = say`The file is larger than the limit of ${MAX_FILE_BYTES / MIB} MiB.`
  refuse('limit', { file, line: 1 }, message, 'Split it, or remove what is no longer used.')
}
