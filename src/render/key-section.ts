// One key's folded section of the plan comment: its changelog text, changed fields, grids and launch files.

import { clip, code, say } from '../findings/text.js'
import type { Grid, GridRow } from '../review/grid.js'
import type { KeyReview } from '../review/review.js'
import { bullets, cellCode, folded, htmlCode, paragraphs, table } from './markdown.js'
import {
  type CellSymbols,
  cellText,
  describeLaunchChange,
  fieldText,
  isWide,
  keySummary,
  legendOf,
  rowText,
} from './wording.js'

const MAX_GRID_COLUMNS = 20
const MAX_DESCRIPTION_LENGTH = 2000
const MAX_NAME_LENGTH = 200

const EMOJI_SYMBOLS: CellSymbols = { added: '🟢', removed: '🔻', kept: '⚪', changed: '🔶', reused: '♻️' }

const renderRowLabel = (row: GridRow): string => cellCode(clip(row.label, MAX_NAME_LENGTH))

function renderGridTable(grid: Grid): string {
  if (isWide(grid, MAX_GRID_COLUMNS)) {
    const rowsAsLists = grid.rows.map((row) => [renderRowLabel(row), rowText(row, EMOJI_SYMBOLS)])
    return table([grid.bucket, 'Concurrencies'], rowsAsLists, ':-:')
  }
  const rows = grid.rows.map((row) => {
    const cells = grid.concs.map((conc) => row.cells.get(conc))
    return [renderRowLabel(row), ...cells.map((cell) => (cell ? cellText(cell, EMOJI_SYMBOLS) : ''))]
  })
  return table([grid.bucket, ...grid.concs.map(String)], rows, ':-:')
}

/** A list under a bold title, or nothing if the list is empty. */
function renderTitledList(title: string, items: string[]): string {
  return items.length > 0 ? paragraphs(`**${title}**`, bullets(items)) : ''
}

/** The key's name and summary, which open to show all its details. */
export function keySection(review: KeyReview): string {
  const descriptionLines = review.descriptions
    .flatMap((description) => description.split('\n'))
    .filter((line) => line.trim() !== '')
    .map((line) => code(clip(line, MAX_DESCRIPTION_LENGTH)))
  const launchFileItems = review.launchFiles
    .map(describeLaunchChange)
    .map(({ heading, details }) => [heading, ...details].join('\n  - '))
  const body = paragraphs(
    renderTitledList('Changelog', descriptionLines),
    renderTitledList('Fields', review.fields().map(fieldText)),
    ...review.grids().map(renderGridTable),
    renderTitledList('Launch files', launchFileItems),
  )
  const title = `${htmlCode(clip(review.key, MAX_NAME_LENGTH))}: ${keySummary(review)}`
  // Only a key with errors has nothing to show.
  return folded(title, body || 'See the errors above.')
}

/** The short form, for a key whose section does not fit in the comment. */
export const keyLine = (review: KeyReview): string => `- ${say`${review.key}`}: ${keySummary(review)}`

/** The small print under the sections that says how to read their grids. */
export const symbolLegend = (hasReusedJobs: boolean): string =>
  `<sub>Columns are concurrencies. ${legendOf(hasReusedJobs, EMOJI_SYMBOLS)}.</sub>`
