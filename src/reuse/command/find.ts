// Finds the reuse command among a pull request's comments: `/reuse-sweep-run`, `/reuse-sweep-run 101` or `/use 101`.
// With it, a maintainer vouches that an earlier run's results still hold.

import type { PullRequest } from '../../event/event.js'
import { type Finding, finding } from '../../findings/finding.js'
import { clip, say } from '../../findings/text.js'
import { normalizeLineEnds } from '../../project/source.js'
import { memoize } from '../../values.js'
import type { GitHubReader } from '../github.js'

export interface ReuseCommand {
  author: string
  /** Absent if the comment leaves it to us to find the run. */
  runId?: number
}

export interface FoundCommand {
  /** Absent if nobody with write access has given one. */
  command?: ReuseCommand
  /** One for the newest line that looks meant as a command and is none, unless a command has followed it. */
  warnings: Finding[]
}

const BARE_COMMAND = /^\/reuse-sweep-run[.!]?$/i
/** Captures the run's id from `101`, `#101`, or the address of the run or of one of its jobs. */
const COMMAND_WITH_RUN =
  /^\/(?:use|reuse-sweep-run)\s+(?:#?(\d+)|<?https?:\/\/\S+\/actions\/runs\/(\d+)(?:[/?#>]\S*)?)[.!]?$/i
/** Also matches `/reuse 101`, `/use run 101` and `/use 101 once it ends`, but not `/users` or `/use the new image`. */
const LOOKS_LIKE_COMMAND =
  /^[ \t]*\/(?:reuse(?![a-z])|use(?:[ \t]*$|(?:[^\w\n]+run)?[^\w\n]*\d|\s.*\/actions\/runs\/))/im
const MAX_QUOTED_CHARS = 120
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

/** Other words on the line could be a condition, so such a line is no command. */
function parseCommand(line: string): Omit<ReuseCommand, 'author'> | undefined {
  if (BARE_COMMAND.test(line)) return {}
  const match = COMMAND_WITH_RUN.exec(line)
  return match ? { runId: Number(match[1] ?? match[2]) } : undefined
}

function warnOfNearMiss(author: string, line: string): Finding {
  const message = say`The comment ${clip(line, MAX_QUOTED_CHARS)} of ${author} is not followed, because it is not in the form of a reuse command.`
  const fix = say`Comment ${'/reuse-sweep-run'}, or ${'/use'} with a run's id or address, and nothing else on that line.`
  return finding('api-warning', {}, message, fix)
}

/** The newest command of someone with write access. In one comment, the last counts. */
export async function findCommand(github: GitHubReader, pull: PullRequest): Promise<FoundCommand> {
  const hasWriteAccess = memoize(github.hasWriteAccess)
  const newestFirst = (await github.listComments(pull)).toSorted((a, b) => b.id - a.id)
  const warnings: Finding[] = []
  for (const { author, body } of newestFirst) {
    if (!author || body.startsWith(OUR_MARKER) || !LOOKS_LIKE_COMMAND.test(body)) continue
    // Access is checked first, so that a stranger's text never reaches the parser.
    if (!(await hasWriteAccess(author))) continue
    const lines = (await listPlainLines(normalizeLineEnds(body))).map((line) => line.trim())
    for (const line of lines.reverse()) {
      const command = parseCommand(line)
      if (command) return { command: { ...command, author }, warnings }
      if (warnings.length === 0 && LOOKS_LIKE_COMMAND.test(line)) warnings.push(warnOfNearMiss(author, line))
    }
  }
  return { warnings }
}
