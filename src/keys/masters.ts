import { type Finding, faultsOrRethrow } from '../findings/finding.js'
import { requireSource } from '../project/source.js'
import type { Revision } from '../revisions/revision.js'
import { groupBy } from '../values.js'
import { type Part, parts } from '../yaml/parts.js'

export interface MasterFile {
  file: string
  text?: string
  parts: Part[]
  /** Why the file has no parts. */
  faults: Finding[]
}

export interface Masters {
  files: MasterFile[]
  /** In master order. A key that stands twice has two parts. */
  keys: Map<string, [Part, ...Part[]]>
}

async function readMaster(revision: Revision, file: string, other?: Promise<Masters | undefined>): Promise<MasterFile> {
  let text: string | undefined
  try {
    const source = await requireSource(revision, file)
    text = source.text
    const same = (await other)?.files.find((known) => known.file === file && known.text === text)
    return same ?? { file, text, parts: parts(source, 'keys'), faults: [] }
  } catch (thrown) {
    return { file, text, parts: [], faults: faultsOrRethrow(thrown) }
  }
}

/** Adds the keys that only unread files hold, of those that are `wanted`. */
export async function withUnreadKeys(
  masters: Masters,
  revision: Revision,
  paths: string[],
  wanted: Masters | undefined,
): Promise<Masters> {
  if (paths.length === 0) return masters
  const unread = [...(await readMasters(revision, paths)).keys].filter(([key]) => wanted?.keys.has(key))
  return {
    ...masters,
    keys: new Map([...unread.map(([key, [part]]): [string, [Part]] => [key, [part]]), ...masters.keys]),
  }
}

/** Finds the keys without parsing them. A file that `other` has too is shared with it. */
export async function readMasters(
  revision: Revision,
  paths: string[],
  other?: Promise<Masters | undefined>,
): Promise<Masters> {
  const files = await Promise.all(paths.map((path) => readMaster(revision, path, other)))
  const keys = groupBy(
    files.flatMap((file) => file.parts),
    (part) => part.name,
  )
  return { files, keys }
}
