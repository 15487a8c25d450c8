// Words that the plan comment and the terminal share.

import { isError } from '../findings/finding.js'
import { count, digits, listed, say } from '../findings/text.js'
import type { Job } from '../jobs/job.js'
import { jobTotals, SELECTED_BY } from '../outputs/reason.js'
import type { FieldChange } from '../review/field-changes.js'
import type { Cell, Grid, GridRow } from '../review/grid.js'
import type { LaunchChange } from '../review/launch-changes.js'
import type { KeyReview } from '../review/review.js'
import type { Risk } from '../review/risk.js'
import type { SettingChange } from '../review/script-changes.js'
import type { Outcome } from '../sweep.js'
import { ascending, groupBy, highest, lowest, sum } from '../values.js'

const MOST_RUNNERS = 20
const MOST_CHANGES = 40

const MARKS: Record<Cell['state'], string> = { added: '+', removed: '-', kept: '=', changed: '~' }

export const LEGEND = '+ added, - removed, = kept, ~ kept with changed fields, E eval, ( ) not benchmarked'

export function cellText({ state, runs, hasEval }: Cell, marks = MARKS): string {
  return (runs || state === 'removed' ? marks[state] : `(${marks[state]})`) + (hasEval ? 'E' : '')
}

/** A row as a list, for a grid that would be too wide. */
export const rowText = ({ cells }: GridRow, marks = MARKS): string =>
  ascending(cells.keys())
    .map((conc) => `${conc}\u00a0${cellText(cells.get(conc) as Cell, marks)}`)
    .join(', ')

/** Multi-node rows often have one concurrency each, which leaves a grid wide and empty. */
export const isWide = ({ concs }: Grid, columns: number): boolean => concs.length > columns

const gpusIn = (jobs: Job[]): number[] => jobs.map(({ gpus }) => gpus)

export function headline({ jobs, gate, findings }: Outcome): string {
  if (findings.some(isError)) return 'errors stop all jobs'
  if (jobs.length === 0) return 'nothing to run'
  const [total, gpus] = [count(jobs.length, 'job'), count(sum(gpusIn(jobs)), 'GPU')]
  return `${gate.state === 'open' ? `${total} to run` : `held, would be ${total}`}, ${gpus} in all`
}

export const RUNNER_COLUMNS = ['Runner', 'Benchmarks', 'Evals', 'GPUs per job', 'GPUs in all']

/** A row for each runner. Only the first cell is text from the change. */
export function runnerRows({ jobs }: Outcome): string[][] {
  const runners = [...groupBy<Job, string>(jobs, ({ runner }) => runner || 'none')]
  const rest = runners.length > MOST_RUNNERS ? runners.splice(MOST_RUNNERS - 1) : []
  const others: [string, Job[]][] = rest.length > 0 ? [[`${rest.length} more`, rest.flatMap(([, own]) => own)]] : []
  return [...runners, ...others].map(([runner, own]) => {
    const gpus = gpusIn(own)
    const evals = own.filter((job) => job.isEval).length
    const each = ascending([lowest(gpus), highest(gpus)]).join(' to ')
    return [runner, digits(own.length - evals), digits(evals), each, digits(sum(gpus))]
  })
}

const RISK_CAUSES: Record<Risk['level'], string> = {
  Low: 'only master files, the changelog, per-key launch files or docs change',
  Medium: 'files change that many keys may share',
  High: 'workflows, actions, CODEOWNERS or the settings change',
}

export const riskCause = ({ level, paths }: Risk): string =>
  paths.length === 0 ? 'no file changes.' : `${RISK_CAUSES[level]}: ${say`${paths}`}.`

export const sharedNote = (paths: string[]): string =>
  say`Shared launch files change, which may affect any key and select none: ${paths}.`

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
