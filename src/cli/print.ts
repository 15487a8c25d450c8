// All that the command line writes. Results go to standard output, so that they can be piped, and the rest to
// standard error. The program may run in a workflow step, so text that looks like a workflow command is escaped.

import { styleText } from 'node:util'
import { type Finding, isError } from '../findings/finding.js'
import { clip, escapeInvisible } from '../findings/text.js'
import { escapeWorkflowCommands } from '../render/log.js'
import { type Paint, renderFindingLine, renderGroupedFindingLines } from '../render/terminal.js'

const ERASE_TO_END_OF_LINE = '\x1b[K'
const DEFAULT_COLUMNS = 80

/** A function that colours text, or that leaves it plain if the stream shows no colours. */
export function createPaint(stream: NodeJS.WriteStream): Paint {
  const isColoured = stream.isTTY && stream.hasColors()
  return (style, text) => (isColoured && text ? styleText(style, text) : text)
}

/** Writes a result to standard output. */
export function print(text: string): void {
  process.stdout.write(`${escapeWorkflowCommands(text)}\n`)
}

/** Writes a message for the user to standard error. */
export function printNote(text: string): void {
  process.stderr.write(`${escapeWorkflowCommands(text)}\n`)
}

/** Shows one line that the next call overwrites, and an empty text clears. Only a terminal gets it. */
export function showProgress(text: string): void {
  const { stderr } = process
  if (!stderr.isTTY || process.env.TERM === 'dumb') return
  // A line that wrapped could not be overwritten.
  const width = (stderr.columns || DEFAULT_COLUMNS) - 1
  stderr.write(`\r${clip(escapeInvisible(text), width)}${ERASE_TO_END_OF_LINE}`)
}

/** Writes findings to standard error, and sets the exit code to 1 if any of them is an error. */
export function printFindings(findings: Finding[], { isGrouped = false } = {}): void {
  const paint = createPaint(process.stderr)
  const lines = isGrouped
    ? renderGroupedFindingLines(findings, paint)
    : findings.map((found) => renderFindingLine(found, paint))
  printFindingLines(findings, lines)
}

/** Like `printFindings`, for a command that lays out the lines itself. */
export function printFindingLines(findings: Finding[], lines: string[]): void {
  if (findings.length === 0) return
  printNote(lines.join('\n'))
  if (process.env.RUNNER_DEBUG === '1') {
    for (const { stack } of findings) {
      if (stack) printNote(stack)
    }
  }
  if (findings.some(isError)) process.exitCode = 1
}
