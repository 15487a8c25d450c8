// Builds a revision from git's flat list of a commit's files, and finds the paths that differ between two of them.

import { basename, dirname, join } from 'node:path/posix'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { MAX_LINKED_PATHS, MAX_SYMBOLIC_LINKS } from '../limits.js'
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
    return [link.path, target.startsWith('/') ? target : join(dirname(link.path), target, '.')]
  }
  return new Map(await Promise.all(links.map(readLink)))
}

/** For `a/b`, returns `a/b`, `a` and `.`. */
function withParentFolders(folder: string): string[] {
  const parent = dirname(folder)
  return parent === folder ? [folder] : [folder, ...withParentFolders(parent)]
}

/** What the paths in a folder start with. */
const toPrefix = (folder: string): string => (folder === '.' ? '' : `${folder}/`)

/** `files` is keyed by path. Apart from symbolic links, no file is read until it is asked for. */
export async function createSnapshot(files: Snapshot['files'], readBlob: ReadBlob): Promise<Snapshot> {
  const linkTargets = await readLinkTargets(files, readBlob)
  const getPathsByFolder = once(() => groupBy(files.keys(), dirname))
  const getAllFolders = once(() => new Set([...getPathsByFolder().keys()].flatMap(withParentFolders)))

  /** Replaces the symbolic links in a path, be they its file or one of its folders. Undefined for a loop. */
  function followLinks(path: string): string | undefined {
    let current = path
    for (let steps = 0; steps <= MAX_LINK_STEPS; steps++) {
      // Git lists nothing below a link, so a listed path has none among its folders.
      const candidates = files.has(current) ? [current] : withParentFolders(current)
      const link = candidates.find((candidate) => linkTargets.has(candidate))
      if (link === undefined) return current
      current = join(linkTargets.get(link) ?? '', current.slice(link.length))
    }
    return undefined
  }

  const fileAt = (path: string): TreeFile | undefined => files.get(followLinks(path) ?? '')
  const isFolder = (path: string): boolean => getAllFolders().has(followLinks(path) ?? '')

  function walk(folder: string): string[] {
    if (!isFolder(folder)) return []
    const realPrefix = toPrefix(followLinks(folder) ?? folder)
    const realPaths = [...files.keys()].filter((path) => path.startsWith(realPrefix))
    return realPaths.map((path) => toPrefix(folder) + path.slice(realPrefix.length))
  }

  return {
    files,
    symbolicLinks: [...linkTargets.keys()],
    fileAt,
    list: (folder) => (getPathsByFolder().get(followLinks(folder) ?? '') ?? []).map((path) => basename(path)),
    walk,
    resolveLink: (path) => fileAt(path)?.path ?? path,
    isSubmodule: (path) => files.get(path)?.mode === FILE_MODES.submodule,
    has: (path) => fileAt(path) !== undefined || isFolder(path),
    async read(path) {
      const file = fileAt(path)
      return file && file.mode !== FILE_MODES.submodule ? readBlob(file) : undefined
    },
  }
}

/** The symbolic links of a revision, and the paths that lead through those of them that name a folder. */
function listLinkedPaths(revision: Snapshot): string[] {
  const paths = [...revision.symbolicLinks]
  for (const link of revision.symbolicLinks) {
    if (revision.fileAt(link)) continue
    for (const path of revision.walk(link)) paths.push(path)
    if (paths.length > MAX_LINKED_PATHS) {
      const message = say`Symbolic links lead to more files than the limit of ${MAX_LINKED_PATHS}.`
      refuse('limit', { file: link, line: 1 }, message, 'Remove some links to folders.')
    }
  }
  return paths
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
  const linksToChangedFiles = distinct([base, head].flatMap(listLinkedPaths)).filter(
    (path) => !isChanged(path) && base.fileAt(path)?.id !== head.fileAt(path)?.id,
  )
  return { base, head, changedPaths, affectedPaths: [...changedPaths, ...linksToChangedFiles] }
}
