// The details of one key in words: its grid cells, changed points and changed fields.
// The plan comment and the terminal both use these, so that they say the same thing.

import { count, joinWithAnd, say } from '../../findings/text.js'
import type { ConfigFields } from '../../keys/model.js'
import type { FieldChange } from '../../review/field-changes.js'
import type { Cell, Grid, GridRow } from '../../review/grid.js'
import { describeJobTotals, SELECTED_BY } from '../../review/job-wording.js'
import type { PointChanges } from '../../review/point-changes.js'
import type { KeyReview } from '../../review/review.js'
import { describeModelAndImage, describeValueChange } from './value-wording.js'

const MAX_NAMES = 3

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

/** Quotes the first few names and counts the rest, as in "`a`, `b`, `c` and 4 more". */
export function listFirstNames(names: string[]): string {
  const quoted = names.map((name, index) => (index < MAX_NAMES ? say`${name}` : ''))
  return joinWithAnd(quoted, MAX_NAMES)
}

/** Such as "new key with 4 points, `org/model` on `vllm:v1`". A key with errors has no `config`. */
export function describeNewKey(config: ConfigFields | undefined, { added }: PointChanges): string {
  return config ? `new key with ${count(added, 'point')}, ${describeModelAndImage(config)}` : 'new key'
}

/** Up to two phrases, such as "2 points added" and "1 point dropped". */
export function describePointChanges({ added, dropped }: PointChanges): string[] {
  const phrases: string[] = []
  if (added > 0) phrases.push(`${count(added, 'point')} added`)
  if (dropped > 0) phrases.push(`${count(dropped, 'point')} dropped`)
  return phrases
}

/** Such as "`image`: `vllm:v1` → `vllm:v2`". For a field of a row, it also names the rows. */
export function describeFieldChange({ name, before, after, rows }: FieldChange): string {
  const describeValue = (value: string | undefined): string => (value === undefined ? 'not set' : say`${value}`)
  const where = rows.length > 0 ? say` on ${rows}` : ''
  const hasBoth = before !== undefined && after !== undefined
  const values = hasBoth ? describeValueChange(before, after) : `${describeValue(before)} → ${describeValue(after)}`
  return `${say`${name}`}: ${values}${where}`
}
