// Searches the repository's workflows, for rules whose advice depends on how the team runs its jobs.

import { join } from 'node:path/posix'
import type { Revision } from '../revisions/revision.js'
import { readTextLeniently } from './source.js'

const WORKFLOW_FOLDER = '.github/workflows'
const COMMENT_LINE = /^[ \t]*#.*/gm

export function listWorkflowFiles(revision: Revision): string[] {
  const names = revision.list(WORKFLOW_FOLDER).filter((name) => /\.ya?ml$/.test(name))
  return names.map((name) => join(WORKFLOW_FOLDER, name))
}

/** Whether a workflow has the pattern outside its comment lines. */
export async function anyWorkflowMatches(pattern: RegExp, revision: Revision): Promise<boolean> {
  const texts = await Promise.all(listWorkflowFiles(revision).map((path) => readTextLeniently(revision, path)))
  return texts.some((text = '') => pattern.test(text.replace(COMMENT_LINE, '')))
}
