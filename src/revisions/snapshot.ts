import { basename, dirname, join } from 'node:path/posix'
import { distinct, groupBy, once } from '../values.js'
import type { Comparison, Snapshot } from './revision.js'
import type { TreeFile } from './store.js'

const LINK = '120000'
const MAX_LINKS = 8

export function snapshot(
  files: Snapshot['files'],
  blob: (file: TreeFile) => Promise<Uint8Array | undefined>,
): Snapshot {
  const folders = once(() => groupBy(files.keys(), dirname))
  const ancestors = (folder: string): string[] => (folder === '.' ? [folder] : [folder, ...ancestors(dirname(folder))])
  const allFolders = once(() => new Set([...folders().keys()].flatMap(ancestors)))
  const read = async (path: string, links: number): Promise<Uint8Array | undefined> => {
    const file = files.get(path)
    if (!file || links > MAX_LINKS) return undefined
    const bytes = await blob(file)
    // A link can reach only files of the same revision.
    return file.mode === LINK ? read(join(dirname(path), new TextDecoder().decode(bytes)), links + 1) : bytes
  }
  return {
    files,
    list: (path) => (folders().get(path) ?? []).map((file) => basename(file)),
    has: (path) => files.has(path) || allFolders().has(path),
    read: (path) => read(path, 0),
  }
}

export function compare(base: Snapshot, head: Snapshot): Comparison {
  const differs = (path: string): boolean => {
    const [before, after] = [base.files.get(path), head.files.get(path)]
    return before?.mode !== after?.mode || before?.id !== after?.id
  }
  return {
    base,
    head,
    changedPaths: distinct([...base.files.keys(), ...head.files.keys()])
      .filter(differs)
      .sort(),
  }
}
