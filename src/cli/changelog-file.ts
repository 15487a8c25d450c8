// Reads the changelog on disk, for the commands that add to it.

import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { readSource } from '../project/source.js'
import type { Comparison } from '../revisions/revision.js'
import type { Workspace } from './workspace.js'

/**
 * The changelog's exact text on disk, or an empty text if the project has none yet.
 * Refuses if git has entries that the disk lacks, as in a sparse checkout, because writing would then drop them.
 */
export async function readChangelogOnDisk(workspace: Workspace, comparison: Comparison, file: string): Promise<string> {
  const [atHead, onDisk] = await Promise.all([readSource(comparison.head, file), readSource(workspace.files, file)])
  const differsFromHead = atHead !== undefined && atHead.text !== onDisk?.text
  const wasDeleted = !atHead && !onDisk && comparison.base.has(file)
  if (differsFromHead || wasDeleted) {
    const fix = say`Restore it with ${'git checkout'}, or in a sparse checkout with ${'git sparse-checkout add'}. Nothing was written.`
    refuse('missing-file', { file, line: 1 }, 'The work tree does not show the entries that git has in this file.', fix)
  }
  // `onDisk.text` is normalized, and the file must keep its own line ends.
  return onDisk ? readFileSync(resolve(workspace.root, file), 'utf8') : ''
}
