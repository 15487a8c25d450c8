// Building blocks for terminal output: colours, indentation, aligned tables, and the lines of findings.

import { type Finding, formatFinding, isError } from '../findings/finding.js'
import { escapeInvisible, say } from '../findings/text.js'
import { highest } from '../values.js'
import { describeSimilarFindings, groupSimilarFindings } from './finding-list.js'

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow'

/** Colours text, or returns it unchanged where the output is not a colour terminal. */
export type Paint = (style: Style, text: string) => string

export interface TableCell {
  text: string
  style?: Style
}

/** Up to this many findings of one kind each keep their own line, which an editor can jump to. */
const MAX_UNGROUPED_FINDINGS = 3

/** An empty line stays empty. */
export const indent = (line: string): string => (line === '' ? '' : `  ${line}`)

/** Lays out a table under a dim header. The first column is aligned left, and the others right. */
export function alignTable(header: string[], body: TableCell[][], paint: Paint): string[] {
  const rows = [header.map((text): TableCell => ({ text, style: 'dim' })), ...body]
  const widths = header.map((_, column) => highest(rows.map((cells) => cells[column]?.text.length ?? 0)))
  const padCell = ({ text, style }: TableCell, column: number): string => {
    // Measure the text before it is painted, since colour codes take no room on the screen.
    const padding = ' '.repeat((widths[column] ?? 0) - text.length)
    const painted = style ? paint(style, text) : text
    return column === 0 ? painted + padding : padding + painted
  }
  return rows.map((cells) => cells.map(padCell).join('  ').trimEnd())
}

/** One finding, in the form that compilers use: `file:line: level: message [rule]`. */
export function renderFindingLine(finding: Finding, paint: Paint): string {
  const place = finding.file ? `${escapeInvisible(finding.file)}:${finding.line}: ` : ''
  const level = paint(isError(finding) ? 'red' : 'yellow', finding.level)
  const rule = paint('dim', `[${finding.rule}]`)
  return `${paint('bold', place)}${level}: ${formatFinding(finding)} ${rule}`
}

/** Like `renderFindingLine` for each, but a mistake that appears many times is shown once, with a count. */
export function renderGroupedFindingLines(findings: Finding[], paint: Paint): string[] {
  return groupSimilarFindings(findings).flatMap((group) => {
    if (group.length <= MAX_UNGROUPED_FINDINGS) return group.map((finding) => renderFindingLine(finding, paint))
    const others = `${describeSimilarFindings(group)} ${say`${'--format json'} lists each.`}`
    return [renderFindingLine(group[0], paint), indent(others)]
  })
}
