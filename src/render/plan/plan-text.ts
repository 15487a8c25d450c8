// The plan as the `plan` command prints it in a terminal.

import { isError } from '../../findings/finding.js'
import { escapeInvisible, say } from '../../findings/text.js'
import { isReused } from '../../matrix/listing.js'
import type { Cell, Grid } from '../../review/grid.js'
import type { KeyReview, Review } from '../../review/review.js'
import type { RiskLevel } from '../../review/risk.js'
import type { Outcome } from '../../sweep/outcome.js'
import { highest } from '../../values.js'
import { alignTable, indent, type Paint, type Style, type TableCell } from '../terminal.js'
import { describeCost, listRunnerRows, RUNNER_COLUMNS } from './cost-wording.js'
import {
  describeFieldChange,
  describeGridSymbols,
  formatGridCell,
  formatGridRowAsList,
  isGridTooWide,
  summarizeKey,
} from './key-wording.js'
import { describeKeyLaunchFiles, describeSharedFile, type LaunchItem } from './launch-wording.js'
import { describePlanHeadline, listChangeLines } from './overview.js'
import { describeOwners, describeRiskCause } from './risk-wording.js'

const MAX_GRID_COLUMNS = 14
const NO_BREAK_SPACE = '\u00a0'

const CELL_STYLES: Record<Cell['state'], Style | undefined> = {
  added: 'green',
  removed: 'red',
  changed: 'yellow',
  kept: undefined,
}
const RISK_STYLES: Record<RiskLevel, Style> = { Low: 'green', Medium: 'yellow', High: 'red' }

/** For a grid that is too wide for a table: each row's label, and then its points, as in `4+, 8=`. */
function renderGridAsLists(grid: Grid, paint: Paint): string[] {
  const labelWidth = highest(grid.rows.map(({ label }) => escapeInvisible(label).length))
  const lines = grid.rows.map((row) => {
    const points = formatGridRowAsList(row).replaceAll(NO_BREAK_SPACE, '')
    return `${escapeInvisible(row.label).padEnd(labelWidth)}  ${points}`
  })
  return [paint('dim', grid.bucket), ...lines]
}

function toTableCell(cell: Cell | undefined): TableCell {
  return cell ? { text: formatGridCell(cell), style: CELL_STYLES[cell.state] } : { text: '' }
}

/** A key's points, with a line for each row and a column for each concurrency. */
export function renderGridLines(grid: Grid, paint: Paint): string[] {
  if (isGridTooWide(grid, MAX_GRID_COLUMNS)) return renderGridAsLists(grid, paint)
  const rows = grid.rows.map(({ label, cells }) => [
    { text: escapeInvisible(label) },
    ...grid.concs.map((conc) => toTableCell(cells.get(conc))),
  ])
  return alignTable([grid.bucket, ...grid.concs.map(String)], rows, paint)
}

const renderLaunchItem = ({ heading, details }: LaunchItem): string[] => [heading, ...details.map(indent)]

const renderDescription = (text: string): string => `> ${escapeInvisible(text.trim())}`

/** A key's changed fields, and then its launch files. */
export function renderKeyChanges(review: KeyReview): string[] {
  return [...review.fields().map(describeFieldChange), ...describeKeyLaunchFiles(review).flatMap(renderLaunchItem)]
}

/** Puts a blank line before some lines, unless there are none. */
const asParagraph = (lines: string[]): string[] => (lines.length > 0 ? ['', ...lines] : [])

function renderKey(review: KeyReview, paint: Paint): string[] {
  const heading = `${paint('bold', say`${review.key}`)}: ${summarizeKey(review)}`
  const details = [
    ...review.descriptions.map(renderDescription),
    ...renderKeyChanges(review),
    ...review.grids().flatMap((grid) => asParagraph(renderGridLines(grid, paint))),
  ]
  return asParagraph([heading, ...details.map(indent)])
}

function renderSummary(outcome: Outcome, paint: Paint): string[] {
  const lines = [
    paint('bold', `Sweep plan: ${describePlanHeadline(outcome)}`),
    outcome.reason,
    ...asParagraph(listChangeLines(outcome).map((line) => `- ${line}`)),
  ]
  const cost = describeCost(outcome)
  if (cost) lines.push('', `Cost: ${cost}`)
  const runners = listRunnerRows(outcome).map((cells) => cells.map((text) => ({ text: escapeInvisible(text) })))
  if (runners.length > 0) lines.push(...alignTable(RUNNER_COLUMNS, runners, paint).map(indent))
  if (outcome.findings.length > 0) lines.push('')
  return lines
}

function renderRiskAndOwners(review: Review, paint: Paint): string[] {
  const { risk } = review
  const lines: string[] = []
  if (risk && risk.paths.length > 0) {
    const level = paint(RISK_STYLES[risk.level], `${risk.level} risk`)
    lines.push(`${level}: ${describeRiskCause(risk)}`)
  }
  const owners = describeOwners(review.owners)
  if (owners) lines.push(`Ask ${owners}`)
  return asParagraph(lines)
}

function renderDetails({ review, jobs, findings }: Outcome, paint: Paint): string[] {
  if (!review) return []
  const lines = [
    ...renderRiskAndOwners(review, paint),
    ...review.sharedDescriptions.flatMap(({ keys, texts }) => [
      '',
      say`For ${keys}:`,
      ...texts.map(renderDescription).map(indent),
    ]),
    ...asParagraph(review.sharedFiles.map(describeSharedFile).flatMap(renderLaunchItem)),
    ...review.keys.flatMap((key) => renderKey(key, paint)),
  ]
  if (review.keys.length > 0 && !findings.some(isError)) {
    lines.push('', paint('dim', describeGridSymbols(jobs.some(isReused))))
  }
  return lines
}

/** Returns the text to print before the findings and the text to print after them, since findings go to stderr. */
export function renderPlanText(outcome: Outcome, paint: Paint): { before: string; after: string } {
  return { before: renderSummary(outcome, paint).join('\n'), after: renderDetails(outcome, paint).join('\n') }
}
