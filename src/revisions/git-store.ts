import { type Git, ObjectReader } from './git-process.js'
import { refuseSize } from './revision.js'
import { type Commit, isSha, type Store } from './store.js'

function parseCommit(sha: string, text: string): Commit {
  const [header = ''] = text.split('\n\n', 1)
  const values = (field: string): string[] =>
    header.split('\n').flatMap((line) => (line.startsWith(`${field} `) ? [line.slice(field.length + 1)] : []))
  return { sha, tree: values('tree')[0] ?? '', parents: values('parent'), message: text.slice(header.length + 2) }
}

/** Reads a local clone, which may be shallow or partial. */
export function gitStore(git: Git): Store {
  const objects = new ObjectReader(git)
  return {
    trouble: () => git.trouble,

    async commit(ref) {
      // A checkout on a runner has other branches only under origin/.
      for (const name of isSha(ref) ? [ref] : [ref, `origin/${ref.replace(/^refs\/heads\//, '')}`]) {
        const object = await objects.read(`${name}^{commit}`)
        if (object?.bytes) return parseCommit(object.id, object.bytes.toString())
      }
      return undefined
    },

    async files({ sha }) {
      const lines = (await git.run('ls-tree', '-r', '-z', '--full-tree', sha))?.split('\0').slice(0, -1)
      return lines?.map((line) => {
        const tab = line.indexOf('\t')
        return { mode: line.slice(0, 6), id: line.slice(line.indexOf(' ', 7) + 1, tab), path: line.slice(tab + 1) }
      })
    },

    async blob({ id, path }) {
      const object = await objects.read(id)
      return object && (object.bytes ?? refuseSize(path))
    },

    async mergeBase(base, head) {
      const sha = (await git.run('merge-base', base.sha, head.sha))?.trim()
      if (!sha || sha === base.sha || sha === head.sha) return sha
      if ((await git.run('rev-parse', '--is-shallow-repository'))?.trim() === 'false') return sha
      // A shallow clone may hide a nearer ancestor, unless both histories reach this one uncut.
      const cutEnds = await git.run('rev-list', '--max-parents=0', base.sha, head.sha, `^${sha}`)
      return cutEnds === '' ? sha : undefined
    },
  }
}
