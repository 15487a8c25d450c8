// One key's folded section of the plan comment: its changelog text, changed fields, grids and launch files.

import { clip, code, say } from '../../findings/text.js'
import type { Grid, GridRow } from '../../review/grid.js'
import type { KeyReview } from '../../review/review.js'
import {
  bulletList,
  foldedSection,
  joinParagraphs,
  markdownTable,
  quoteAsHtmlCode,
  quoteForTableCell,
} from '../markdown.js'
import {
  type CellSymbols,
  describeFieldChange,
  describeGridSymbols,
  describeLaunchChange,
  formatGridCell,
  formatGridRowAsList,
  isGridTooWide,
  summarizeKey,
} from './key-wording.js'

const MAX_GRID_COLUMNS = 20
const MAX_DESCRIPTION_LENGTH = 2000
const MAX_NAME_LENGTH = 200

const EMOJI_SYMBOLS: CellSymbols = { added: '🟢', removed: '🔻', kept: '⚪', changed: '🔶', reused: '♻️' }

const renderRowLabel = (row: GridRow): string => quoteForTableCell(clip(row.label, MAX_NAME_LENGTH))

function renderGridTable(grid: Grid): string {
  if (isGridTooWide(grid, MAX_GRID_COLUMNS)) {
    const rowsAsLists = grid.rows.map((row) => [renderRowLabel(row), formatGridRowAsList(row, EMOJI_SYMBOLS)])
    return markdownTable([grid.bucket, 'Concurrencies'], rowsAsLists, ':-:')
  }
  const rows = grid.rows.map((row) => {
    const cells = grid.concs.map((conc) => row.cells.get(conc))
    return [renderRowLabel(row), ...cells.map((cell) => (cell ? formatGridCell(cell, EMOJI_SYMBOLS) : ''))]
  })
  return markdownTable([grid.bucket, ...grid.concs.map(String)], rows, ':-:')
}

/** A list under a bold title, or nothing if the list is empty. */
function renderTitledList(title: string, items: string[]): string {
  return items.length > 0 ? joinParagraphs(`**${title}**`, bulletList(items)) : ''
}

/** The key's name and summary, which open to show all its details. */
export function renderKeySection(review: KeyReview): string {
  const descriptionLines = review.descriptions
    .flatMap((description) => description.split('\n'))
    .filter((line) => line.trim() !== '')
    .map((line) => code(clip(line, MAX_DESCRIPTION_LENGTH)))
  const launchFileItems = review.launchFiles
    .map(describeLaunchChange)
    .map(({ heading, details }) => [heading, ...details].join('\n  - '))
  const body = joinParagraphs(
    renderTitledList('Changelog', descriptionLines),
    renderTitledList('Fields', review.fields().map(describeFieldChange)),
    ...review.grids().map(renderGridTable),
    renderTitledList('Launch files', launchFileItems),
  )
  const title = `${quoteAsHtmlCode(clip(review.key, MAX_NAME_LENGTH))}: ${summarizeKey(review)}`
  // Only a key with errors has nothing to show.
  return foldedSection(title, body || 'See the errors above.')
}

/** The short form, for a key whose section does not fit in the comment. */
export const renderKeyLine = (review: KeyReview): string => `- ${say`${review.key}`}: ${summarizeKey(review)}`

/** The small print under the sections that says how to read their grids. */
export const renderSymbolLegend = (hasReusedJobs: boolean): string =>
  `<sub>Columns are concurrencies. ${describeGridSymbols(hasReusedJobs, EMOJI_SYMBOLS)}.</sub>`
