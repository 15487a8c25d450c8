// What the `keys` and `explain` commands print in a terminal.

import { clip, count, escapeInvisible, say } from '../../findings/text.js'
import type { Explanation, PastEntry } from '../../review/explanation.js'
import type { Grid } from '../../review/grid.js'
import type { KeyFacts } from '../../review/key-facts.js'
import { highest, sum } from '../../values.js'
import { indent, type Paint } from '../terminal.js'
import { describeGridSymbols } from './key-wording.js'
import { renderGridLines, renderKeyChanges } from './plan-text.js'

const MAX_DESCRIPTION_LENGTH = 200

const KEY_COLUMNS = ['Key', 'Runner', 'Jobs', 'Image', 'Launch files']
const RIGHT_ALIGNED_COLUMN = KEY_COLUMNS.indexOf('Jobs')

function listKeyCells(facts: KeyFacts): string[] {
  const [firstFile = '', ...otherFiles] = facts['launch-files']
  const launchFiles = otherFiles.length > 0 ? `${firstFile} and ${otherFiles.length} more` : firstFile
  return [facts.key, facts.runner, String(facts.jobs), facts.image, launchFiles].map(escapeInvisible)
}

/** A table with one line for each key, so that it can be piped to `grep` or `sort`. */
export function renderKeyList(keys: KeyFacts[], paint: Paint): string {
  const rows = keys.map(listKeyCells)
  const widths = KEY_COLUMNS.map((title, column) =>
    highest([title.length, ...rows.map((cells) => cells[column]?.length ?? 0)]),
  )
  const padCell = (text: string, column: number): string => {
    const width = widths[column] ?? 0
    return column === RIGHT_ALIGNED_COLUMN ? text.padStart(width) : text.padEnd(width)
  }
  const renderRow = (cells: string[]): string => cells.map(padCell).join('  ').trimEnd()

  const jobCount = sum(keys.map(({ jobs }) => jobs))
  const totals = `${count(keys.length, 'key')}, ${count(jobCount, 'job')}.`
  return [paint('dim', renderRow(KEY_COLUMNS)), ...rows.map(renderRow), paint('dim', totals)].join('\n')
}

function renderFacts(facts: KeyFacts): string[] {
  return [
    `${escapeInvisible(facts.file)}:${facts.line}`,
    say`${facts.model} on ${facts.runner}, with ${facts.image}`,
    `A whole sweep is ${count(facts.jobs - facts.evals, 'benchmark')} and ${count(facts.evals, 'eval')}.`,
  ]
}

function renderGridsWithLegend(grids: Grid[], paint: Paint): string[] {
  if (grids.length === 0) return []
  return [...grids.flatMap((grid) => [...renderGridLines(grid, paint), '']), paint('dim', describeGridSymbols(false))]
}

function renderPastEntries(entries: PastEntry[], paint: Paint): string[] {
  if (entries.length === 0) return ['No entry names it.']
  return entries.flatMap(({ file, line, description, link }) => [
    `${escapeInvisible(file)}:${line}  ${paint('dim', escapeInvisible(link))}`,
    ...description.map((text) => indent(`> ${escapeInvisible(clip(text.trim(), MAX_DESCRIPTION_LENGTH))}`)),
  ])
}

/** What a key is and whether the change runs it, followed by a section for each kind of detail that it has. */
export function renderExplanation({ key, facts, review, grids, entries, why }: Explanation, paint: Paint): string {
  const renderSection = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', paint('bold', title), ...lines.map(indent)] : []
  return [
    paint('bold', say`${key}`),
    ...(facts ? renderFacts(facts).map(indent) : []),
    '',
    why,
    ...renderSection('What changed', review ? renderKeyChanges(review) : []),
    ...renderSection('Points', renderGridsWithLegend(grids, paint)),
    ...renderSection('Launch files', facts?.['launch-files'].map(escapeInvisible) ?? []),
    ...renderSection('Launchers', facts?.launchers.map(escapeInvisible) ?? []),
    ...renderSection('Last entries', renderPastEntries(entries, paint)),
  ].join('\n')
}
