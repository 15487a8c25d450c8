// The changelog on disk. It is the one file that we write, and it must never lose an entry.

import {
  accessSync,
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

/** The file's text, provided that the work tree shows all that git holds of it. */
export async function shownText({ root, files }: Workspace, { base, head }: Comparison, file: string): Promise<string> {
  const [known, shown] = await Promise.all([readSource(head, file), readSource(files, file)])
  if (known ? known.text !== shown?.text : !shown && base.has(file)) {
    const fix = say`Restore it with ${'git checkout'}, or in a sparse checkout with ${'git sparse-checkout add'}. Nothing was written.`
    refuse('missing-file', { file, line: 1 }, 'The work tree does not show the entries that git has in this file.', fix)
  }
  return shown ? readFileSync(resolve(root, file), 'utf8') : ''
}

/** A full disk or a killed process leaves the old file. A link stays a link. */
export function writeWhole({ root }: Workspace, file: string, text: string): void {
  const exists = existsSync(resolve(root, file))
  const path = exists ? realpathSync(resolve(root, file)) : resolve(root, file)
  const draft = `${path}.${process.pid}.tmp`
  try {
    if (exists) accessSync(path, constants.W_OK)
    writeFileSync(draft, text, { mode: exists ? statSync(path).mode : undefined, flag: 'wx', flush: true })
    renameSync(draft, path)
  } catch (thrown) {
    rmSync(draft, { force: true })
    refuse(
      'unreadable',
      { file, line: 1 },
      say`The file could not be written, and is as it was: ${String(thrown)}.`,
      'Check permissions and free space.',
    )
  }
}
