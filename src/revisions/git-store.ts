// The store that reads commits and files from a local clone. The clone may be shallow (it lacks old commits) or
// partial (it lacks file contents), so any answer may be undefined.

import type { Git } from './git-process.js'
import { ObjectReader } from './object-reader.js'
import { refuseLargeFile } from './revision.js'
import { type Commit, isSha, type Store, type TreeFile } from './store.js'

/** A commit object is a header of lines such as `tree <id>` and `parent <id>`, an empty line, and the message. */
function parseCommit(sha: string, text: string): Commit {
  const [header = ''] = text.split('\n\n', 1)
  const headerLines = header.split('\n')
  const readField = (field: string): string[] =>
    headerLines.filter((line) => line.startsWith(`${field} `)).map((line) => line.slice(field.length + 1))
  return {
    sha,
    tree: readField('tree')[0] ?? '',
    parents: readField('parent'),
    message: text.slice(header.length + 2),
  }
}

/** Parses a record of `git ls-tree`: `100644 blob <id>`, a tab, and the path. */
function parseTreeRecord(record: string): TreeFile {
  const tab = record.indexOf('\t')
  const [mode = '', , id = ''] = record.slice(0, tab).split(' ')
  return { mode, id, path: record.slice(tab + 1) }
}

export function createGitStore(git: Git): Store {
  const objects = new ObjectReader(git)
  return {
    describeFailure: () => git.lastFailure,

    async findCommit(ref) {
      // A checkout on a runner has the other branches only under origin/.
      const names = isSha(ref) ? [ref] : [ref, `origin/${ref.replace(/^refs\/heads\//, '')}`]
      for (const name of names) {
        const object = await objects.read(`${name}^{commit}`)
        if (object?.bytes) return parseCommit(object.id, object.bytes.toString())
      }
      return undefined
    },

    async listFiles({ sha }) {
      const listing = await git.run('ls-tree', '-r', '-z', '--full-tree', sha)
      // Each record ends in a NUL, so the last piece is empty.
      return listing?.split('\0').slice(0, -1).map(parseTreeRecord)
    },

    async readBlob({ id, path }) {
      const object = await objects.read(id)
      if (!object) return undefined
      return object.bytes ?? refuseLargeFile(path)
    },

    async findMergeBase(base, head) {
      const sha = (await git.run('merge-base', base.sha, head.sha))?.trim()
      if (!sha || sha === base.sha || sha === head.sha) return sha
      const isShallow = (await git.run('rev-parse', '--is-shallow-repository'))?.trim() !== 'false'
      if (!isShallow) return sha
      // A shallow clone may lack a nearer common ancestor. Where its history is cut off, a commit seems to have no
      // parents, so trust the answer only if no such commit lies between it and the two that we compare.
      const cutOffCommits = await git.run('rev-list', '--max-parents=0', base.sha, head.sha, `^${sha}`)
      return cutOffCommits === '' ? sha : undefined
    },
  }
}
