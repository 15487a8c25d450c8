// The plan and findings as a terminal shows them.

import { type Finding, isError, sentence } from '../findings/finding.js'
import { say, visible } from '../findings/text.js'
import { isReused } from '../matrix/listing.js'
import type { Comparing, Curve, Verdict } from '../results/curves.js'
import type { Cell, Grid } from '../review/grid.js'
import type { KeyReview } from '../review/review.js'
import type { Outcome } from '../sweep/sweep.js'
import { highest } from '../values.js'
import { curveLabel, curveTotals, POINT_COLUMNS, pointCells, skippedLines, verdictText } from './curve-wording.js'
import { alikeFindings, likewise } from './finding-list.js'
import {
  changeLines,
  costText,
  headline,
  ownersText,
  pathLines,
  RUNNER_COLUMNS,
  riskCause,
  runnerRows,
} from './overview.js'
import { cellText, fieldText, isWide, keySummary, launchLines, legendOf, rowText } from './wording.js'

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow'
export type Paint = (style: Style, text: string) => string

type Styled = { text: string; style?: Style }

const MOST_COLUMNS = 14
const MOST_ALIKE = 3
const CELL_STYLES: Record<Cell['state'], Style | undefined> = {
  added: 'green',
  removed: 'red',
  changed: 'yellow',
  kept: undefined,
}
const RISK_STYLES = { Low: 'green', Medium: 'yellow', High: 'red' } as const

export function findingText(one: Finding, paint: Paint): string {
  const place = one.file ? `${visible(one.file)}:${one.line}: ` : ''
  return `${paint('bold', place)}${paint(isError(one) ? 'red' : 'yellow', one.level)}: ${sentence(one)} ${paint('dim', `[${one.rule}]`)}`
}

/** A few alike findings keep their own lines, which an editor can jump to. */
export const groupedFindingLines = (findings: Finding[], paint: Paint): string[] =>
  alikeFindings(findings).flatMap((alike) =>
    alike.length > MOST_ALIKE
      ? [findingText(alike[0], paint), indent(`${likewise(alike)} ${say`${'--format json'} lists each.`}`)]
      : alike.map((one) => findingText(one, paint)),
  )

/** Pads before it paints, since colour codes have no width. The first column is aligned left. */
function aligned(rows: Styled[][], paint: Paint): string[] {
  const widths = (rows[0] ?? []).map((_, column) => highest(rows.map((cells) => cells[column]?.text.length ?? 0)))
  const pad = ({ text, style }: Styled, column: number): string => {
    const [blanks, painted] = [' '.repeat((widths[column] ?? 0) - text.length), style ? paint(style, text) : text]
    return column === 0 ? painted + blanks : blanks + painted
  }
  return rows.map((cells) => cells.map(pad).join('  ').trimEnd())
}

const dim = (text: string): Styled => ({ text, style: 'dim' })
export const indent = (line: string): string => line && `  ${line}`

export function gridLines(grid: Grid, paint: Paint): string[] {
  if (isWide(grid, MOST_COLUMNS)) {
    const width = highest(grid.rows.map(({ label }) => visible(label).length))
    return [
      paint('dim', grid.bucket),
      ...grid.rows.map((row) => `${visible(row.label).padEnd(width)}  ${rowText(row).replaceAll('\u00a0', '')}`),
    ]
  }
  const rows = grid.rows.map(({ label, cells }) => [
    { text: visible(label) },
    ...grid.concs
      .map((conc) => cells.get(conc))
      .map((cell) => (cell ? { text: cellText(cell), style: CELL_STYLES[cell.state] } : { text: '' })),
  ])
  return aligned([[grid.bucket, ...grid.concs.map(String)].map(dim), ...rows], paint)
}

export const changeDetails = (key: KeyReview): string[] => [
  ...key.fields().map(fieldText),
  ...key.launchFiles.map(launchLines).flatMap(([file, ...changes]) => [file, ...changes.map(indent)]),
]

function keyLines(key: KeyReview, paint: Paint): string[] {
  const details = [
    ...key.descriptions.map((text) => `> ${visible(text.trim())}`),
    ...changeDetails(key),
    ...key.grids().flatMap((grid) => ['', ...gridLines(grid, paint)]),
  ]
  return ['', `${paint('bold', say`${key.key}`)}: ${keySummary(key)}`, ...details.map(indent)]
}

/** In two parts, since the findings stand between them and go to another stream. */
export function planText(outcome: Outcome, paint: Paint): Record<'before' | 'after', string> {
  const { review, jobs, findings } = outcome
  const { keys = [], risk, owners = [] } = review ?? {}
  const runners = runnerRows(outcome).map((cells) => cells.map((text) => ({ text: visible(text) })))
  const [cost, ask] = [costText(outcome), ownersText(owners)]
  const block = (lines: (string | undefined | false)[]): string[] => {
    const kept = lines.filter((line) => typeof line === 'string')
    return kept.length > 0 ? ['', ...kept] : []
  }
  const before = [
    paint('bold', `Sweep plan: ${headline(outcome)}`),
    outcome.reason,
    ...block(changeLines(outcome).map((line) => `- ${line}`)),
    ...block([cost && `Cost: ${cost}`]),
    ...(runners.length > 0 ? aligned([RUNNER_COLUMNS.map(dim), ...runners], paint).map(indent) : []),
    ...(findings.length > 0 ? [''] : []),
  ]
  const after = [
    ...block([
      risk !== undefined &&
        risk.paths.length > 0 &&
        `${paint(RISK_STYLES[risk.level], `${risk.level} risk`)}: ${riskCause(risk)}`,
      ask && `Ask ${ask}`,
      ...(review ? pathLines(review) : []).map((line) => paint('dim', indent(line))),
    ]),
    ...keys.flatMap((key) => keyLines(key, paint)),
    ...block([keys.length > 0 && !findings.some(isError) && paint('dim', legendOf(jobs.some(isReused)))]),
  ]
  return { before: before.join('\n'), after: after.join('\n') }
}

const VERDICT_STYLES: Record<Verdict, Style> = { slower: 'red', faster: 'green', same: 'dim', new: 'dim' }

export function curvesText(comparing: Comparing, paint: Paint): string {
  const line = (curve: Curve): string =>
    `${visible(curveLabel(curve))}: ${paint(VERDICT_STYLES[curve.verdict], verdictText(curve))}`
  const pointLines = ({ points }: Curve): string[] =>
    aligned([POINT_COLUMNS.map(dim), ...points.map((point) => pointCells(point).map((text) => ({ text })))], paint)
  return [
    paint('bold', curveTotals(comparing)),
    ...comparing.curves.map((curve) => `- ${line(curve)}`),
    ...skippedLines(comparing),
    ...comparing.curves.flatMap((curve) => [
      '',
      paint('bold', visible(curveLabel(curve))),
      ...pointLines(curve).map(indent),
    ]),
  ].join('\n')
}
