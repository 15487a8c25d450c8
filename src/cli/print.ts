import { styleText } from 'node:util'
import { type Finding, isError } from '../findings/finding.js'
import { defuseCommands } from '../report/log.js'
import { findingText, groupedFindingLines, type Paint } from '../report/terminal.js'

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

export function printFindings(findings: Finding[], isGrouped = false): void {
  if (findings.length === 0) return
  const paint = paintFor(process.stderr)
  note((isGrouped ? groupedFindingLines(findings, paint) : findings.map((one) => findingText(one, paint))).join('\n'))
  for (const { stack } of process.env.RUNNER_DEBUG === '1' ? findings : []) if (stack) note(stack)
  if (findings.some(isError)) process.exitCode = 1
}
