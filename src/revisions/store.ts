// Git's objects as we use them, and the interface of a store: a place to read them from. There are two stores, the
// local clone and GitHub's API.

import { createHash } from 'node:crypto'

export interface Commit {
  sha: string
  /** The id of its root folder. Commits with the same files have the same tree. */
  tree: string
  parents: string[]
  message: string
}

/** How git marks the kind of a file. */
export const FILE_MODES = { regular: '100644', symbolicLink: '120000', submodule: '160000' }

/** A file as a commit lists it, without its contents. */
export interface TreeFile {
  path: string
  /** The id of its blob, which is git's word for a file's contents. Equal contents have equal ids. */
  id: string
  /** One of `FILE_MODES`, or `100755` for an executable file. */
  mode: string
  /** In bytes. Only GitHub's API lists it. */
  size?: number
}

/** Each method returns undefined for what the store lacks, so that the other store can be asked. */
export interface Store {
  findCommit(ref: string): Promise<Commit | undefined>
  listFiles(commit: Commit): Promise<TreeFile[] | undefined>
  readBlob(file: TreeFile): Promise<Uint8Array | undefined>
  /** The id of the nearest common ancestor. */
  findMergeBase(base: Commit, head: Commit): Promise<string | undefined>
  /** If the store has failed, the reason and the fix, ready to be shown to users. */
  describeFailure?(): string | undefined
}

/** Whether a ref is a full commit id: 40 hexadecimal digits, or 64 in a repository that uses SHA-256. */
export const isSha = (ref: string): boolean => /^(?:[\da-f]{40}|[\da-f]{64})$/.test(ref)

/** Whether a ref names the commit that is checked out. */
export const isHead = (ref: string): boolean => ref === 'HEAD' || ref === '@'

/** The id that git would give these contents. `idLength`, 40 or 64, tells which hash the repository uses. */
export function computeBlobId(bytes: Uint8Array, idLength: number): string {
  const hash = createHash(idLength === 64 ? 'sha256' : 'sha1')
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex')
}
