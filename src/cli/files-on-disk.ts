// Reads and writes the user's files, for the commands that edit them. Nothing that a file holds may be lost.

import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { resolve } from 'node:path'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { readSource } from '../project/source.js'
import type { Comparison } from '../revisions/revision.js'
import type { Workspace } from './workspace.js'

/**
 * A file's exact text on disk, or an empty text if the project has no such file yet.
 * Refuses if git has text that the disk lacks, as in a sparse checkout, because writing would then drop it.
 */
export async function readFileOnDisk(workspace: Workspace, comparison: Comparison, file: string): Promise<string> {
  const [atHead, onDisk] = await Promise.all([readSource(comparison.head, file), readSource(workspace.files, file)])
  const differsFromHead = atHead !== undefined && atHead.text !== onDisk?.text
  const wasDeleted = !atHead && !onDisk && comparison.base.has(file)
  if (differsFromHead || wasDeleted) {
    const fix = say`Restore it with ${'git checkout'}, or in a sparse checkout with ${'git sparse-checkout add'}. Nothing was written.`
    refuse('missing-file', { file, line: 1 }, 'The work tree does not show what git has in this file.', fix)
  }
  // `onDisk.text` is normalized, and the file must keep its own line ends.
  return onDisk ? readFileSync(resolve(workspace.root, file), 'utf8') : ''
}

const temporaryPath = (target: string): string => `${target}.${process.pid}.tmp`

/** Writes the temporary file, with the permissions of the file that it is to replace. */
function writeTemporaryFile(target: string, text: string): void {
  const mode = statSync(target, { throwIfNoEntry: false })?.mode
  // A rename would replace even a read-only file.
  if (mode !== undefined) accessSync(target, constants.W_OK)
  writeFileSync(temporaryPath(target), text, { mode, flag: 'wx', flush: true })
  // The umask has taken bits from the mode above.
  if (mode !== undefined) chmodSync(temporaryPath(target), mode)
}

/**
 * Writes all of the files, or none. Each text goes to a temporary file first, and only then are they all renamed, so
 * that a full disk or a read-only file leaves everything as it was. A symbolic link stays a link.
 */
export function writeFiles({ root }: Workspace, texts: Map<string, string>): void {
  const writes = Array.from(texts, ([file, text]) => {
    const path = resolve(root, file)
    return existsSync(path)
      ? { file, text, target: realpathSync(path), old: readFileSync(path) }
      : { file, text, target: path }
  })
  const replaced: typeof writes = []
  let file: string | undefined
  try {
    for (const write of writes) {
      file = write.file
      writeTemporaryFile(write.target, write.text)
    }
    for (const write of writes) {
      file = write.file
      renameSync(temporaryPath(write.target), write.target)
      replaced.push(write)
    }
  } catch (thrown) {
    for (const { target } of writes) rmSync(temporaryPath(target), { force: true })
    for (const { target, old } of replaced) {
      if (old) writeFileSync(target, old)
      else rmSync(target)
    }
    const message = say`The file could not be written, so no file was changed: ${String(thrown)}.`
    refuse('unreadable', { file, line: 1 }, message, 'Check permissions and free space.')
  }
}
