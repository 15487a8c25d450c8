import { styleText } from 'node:util'
import { type Finding, isError } from '../findings/finding.js'
import { clip, visible } from '../findings/text.js'
import { defuseCommands } from '../render/log.js'
import { findingText, groupedFindingLines, type Paint } from '../render/terminal.js'

export function paintFor(stream: NodeJS.WriteStream): Paint {
  const isColoured = stream.isTTY && stream.hasColors()
  return (style, text) => (isColoured && text ? styleText(style, text) : text)
}

export function print(text: string): void {
  process.stdout.write(`${defuseCommands(text)}\n`)
}

export function note(text: string): void {
  process.stderr.write(`${defuseCommands(text)}\n`)
}

/** One line that each call overwrites. Only a terminal gets it. */
export function progress(text: string): void {
  const { stderr } = process
  if (stderr.isTTY && process.env.TERM !== 'dumb')
    stderr.write(`\r${clip(visible(text), (stderr.columns || 80) - 1)}\x1b[K`)
}

export function printFindings(findings: Finding[], isGrouped = false): void {
  if (findings.length === 0) return
  const paint = paintFor(process.stderr)
  note((isGrouped ? groupedFindingLines(findings, paint) : findings.map((one) => findingText(one, paint))).join('\n'))
  for (const { stack } of process.env.RUNNER_DEBUG === '1' ? findings : []) if (stack) note(stack)
  if (findings.some(isError)) process.exitCode = 1
}
