// Reads a file of a revision as text. Line ends and the byte order mark are normalized here, so that a file saved on
// Windows gives the same result as any other.

import { refuse, rethrowUnlessInvalidInput } from '../findings/finding.js'
import type { Revision } from '../revisions/revision.js'
import type { Source } from '../yaml/syntax.js'

/** The base and the head share the bytes of an unchanged file, so with this cache it is decoded only once. */
const textByBytes = new WeakMap<Uint8Array, string>()

/** Turns CRLF and CR into LF. Most files have neither, and `includes` finds that out much faster than `replace`. */
export const normalizeLineEnds = (text: string): string => (text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text)

/** Decodes a file exactly as it was saved, with its line ends and byte order mark. Refuses anything but UTF-8. */
export function decodeUtf8(file: string, bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes)
  } catch {
    refuse('yaml-syntax', { file, line: 1 }, 'The file is not UTF-8.', 'Save it as UTF-8.')
  }
}

/** No byte order mark, and LF line ends. */
export const normalizeText = (text: string): string => normalizeLineEnds(text.replace(/^\ufeff/, ''))

/** Prepares a file's text for parsing. */
export function createSource(file: string, text: string): Source {
  return { file, text: normalizeText(text), line: 1 }
}

/** Reads a file, ready for parsing. Returns undefined if there is no such file. */
export async function readSource(revision: Revision, file: string): Promise<Source | undefined> {
  const bytes = await revision.read(file)
  if (!bytes) return undefined
  const text = textByBytes.get(bytes) ?? normalizeText(decodeUtf8(file, bytes))
  textByBytes.set(bytes, text)
  return { file, text, line: 1 }
}

/** Reads a file that the user named. A missing one is refused, since going on without it would hide a typo. */
export async function requireSource(revision: Revision, file: string): Promise<Source> {
  const source = await readSource(revision, file)
  return source ?? refuse('missing-file', { file, line: 1 }, 'There is no such file.', 'Correct its path, or add it.')
}

/** `Buffer.from(bytes)` would copy the whole file. */
export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)

/**
 * Reads a file that we only inspect, such as a script, and whose flaws must not stop a plan.
 * A file that is too large counts as absent.
 */
export async function readBytesLeniently(revision: Revision, file: string): Promise<Buffer | undefined> {
  try {
    const bytes = await revision.read(file)
    return bytes && asBuffer(bytes)
  } catch (thrown) {
    // Drop the finding about its size. A read that failed is still an error.
    rethrowUnlessInvalidInput(thrown)
    return undefined
  }
}

/** The same as text, exactly as it was saved. Bytes that are not UTF-8 are replaced. */
export async function readSavedTextLeniently(revision: Revision, file: string): Promise<string | undefined> {
  return (await readBytesLeniently(revision, file))?.toString()
}

/** The same, with no byte order mark and with LF line ends. */
export async function readTextLeniently(revision: Revision, file: string): Promise<string | undefined> {
  const saved = await readSavedTextLeniently(revision, file)
  return saved && normalizeText(saved)
}
