import { faultsOrRethrow, refuse } from '../findings/finding.js'
import type { Revision } from '../revisions/revision.js'
import type { Source } from '../yaml/syntax.js'

// An unchanged file is the same bytes at both revisions, and is decoded once.
const decoded = new WeakMap<Uint8Array, string>()

export const plainLines = (text: string): string => (text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text)

/** A file's text, with its own line ends and byte order mark. */
export function textOf(file: string, bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes)
  } catch {
    refuse('yaml-syntax', { file, line: 1 }, 'The file is not UTF-8.', 'Save it as UTF-8.')
  }
}

export const sourceOf = (file: string, text: string): Source => ({
  file,
  text: plainLines(text.replace(/^\ufeff/, '')),
  line: 1,
})

/** A file's text, with no byte order mark and with plain line ends. */
export async function readSource(revision: Revision, file: string): Promise<Source | undefined> {
  const bytes = await revision.read(file)
  if (!bytes) return undefined
  const text = decoded.get(bytes) ?? sourceOf(file, textOf(file, bytes)).text
  decoded.set(bytes, text)
  return { file, text, line: 1 }
}

/** For a file that someone named, where going on without it would hide a typo. */
export async function requireSource(revision: Revision, file: string): Promise<Source> {
  const source = await readSource(revision, file)
  return source ?? refuse('missing-file', { file, line: 1 }, 'There is no such file.', 'Correct its path, or add it.')
}

/** For files that we only look into, such as scripts. A stray byte there stops nothing, and nor does their size. */
export async function readLoosely(revision: Revision, file: string): Promise<string | undefined> {
  const bytes = await revision.read(file).catch((thrown) => void faultsOrRethrow(thrown))
  return bytes && plainLines(new TextDecoder().decode(bytes))
}
