// The plan and findings as a terminal shows them.

import { type Finding, isError, sentence } from '../findings/finding.js'
import { say, visible } from '../findings/text.js'
import type { Cell, Grid } from '../review/grid.js'
import type { KeyReview } from '../review/review.js'
import type { Outcome } from '../sweep.js'
import { highest } from '../values.js'
import {
  cellText,
  fieldText,
  headline,
  isWide,
  keySummary,
  LEGEND,
  launchLines,
  RUNNER_COLUMNS,
  riskCause,
  rowText,
  runnerRows,
  sharedNote,
} from './wording.js'

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow'
export type Paint = (style: Style, text: string) => string

type Styled = { text: string; style?: Style }

const MOST_COLUMNS = 14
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
const indent = (line: string): string => line && `  ${line}`

function gridLines(grid: Grid, paint: Paint): string[] {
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

function keyLines(key: KeyReview, paint: Paint): string[] {
  const details = [
    ...key.descriptions.map((text) => `> ${visible(text.trim())}`),
    ...key.fields().map(fieldText),
    ...key.launchFiles.map(launchLines).flatMap(([file, ...changes]) => [file, ...changes.map(indent)]),
    ...key.grids().flatMap((grid) => ['', ...gridLines(grid, paint)]),
  ]
  return ['', `${paint('bold', say`${key.key}`)}: ${keySummary(key)}`, ...details.map(indent)]
}

export function planText(outcome: Outcome, paint: Paint): string {
  const { keys = [], risk, owners = [], sharedFiles = [] } = outcome.review ?? {}
  const runners = runnerRows(outcome).map((cells) => cells.map((text) => ({ text: visible(text) })))
  const notes = [
    ...(risk?.paths.length ? [`${paint(RISK_STYLES[risk.level], `${risk.level} risk`)}: ${riskCause(risk)}`] : []),
    ...(sharedFiles.length > 0 ? [sharedNote(sharedFiles)] : []),
    ...owners.map((one) => say`Ask ${one.owners} about ${one.paths}.`),
  ]
  return [
    paint('bold', `Sweep plan: ${headline(outcome)}`),
    outcome.reason,
    ...(runners.length > 0 ? ['', ...aligned([RUNNER_COLUMNS.map(dim), ...runners], paint).map(indent)] : []),
    ...(notes.length > 0 ? ['', ...notes] : []),
    ...keys.flatMap((key) => keyLines(key, paint)),
    ...(keys.length > 0 && !outcome.findings.some(isError) ? ['', paint('dim', LEGEND)] : []),
  ].join('\n')
}
