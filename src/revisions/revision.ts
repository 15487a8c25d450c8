import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { MAX_FILE_BYTES, MIB } from '../limits.js'
import type { TreeFile } from './store.js'

/** The files of one commit, or of the work tree. Paths start at the repository's root. */
export interface Revision {
  /** The names of the files directly in a folder. */
  list(folder: string): string[]
  /** The paths of all files in a folder and below it. */
  walk(folder: string): string[]
  /** Where a link leads, or else the path itself. */
  target(path: string): string
  isSubmodule(path: string): boolean
  /** Whether a file or folder exists. */
  has(path: string): boolean
  read(path: string): Promise<Uint8Array | undefined>
}

/** A revision whose every file is known up front. */
export interface Snapshot extends Revision {
  files: Map<string, TreeFile>
  /** The paths of its symbolic links. */
  links: string[]
  /** The file at a path, or the one that a link there leads to within the revision. */
  fileAt(path: string): TreeFile | undefined
}

/** Two revisions, and every path that differs between them. */
export interface Comparison {
  base: Snapshot
  head: Snapshot
  changedPaths: string[]
  /** Those, and the links whose file differs. */
  reachedPaths: string[]
  isWorkTree?: boolean
}

export function refuseSize(file: string): never {
  const message = say`The file is larger than the limit of ${MAX_FILE_BYTES / MIB} MiB.`
  refuse('limit', { file, line: 1 }, message, 'Split it, or remove what is no longer used.')
}
