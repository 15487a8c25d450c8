// Finds the reuse command among a pull request's comments: `/reuse-sweep-run`, `/reuse-sweep-run 101` or `/use 101`.
// With it, a maintainer vouches that an earlier run's results still hold.

import type { PullRequest } from '../../event/event.js'
import { normalizeLineEnds } from '../../project/source.js'
import { memoize } from '../../values.js'
import type { GitHubReader } from '../github.js'

export interface ReuseCommand {
  author: string
  /** Absent if the comment leaves it to us to find the run. */
  runId?: number
}

const COMMAND_LINE = /^[ \t]*(?:\/reuse-sweep-run(?:[ \t]+(\d+))?|\/use[ \t]+(\d+))[ \t]*$/im
/** Our own comments start with this. They only quote a command, whatever token posted them. */
const OUR_MARKER = '<!-- sweep-matrix:'

/** The lines of a comment's plain paragraphs. A command in code, a quotation, a list or hidden HTML does not count. */
async function listPlainLines(markdown: string): Promise<string[]> {
  // Loaded late, because few pull requests have a command.
  const { fromMarkdown } = await import('mdast-util-from-markdown')
  const lines = markdown.split('\n')
  const plainLines: string[] = []
  for (const block of fromMarkdown(markdown).children) {
    if (block.type !== 'paragraph') continue
    for (const { type, position } of block.children) {
      if (type === 'text' && position) plainLines.push(...lines.slice(position.start.line - 1, position.end.line))
    }
  }
  return plainLines
}

/** The last command in a comment. */
export async function parseCommand(body: string): Promise<Omit<ReuseCommand, 'author'> | undefined> {
  const lines = await listPlainLines(normalizeLineEnds(body))
  const match = lines.map((line) => COMMAND_LINE.exec(line)).findLast((found) => found !== null)
  if (!match) return undefined
  const number = match[1] ?? match[2]
  return { runId: number === undefined ? undefined : Number(number) }
}

/** The newest command of someone with write access. */
export async function findCommand(github: GitHubReader, pull: PullRequest): Promise<ReuseCommand | undefined> {
  const hasWriteAccess = memoize(github.hasWriteAccess)
  const newestFirst = (await github.listComments(pull)).toSorted((a, b) => b.id - a.id)
  for (const { author, body } of newestFirst) {
    if (!author || body.startsWith(OUR_MARKER) || !COMMAND_LINE.test(body)) continue
    // Access is checked first, so that a stranger's text never reaches the parser.
    if (!(await hasWriteAccess(author))) continue
    const command = await parseCommand(body)
    if (command) return { ...command, author }
  }
  return undefined
}
