// The folded sections of the plan comment. Each key has one, with its changelog text, changed fields, grids and launch
// files. What is about several keys has sections of its own.

import { clip, code, say } from '../../findings/text.js'
import type { Descriptions } from '../../review/descriptions.js'
import type { Grid, GridRow } from '../../review/grid.js'
import type { KeyReview } from '../../review/review.js'
import type { SharedFile } from '../../review/shared-scripts.js'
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
  formatGridCell,
  formatGridRowAsList,
  isGridTooWide,
  summarizeKey,
} from './key-wording.js'
import { describeKeyLaunchFiles, describeSharedFile, type LaunchItem } from './launch-wording.js'

const MAX_GRID_COLUMNS = 20
const MAX_DESCRIPTION_LENGTH = 2000
const MAX_NAME_LENGTH = 200

const EMOJI_SYMBOLS: CellSymbols = { added: '🟢', removed: '🔻', kept: '⚪', changed: '🔶', reused: '♻️' }

const renderRowLabel = (row: GridRow): string => quoteForTableCell(clip(row.label, MAX_NAME_LENGTH))

function renderGrid(grid: Grid): string {
  const [firstRow] = grid.rows
  if (firstRow && grid.rows.length === 1) {
    return `**${grid.bucket}** ${say`${firstRow.label}`}: ${formatGridRowAsList(firstRow, EMOJI_SYMBOLS)}`
  }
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

function quoteDescriptions(descriptions: string[]): string[] {
  return descriptions
    .flatMap((description) => description.split('\n'))
    .filter((line) => line.trim() !== '')
    .map((line) => code(clip(line, MAX_DESCRIPTION_LENGTH)))
}

const renderLaunchItem = ({ heading, details }: LaunchItem): string => [heading, ...details].join('\n  - ')

/** The changelog texts that are about several keys, each under the names of its keys. */
export function renderSharedDescriptions(groups: Descriptions[]): string {
  return joinParagraphs(
    ...groups.flatMap(({ keys, texts }) => [say`For ${keys}:`, bulletList(quoteDescriptions(texts))]),
  )
}

/** What changed in each shared script, and the keys that it serves. */
export const renderSharedFiles = (files: SharedFile[]): string =>
  bulletList(files.map(describeSharedFile).map(renderLaunchItem))

/** The key's name and summary, which open to show all its details. */
export function renderKeySection(review: KeyReview): string {
  const body = joinParagraphs(
    renderTitledList('Changelog', quoteDescriptions(review.descriptions)),
    renderTitledList('Fields', review.fields().map(describeFieldChange)),
    ...review.grids().map(renderGrid),
    renderTitledList('Launch files', describeKeyLaunchFiles(review).map(renderLaunchItem)),
  )
  const title = `${quoteAsHtmlCode(clip(review.key, MAX_NAME_LENGTH))}: ${summarizeKey(review)}`
  // Only a key with errors has nothing to show.
  return foldedSection(title, body || 'See the errors above.')
}

/** The short form, for a key whose section does not fit in the comment. */
export const renderKeyLine = (review: KeyReview): string => `- ${say`${review.key}`}: ${summarizeKey(review)}`

/** The small print under the sections that says how to read their grids. */
export const renderSymbolLegend = (hasReusedJobs: boolean): string =>
  `<sub>Numbers are concurrencies. ${describeGridSymbols(hasReusedJobs, EMOJI_SYMBOLS)}.</sub>`
