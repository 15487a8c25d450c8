// The details of one key in words: its grid cells, changed fields and changed launch files.
// The plan comment and the terminal both use these, so that they say the same thing.

import { count, formatNumber, joinWithAnd, say } from '../../findings/text.js'
import type { FieldChange } from '../../review/field-changes.js'
import type { Cell, Grid, GridRow } from '../../review/grid.js'
import { describeJobTotals, SELECTED_BY } from '../../review/job-wording.js'
import type { LaunchChange } from '../../review/launch-changes.js'
import type { KeyReview } from '../../review/review.js'
import type { SettingChange } from '../../review/script-changes.js'
import { groupBy } from '../../values.js'

const MAX_CHANGES_PER_FILE = 40

/** The symbols in a grid's cells. The comment uses emoji, and the terminal uses ASCII. */
export type CellSymbols = Record<Cell['state'] | 'reused', string>

const ASCII_SYMBOLS: CellSymbols = { added: '+', removed: '-', kept: '=', changed: '~', reused: 'r' }
const EVAL_SYMBOLS = { runs: 'E', reused: 'e' }

/** Says what each symbol in a grid means. */
export function describeGridSymbols(hasReusedJobs: boolean, symbols = ASCII_SYMBOLS): string {
  const meanings = [
    `${symbols.added} added`,
    `${symbols.removed} removed`,
    `${symbols.kept} kept`,
    `${symbols.changed} kept with changed fields`,
    `${EVAL_SYMBOLS.runs} eval`,
    '( ) not benchmarked',
  ]
  if (hasReusedJobs) meanings.push(`${symbols.reused} reused`, `${EVAL_SYMBOLS.reused} reused eval`)
  return meanings.join(', ')
}

/** For example, `+E` is a new point with an eval, and `(=)` is an unchanged point that this plan does not benchmark. */
export function formatGridCell(cell: Cell, symbols = ASCII_SYMBOLS): string {
  const symbol = cell.benchmark === 'reused' ? symbols.reused : symbols[cell.state]
  const isSkipped = !cell.benchmark && cell.state !== 'removed'
  const evalSymbol = cell.eval ? EVAL_SYMBOLS[cell.eval] : ''
  return isSkipped ? `(${symbol})${evalSymbol}` : `${symbol}${evalSymbol}`
}

/** A row as a list such as `4 +, 8 =`. A no-break space keeps each concurrency on the same line as its symbol. */
export function formatGridRowAsList(row: GridRow, symbols = ASCII_SYMBOLS): string {
  return [...row.cells]
    .sort(([concA], [concB]) => concA - concB)
    .map(([conc, cell]) => `${conc}\u00a0${formatGridCell(cell, symbols)}`)
    .join(', ')
}

/** Whether to show rows as lists. Multi-node rows often have one concurrency each, so their grid is wide and empty. */
export const isGridTooWide = (grid: Grid, maxColumns: number): boolean => grid.concs.length > maxColumns

/** What follows a key's name in its heading: what happened to it, its jobs, and what selected it. */
export function summarizeKey({ status, selectedBy, jobs }: KeyReview): string {
  const parts: string[] = []
  if (status) parts.push(status)
  parts.push(describeJobTotals(jobs))
  if (selectedBy) parts.push(`selected by ${SELECTED_BY[selectedBy]}`)
  return parts.join(', ')
}

/** Such as "`8000` in 2 places and `9000`". */
function describeValues(values: string[]): string {
  const groups = groupBy(values, (value) => value)
  const descriptions = Array.from(groups, ([value, repeats]) => {
    const text = value ? say`${value}` : 'no value'
    return repeats.length > 1 ? `${text} in ${repeats.length} places` : text
  })
  return joinWithAnd(descriptions)
}

/** Such as "added `--port`: `8000`" or "`LEVEL`: `1` → `2`". */
function describeSettingChange({ name, before, after }: SettingChange): string {
  const quotedName = say`${name}`
  const allValues = [...before, ...after]
  const hasValue = allValues.some((value) => value !== '')
  if (before.length > 0 && after.length > 0) {
    if (hasValue) return `${quotedName}: ${describeValues(before)} → ${describeValues(after)}`
    return `${quotedName}: in ${count(before.length, 'place')} → in ${count(after.length, 'place')}`
  }
  const verb = after.length > 0 ? 'added' : 'removed'
  if (hasValue) return `${verb} ${quotedName}: ${describeValues(allValues)}`
  if (allValues.length > 1) return `${verb} ${quotedName} in ${allValues.length} places`
  return `${verb} ${quotedName}`
}

function listLaunchDetails({ changes = [], reads = [] }: LaunchChange): string[] {
  const details = changes.slice(0, MAX_CHANGES_PER_FILE).map((change) => {
    const variants = change.variants?.length ? say` in ${change.variants}` : ''
    return describeSettingChange(change) + variants
  })
  if (changes.length > MAX_CHANGES_PER_FILE)
    details.push(`and ${formatNumber(changes.length - MAX_CHANGES_PER_FILE)} more`)
  for (const { name, now } of reads) {
    details.push(now ? say`now reads ${name}` : say`no longer reads ${name}`)
  }
  return details
}

/** A line that names a launch file and what happened to it, and a line for each change inside it. */
export function describeLaunchChange(change: LaunchChange): { heading: string; details: string[] } {
  const details = listLaunchDetails(change)
  const status = change.replaces ? say`now serves in place of ${change.replaces}` : change.status
  const heading = `${say`${change.path}`} ${status}`
  if (change.isCosmetic) return { heading: `${heading}: only comments or layout`, details }
  // Only flags and variables are compared, so finding no difference does not show that the edit is harmless.
  if (change.changes && details.length === 0) return { heading: `${heading}: see its diff`, details }
  return { heading, details }
}

/** Such as "`image`: `vllm:v1` → `vllm:v2`". For a field of a row, it also names the rows. */
export function describeFieldChange({ name, before, after, rows }: FieldChange): string {
  const describeValue = (value: string | undefined): string => (value === undefined ? 'not set' : say`${value}`)
  const where = rows.length > 0 ? say` on ${rows}` : ''
  return `${say`${name}`}: ${describeValue(before)} → ${describeValue(after)}${where}`
}
