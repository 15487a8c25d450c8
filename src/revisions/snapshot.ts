// Builds a revision from git's flat list of a commit's files, and finds the paths that differ between two of them.

import { basename, dirname, join } from 'node:path/posix'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { MAX_SYMBOLIC_LINKS } from '../limits.js'
import { distinct, groupBy, once } from '../values.js'
import type { Comparison, Snapshot } from './revision.js'
import { FILE_MODES, type TreeFile } from './store.js'

/** A longer chain of symbolic links counts as a loop, and leads to no file. */
const MAX_LINK_STEPS = 8

type ReadBlob = (file: TreeFile) => Promise<Uint8Array | undefined>

/** Maps each symbolic link to the path that it names. Reading them all now lets later look-ups be synchronous. */
async function readLinkTargets(files: Snapshot['files'], readBlob: ReadBlob): Promise<Map<string, string>> {
  const links = [...files.values()].filter(({ mode }) => mode === FILE_MODES.symbolicLink)
  if (links.length > MAX_SYMBOLIC_LINKS) {
    const message = say`The repository has ${links.length} symbolic links, past the limit of ${MAX_SYMBOLIC_LINKS}.`
    refuse('limit', { file: links.at(-1)?.path, line: 1 }, message, 'Remove some.')
  }
  const readLink = async (link: TreeFile): Promise<[path: string, target: string]> => {
    const target = new TextDecoder().decode(await readBlob(link))
    // An absolute target is outside the repository. Left as it is, it matches no file.
    return [link.path, target.startsWith('/') ? target : join(dirname(link.path), target)]
  }
  return new Map(await Promise.all(links.map(readLink)))
}

/** For `a/b`, returns `a/b`, `a` and `.`. */
function withParentFolders(folder: string): string[] {
  return folder === '.' ? [folder] : [folder, ...withParentFolders(dirname(folder))]
}

/** `files` is keyed by path. Apart from symbolic links, no file is read until it is asked for. */
export async function createSnapshot(files: Snapshot['files'], readBlob: ReadBlob): Promise<Snapshot> {
  const linkTargets = await readLinkTargets(files, readBlob)
  const getPathsByFolder = once(() => groupBy(files.keys(), dirname))
  const getAllFolders = once(() => new Set([...getPathsByFolder().keys()].flatMap(withParentFolders)))

  function fileAt(path: string): TreeFile | undefined {
    let current = path
    for (let steps = 0; steps <= MAX_LINK_STEPS; steps++) {
      const target = linkTargets.get(current)
      if (target === undefined) return files.get(current)
      current = target
    }
    return undefined
  }

  return {
    files,
    symbolicLinks: [...linkTargets.keys()],
    fileAt,
    list: (folder) => (getPathsByFolder().get(folder) ?? []).map((path) => basename(path)),
    walk: (folder) => [...files.keys()].filter((path) => folder === '.' || path.startsWith(`${folder}/`)),
    resolveLink: (path) => fileAt(path)?.path ?? path,
    isSubmodule: (path) => files.get(path)?.mode === FILE_MODES.submodule,
    has: (path) => fileAt(path) !== undefined || getAllFolders().has(path),
    async read(path) {
      const file = fileAt(path)
      return file && file.mode !== FILE_MODES.submodule ? readBlob(file) : undefined
    },
  }
}

/** Finds the changed paths by git's ids and modes, without reading any contents. */
export function compareSnapshots(base: Snapshot, head: Snapshot): Comparison {
  const isChanged = (path: string): boolean => {
    const before = base.files.get(path)
    const after = head.files.get(path)
    return before?.mode !== after?.mode || before?.id !== after?.id
  }
  const allPaths = distinct([...base.files.keys(), ...head.files.keys()])
  const changedPaths = allPaths.filter(isChanged).sort()
  const linksToChangedFiles = head.symbolicLinks.filter(
    (path) => !isChanged(path) && base.fileAt(path)?.id !== head.fileAt(path)?.id,
  )
  return { base, head, changedPaths, affectedPaths: [...changedPaths, ...linksToChangedFiles] }
}
