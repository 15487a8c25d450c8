import { basename, dirname, join } from 'node:path/posix'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { MAX_LINKS } from '../limits.js'
import { distinct, groupBy, once } from '../values.js'
import type { Comparison, Snapshot } from './revision.js'
import type { TreeFile } from './store.js'

export const LINK = '120000'
const SUBMODULE = '160000'
const MAX_LINK_STEPS = 8

type ReadBlob = (file: TreeFile) => Promise<Uint8Array | undefined>

/** Each link with the path that it names. */
async function readLinks(files: Snapshot['files'], blob: ReadBlob): Promise<Map<string, string>> {
  const links = [...files.values()].filter(({ mode }) => mode === LINK)
  if (links.length > MAX_LINKS) {
    const message = say`The repository has ${links.length} symbolic links, past the limit of ${MAX_LINKS}.`
    refuse('limit', { file: links.at(-1)?.path, line: 1 }, message, 'Remove some.')
  }
  const read = async (link: TreeFile): Promise<[string, string]> => {
    const target = new TextDecoder().decode(await blob(link))
    return [link.path, target.startsWith('/') ? target : join(dirname(link.path), target)]
  }
  return new Map(await Promise.all(links.map(read)))
}

export async function snapshot(files: Snapshot['files'], blob: ReadBlob): Promise<Snapshot> {
  const links = await readLinks(files, blob)
  const folders = once(() => groupBy(files.keys(), dirname))
  const ancestors = (folder: string): string[] => (folder === '.' ? [folder] : [folder, ...ancestors(dirname(folder))])
  const allFolders = once(() => new Set([...folders().keys()].flatMap(ancestors)))
  const fileAt = (path: string, steps = 0): TreeFile | undefined => {
    const target = links.get(path)
    if (target === undefined) return files.get(path)
    return steps < MAX_LINK_STEPS ? fileAt(target, steps + 1) : undefined
  }
  return {
    files,
    links: [...links.keys()],
    fileAt: (path) => fileAt(path),
    list: (path) => (folders().get(path) ?? []).map((file) => basename(file)),
    walk: (folder) => [...files.keys()].filter((path) => folder === '.' || path.startsWith(`${folder}/`)),
    target: (path) => fileAt(path)?.path ?? path,
    isSubmodule: (path) => files.get(path)?.mode === SUBMODULE,
    has: (path) => fileAt(path) !== undefined || allFolders().has(path),
    async read(path) {
      const file = fileAt(path)
      return file && file.mode !== SUBMODULE ? blob(file) : undefined
    },
  }
}

export function compare(base: Snapshot, head: Snapshot): Comparison {
  const differs = (path: string): boolean => {
    const [before, after] = [base.files.get(path), head.files.get(path)]
    return before?.mode !== after?.mode || before?.id !== after?.id
  }
  const changedPaths = distinct([...base.files.keys(), ...head.files.keys()])
    .filter(differs)
    .sort()
  const relinked = head.links.filter((path) => !differs(path) && base.fileAt(path)?.id !== head.fileAt(path)?.id)
  return { base, head, changedPaths, reachedPaths: [...changedPaths, ...relinked] }
}
