// Building blocks for terminal output: colours, indentation, aligned tables, and the lines of findings.

import { type Finding, formatFinding, isError } from '../findings/finding.js'
import { escapeInvisible, say } from '../findings/text.js'
import { groupBy, highest } from '../values.js'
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

function renderPlace({ file, line }: Finding, paint: Paint): string {
  return file ? paint('bold', `${escapeInvisible(file)}:${line}: `) : ''
}

/** One finding, in the form that compilers use: `file:line: level: message [rule]`. */
export function renderFindingLine(finding: Finding, paint: Paint): string {
  const level = paint(isError(finding) ? 'red' : 'yellow', finding.level)
  const rule = paint('dim', `[${finding.rule}]`)
  return `${renderPlace(finding, paint)}${level}: ${formatFinding(finding)} ${rule}`
}

/** Like `renderFindingLine` for each, but a mistake that appears many times is shown once, with a count. */
export function renderGroupedFindingLines(findings: Finding[], paint: Paint): string[] {
  return groupSimilarFindings(findings).flatMap((group) => {
    if (group.length <= MAX_UNGROUPED_FINDINGS) return group.map((finding) => renderFindingLine(finding, paint))
    const others = `${describeSimilarFindings(group)} ${say`${'--format json'} lists each.`}`
    return [renderFindingLine(group[0], paint), indent(others)]
  })
}

function rankBySeverity(finding: Finding): number {
  if (isError(finding)) return 0
  return finding.stopsJob ? 1 : 2
}

/** A further warning of the same rule and key, without what the first one has said already. */
function renderFollowingLine(finding: Finding, first: Finding, paint: Paint): string {
  const fix = finding.fix === first.fix ? '' : finding.fix
  return indent(renderPlace(finding, paint) + formatFinding({ ...finding, key: undefined, fix }))
}

/** Every finding, grouped by rule and then by key. Errors come first, and then the warnings that would stop a job. */
export function renderFindingsByRuleAndKey(findings: Finding[], paint: Paint): string[] {
  const bySeverity = findings.toSorted((a, b) => rankBySeverity(a) - rankBySeverity(b))
  const byRule = groupBy(bySeverity, (finding) => `${rankBySeverity(finding)} ${finding.rule}`)
  const groups = [...byRule.values()].flatMap((ofRule) => [...groupBy(ofRule, ({ key, file }) => key ?? file).values()])
  return groups.flatMap(([first, ...others]) => [
    renderFindingLine(first, paint),
    // Each error keeps its whole line, since tools count them.
    ...others.map((other) =>
      isError(other) ? renderFindingLine(other, paint) : renderFollowingLine(other, first, paint),
    ),
  ])
}
