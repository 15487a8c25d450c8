// A key's details, in words that the plan comment and the terminal share.

import { count, digits, listed, say } from '../findings/text.js'
import type { FieldChange } from '../review/field-changes.js'
import type { Cell, Grid, GridRow } from '../review/grid.js'
import type { LaunchChange } from '../review/launch-changes.js'
import type { KeyReview } from '../review/review.js'
import type { SettingChange } from '../review/script-changes.js'
import { jobTotals, SELECTED_BY } from '../sweep/reason.js'
import { ascending, groupBy } from '../values.js'

const MOST_CHANGES = 40

export type Marks = Record<Cell['state'] | 'reused', string>

const MARKS: Marks = { added: '+', removed: '-', kept: '=', changed: '~', reused: 'r' }

export const legendOf = (hasReused: boolean, marks = MARKS): string =>
  `${marks.added} added, ${marks.removed} removed, ${marks.kept} kept, ${marks.changed} kept with changed fields, E eval, ( ) not benchmarked${hasReused ? `, ${marks.reused} reused, e reused eval` : ''}`

export function cellText({ state, benchmark, eval: evaluation }: Cell, marks = MARKS): string {
  const mark = marks[benchmark === 'reused' ? benchmark : state]
  return (
    (benchmark || state === 'removed' ? mark : `(${mark})`) + (evaluation ? { runs: 'E', reused: 'e' }[evaluation] : '')
  )
}

/** A row as a list, for a grid that would be too wide. */
export const rowText = ({ cells }: GridRow, marks = MARKS): string =>
  ascending(cells.keys())
    .map((conc) => `${conc}\u00a0${cellText(cells.get(conc) as Cell, marks)}`)
    .join(', ')

/** Multi-node rows often have one concurrency each, which leaves a grid wide and empty. */
export const isWide = ({ concs }: Grid, columns: number): boolean => concs.length > columns

export function keySummary({ status, selectedBy, jobs }: KeyReview): string {
  const why = selectedBy ? `, selected by ${SELECTED_BY[selectedBy]}` : ''
  return `${status ? `${status}, ` : ''}${jobTotals(jobs)}${why}`
}

/** Such as "added `--port`: `8000`" or "`LEVEL`: `1` → `2`". */
function scriptChangeText({ name, before, after }: SettingChange): string {
  const values = (all: string[]): string =>
    listed(
      Array.from(
        groupBy(all, (value) => value),
        ([value, same]) => (value ? say`${value}` : 'no value') + (same.length > 1 ? ` in ${same.length} places` : ''),
      ),
    )
  if (before.length > 0 && after.length > 0 && ![...before, ...after].some(Boolean)) {
    return `${say`${name}`}: in ${count(before.length, 'place')} → in ${count(after.length, 'place')}`
  }
  if (before.length > 0 && after.length > 0) return `${say`${name}`}: ${values(before)} → ${values(after)}`
  const [verb, all] = after.length > 0 ? ['added', after] : ['removed', before]
  const places = all.length > 1 ? ` in ${all.length} places` : ''
  return `${verb} ${say`${name}`}${all.some(Boolean) ? `: ${values(all)}` : places}`
}

/** The file, then what changed in it. */
export function launchLines({
  path,
  status,
  replaces,
  changes,
  reads = [],
  isCosmetic,
}: LaunchChange): [string, ...string[]] {
  const details = [
    ...(changes ?? [])
      .slice(0, MOST_CHANGES)
      .map((one) => scriptChangeText(one) + (one.variants?.length ? say` in ${one.variants}` : '')),
    ...(changes && changes.length > MOST_CHANGES ? [`and ${digits(changes.length - MOST_CHANGES)} more`] : []),
    ...reads.map(({ name, now }) => `${now ? 'now' : 'no longer'} reads ${say`${name}`}`),
  ]
  const what = replaces ? say`now serves in place of ${replaces}` : status
  // Only flags and variables are read, so finding none is no sign that the edit is harmless.
  return [
    `${say`${path}`} ${what}${isCosmetic ? ': only comments or layout' : changes && details.length === 0 ? ': see its diff' : ''}`,
    ...details,
  ]
}

export function fieldText({ name, before, after, rows }: FieldChange): string {
  const value = (text?: string): string => (text === undefined ? 'not set' : say`${text}`)
  return `${say`${name}`}: ${value(before)} → ${value(after)}${rows.length > 0 ? say` on ${rows}` : ''}`
}
