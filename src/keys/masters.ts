// Reads the master files of a revision, such as `nvidia-master.yaml`, and finds their keys without parsing them.

import { type Finding, findingsOrRethrow } from '../findings/finding.js'
import { requireSource } from '../project/source.js'
import type { Revision } from '../revisions/revision.js'
import { groupBy } from '../values.js'
import { type Part, splitIntoParts } from '../yaml/parts.js'

export interface MasterFile {
  file: string
  text?: string
  /** One for each key, which can be parsed alone. */
  parts: Part[]
  /** The errors that kept the file from being split into keys. */
  errors: Finding[]
}

export interface Masters {
  files: MasterFile[]
  /** In the order of the files. A key that appears twice has two parts. */
  keys: Map<string, [Part, ...Part[]]>
}

async function readMasterFile(
  revision: Revision,
  file: string,
  otherSide?: Promise<Masters | undefined>,
): Promise<MasterFile> {
  let text: string | undefined
  try {
    const source = await requireSource(revision, file)
    text = source.text
    const unchanged = (await otherSide)?.files.find((other) => other.file === file && other.text === text)
    return unchanged ?? { file, text, parts: splitIntoParts(source, 'keys'), errors: [] }
  } catch (thrown) {
    return { file, text, parts: [], errors: findingsOrRethrow(thrown) }
  }
}

/** A file that is unchanged on `otherSide`, the other side of a change, is shared with it and not split again. */
export async function readMasters(
  revision: Revision,
  paths: string[],
  otherSide?: Promise<Masters | undefined>,
): Promise<Masters> {
  const files = await Promise.all(paths.map((path) => readMasterFile(revision, path, otherSide)))
  const allParts = files.flatMap((file) => file.parts)
  return { files, keys: groupBy(allParts, (part) => part.name) }
}

/**
 * `unreadPaths` are files that this revision did not use as master files, and that the other side of the change does.
 * Adds those of their keys that the other side has, so that they do not look new. A key of a real master file wins.
 */
export async function addKeysOfUnreadFiles(
  masters: Masters,
  revision: Revision,
  unreadPaths: string[],
  otherSide: Masters | undefined,
): Promise<Masters> {
  if (unreadPaths.length === 0) return masters
  const unread = await readMasters(revision, unreadPaths)
  const keys: Masters['keys'] = new Map()
  for (const [key, [firstPart]] of unread.keys) {
    if (otherSide?.keys.has(key)) keys.set(key, [firstPart])
  }
  for (const [key, keyParts] of masters.keys) keys.set(key, keyParts)
  return { ...masters, keys }
}
