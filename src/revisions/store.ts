import { createHash } from 'node:crypto'

export interface Commit {
  sha: string
  tree: string
  parents: string[]
  message: string
}

export interface TreeFile {
  path: string
  /** The blob's id. */
  id: string
  mode: string
  size?: number
}

/** A place that holds git objects: the local clone, or the API. It answers undefined for what it lacks. */
export interface Store {
  commit(ref: string): Promise<Commit | undefined>
  files(commit: Commit): Promise<TreeFile[] | undefined>
  blob(file: TreeFile): Promise<Uint8Array | undefined>
  mergeBase(base: Commit, head: Commit): Promise<string | undefined>
  /** Why it has failed, and the way out, if it has. */
  trouble?(): string | undefined
}

export const isSha = (ref: string): boolean => /^(?:[\da-f]{40}|[\da-f]{64})$/.test(ref)

/** The id that git gives these bytes, in a repository whose ids have this many digits. */
export const blobId = (bytes: Uint8Array, digits: number): string =>
  createHash(digits === 64 ? 'sha256' : 'sha1')
    .update(`blob ${bytes.length}\0`)
    .update(bytes)
    .digest('hex')

export const isHead = (ref: string): boolean => ref === 'HEAD' || ref === '@'
