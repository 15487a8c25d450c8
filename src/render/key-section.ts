// One key of the plan comment, folded.

import { clip, code, say } from '../findings/text.js'
import type { Grid } from '../review/grid.js'
import type { KeyReview } from '../review/review.js'
import { bullets, cellCode, folded, htmlCode, paragraphs, table } from './markdown.js'
import { cellText, fieldText, isWide, keySummary, launchLines, legendOf, rowText } from './wording.js'

const MOST_COLUMNS = 20
const LONGEST_DESCRIPTION = 2000
const LONGEST_NAME = 200

const SYMBOLS = { added: '🟢', removed: '🔻', kept: '⚪', changed: '🔶', reused: '♻️' }

function gridText(grid: Grid): string {
  const { bucket, concs, rows } = grid
  const label = (row: Grid['rows'][0]): string => cellCode(clip(row.label, LONGEST_NAME))
  if (isWide(grid, MOST_COLUMNS))
    return table(
      [bucket, 'Concurrencies'],
      rows.map((row) => [label(row), rowText(row, SYMBOLS)]),
      ':-:',
    )
  const cellsOf = ({ cells }: Grid['rows'][0]): string[] =>
    concs.map((conc) => {
      const cell = cells.get(conc)
      return cell ? cellText(cell, SYMBOLS) : ''
    })
  return table(
    [bucket, ...concs.map(String)],
    rows.map((row) => [label(row), ...cellsOf(row)]),
    ':-:',
  )
}

const title = (key: KeyReview): string => `${htmlCode(clip(key.key, LONGEST_NAME))}: ${keySummary(key)}`

export function keySection(key: KeyReview): string {
  const titled = (name: string, lines: string[]): string | false =>
    lines.length > 0 && `**${name}**\n\n${bullets(lines)}`
  const description = key.descriptions.flatMap((text) => text.split('\n')).filter((line) => line.trim())
  const launch = key.launchFiles.map((file) => launchLines(file).join('\n  - '))
  const body = paragraphs(
    titled(
      'Changelog',
      description.map((line) => code(clip(line, LONGEST_DESCRIPTION))),
    ),
    titled('Fields', key.fields().map(fieldText)),
    key.grids().map(gridText).join('\n\n'),
    titled('Launch files', launch),
  )
  return folded(title(key), body || 'See the errors above.')
}

/** For a key whose section does not fit. */
export const keyLine = (key: KeyReview): string => `- ${say`${key.key}`}: ${keySummary(key)}`

export const symbolLegend = (hasReused: boolean): string =>
  `<sub>Columns are concurrencies. ${legendOf(hasReused, SYMBOLS)}.</sub>`
