// The open part of a plan, in words that the comment and the terminal share.

import { basename } from 'node:path/posix'
import { isError } from '../findings/finding.js'
import { clip, count, digits, listed, say } from '../findings/text.js'
import type { Job } from '../jobs/job.js'
import { MAX_MATRIX_JOBS } from '../limits.js'
import { toRun } from '../matrix/listing.js'
import type { Cost } from '../review/cost.js'
import type { FieldChange } from '../review/field-changes.js'
import type { Ownership } from '../review/owners.js'
import type { KeyReview, Review } from '../review/review.js'
import type { Risk, RiskLevel } from '../review/risk.js'
import type { Outcome } from '../sweep/sweep.js'
import { ascending, distinct, groupBy, highest, lowest, sum } from '../values.js'

const MOST_KEYS = 10
const MOST_RUNNERS = 20
const MOST_NAMES = 3
const LONGEST_VALUE = 70

const gpusIn = (jobs: Job[]): number[] => jobs.map(({ gpus }) => gpus)

const some = (names: string[]): string =>
  listed(
    names.map((name, index) => (index < MOST_NAMES ? say`${name}` : '')),
    MOST_NAMES,
  )

export function headline({ jobs, gate, findings }: Outcome): string {
  if (findings.some(isError)) return 'errors stop all jobs'
  const running = toRun(jobs)
  const reused = running.length < jobs.length ? `, ${digits(jobs.length - running.length)} reused` : ''
  if (running.length === 0) return `nothing to run${reused}`
  const [total, gpus] = [count(running.length, 'job'), count(sum(gpusIn(running)), 'GPU')]
  return `${gate.state === 'open' ? `${total} to run` : `held, would be ${total}`}, ${gpus} in all${reused}`
}

/** Two images of one name differ in their tags, and a digest is known by its start. */
function imageText({ before = '', after = '' }: FieldChange): string {
  const name = /^[^@]*?:(?=[^/]*$)/.exec(before)?.[0] ?? ''
  const short = (image: string): string => clip(image.replace(/(?<=@sha256:\w{8})\w+/, '…'), LONGEST_VALUE)
  return name && after.startsWith(name)
    ? say`image ${short(before)} → ${short(after.slice(name.length))}`
    : say`image ${short(before)} → ${short(after)}`
}

function changesOf({ status, fields, points, launchFiles }: KeyReview): string[] {
  const { added, dropped } = points()
  if (status === 'added') return [`new key${added > 0 ? ` with ${count(added, 'point')}` : ''}`]
  if (status === 'removed') return [`removed with its ${count(dropped, 'point')}`]
  const changed = fields().filter(({ name }) => !name.startsWith('conc-'))
  const image = changed.find(({ name }) => name === 'image')
  const others = distinct(changed.flatMap((field) => (field === image ? [] : field.name)))
  const files = groupBy(launchFiles, (file) => (file.status === 'changed' ? 'edited' : file.status))
  return [
    image && imageText(image),
    others.length > 0 && `${some(others)} changed`,
    added > 0 && `${count(added, 'point')} added`,
    dropped > 0 && `${count(dropped, 'point')} dropped`,
    ...Array.from(files, ([verb, own]) =>
      own.length > 2
        ? `${count(own.length, 'launch file')} ${verb}`
        : say`${own.map(({ path }) => basename(path))} ` + verb,
    ),
  ].filter((text) => typeof text === 'string')
}

/** A line for each key, those that changed first, and for shared launch files. */
export function changeLines({ review, findings }: Outcome): string[] {
  const { keys = [], sharedFiles = [], risk } = review ?? {}
  const hasChanged = ({ status, launchFiles }: KeyReview): boolean => status !== undefined || launchFiles.length > 0
  const ordered = keys.toSorted((a, b) => Number(hasChanged(b)) - Number(hasChanged(a)))
  const line = (key: KeyReview): string => {
    const changes = changesOf(key).join('; ') || key.status || (risk ? 'unchanged' : '')
    const jobs = findings.some(isError) ? '' : key.jobs.length > 0 ? count(key.jobs.length, 'job') : 'no jobs'
    return `${say`${key.key}`}: ${changes && jobs ? `${changes} (${jobs})` : changes || jobs || 'named'}`
  }
  const rest = ordered.slice(MOST_KEYS)
  const restJobs = sum(rest.map(({ jobs }) => jobs.length))
  const served = distinct(sharedFiles.flatMap((file) => file.keys ?? []))
  const reach = sharedFiles.every((file) => file.keys?.length)
    ? `for ${count(served.length, 'key')}: ${some(served)}`
    : 'which may affect any key'
  const shared = `${some(sharedFiles.map(({ path }) => basename(path)))} edited, ${reach}. A shared launch file selects no key.`
  return [
    ...ordered.slice(0, MOST_KEYS).map(line),
    ...(rest.length > 0 ? [`and ${count(rest.length, 'more key')} (${count(restJobs, 'job')})`] : []),
    ...(sharedFiles.length > 0 ? [shared] : []),
  ]
}

export const gpuHours = (hours: number): string =>
  hours > 0 && hours < 0.05
    ? 'under 0.1 GPU-hours'
    : count(hours < 10 ? Number(hours.toFixed(1)) : Math.round(hours), 'GPU-hour')

function hoursText({ measured, stated, unknownJobs }: Cost): string {
  const parts = [
    measured.jobs > 0 &&
      `About ${gpuHours(measured.gpuHours)} for ${count(measured.jobs, 'job')}, by this pull request's earlier runs.`,
    stated.jobs > 0 &&
      `At least ${gpuHours(stated.gpuHours)} for ${count(stated.jobs, 'agentic job')}, by ${say`${'duration'}`}.`,
  ].filter(Boolean)
  if (parts.length === 0) return `How long ${unknownJobs === 1 ? 'it takes' : 'they take'} is not known.`
  return [...parts, ...(unknownJobs > 0 ? [`The time of ${count(unknownJobs, 'more job')} is not known.`] : [])].join(
    ' ',
  )
}

export function costText({ jobs, cost, review }: Outcome): string | undefined {
  const running = toRun(jobs)
  if (!cost || running.length === 0) return undefined
  const runners = Array.from(
    groupBy(running, ({ runner }) => runner || 'none'),
    ([runner, own]) => ({ runner, gpus: sum(gpusIn(own)) }),
  )
  const where = some(runners.sort((a, b) => b.gpus - a.gpus).map(({ runner }) => runner))
  const saving = review?.appendOnlySaves
    ? ` This change only adds points: ${say`${'append-only: true'}`} in its entry would save ${count(review.appendOnlySaves, 'job')}.`
    : ''
  return `${count(running.length, 'job')} of ${rangeOf(gpusIn(running))} ${highest(gpusIn(running)) === 1 ? 'GPU' : 'GPUs'}, on ${where}. ${hoursText(cost)}${saving}`
}

const rangeOf = (numbers: number[]): string => ascending([lowest(numbers), highest(numbers)]).join(' to ')

export const RUNNER_COLUMNS = ['Runner', 'Benchmarks', 'Evals', 'GPUs per job', 'GPUs in all']

/** A row for each runner, of the jobs that run. Only the first cell is text from the change. */
export function runnerRows({ jobs }: Outcome): string[][] {
  const runners = [...groupBy<Job, string>(toRun(jobs), ({ runner }) => runner || 'none')]
  const rest = runners.length > MOST_RUNNERS ? runners.splice(MOST_RUNNERS - 1) : []
  const others: [string, Job[]][] = rest.length > 0 ? [[`${rest.length} more`, rest.flatMap(([, own]) => own)]] : []
  return [...runners, ...others].map(([runner, own]) => {
    const evals = own.filter((job) => job.isEval).length
    return [runner, digits(own.length - evals), digits(evals), rangeOf(gpusIn(own)), digits(sum(gpusIn(own)))]
  })
}

const PATH_CAUSES: Record<RiskLevel, string> = {
  Low: 'only master files, the changelog, per-key launch files or docs change',
  Medium: 'files change that many keys may share',
  High: 'workflows, actions, CODEOWNERS or the settings change',
}

export function riskCause({ level, pathLevel, paths, droppedPoints: dropped, isLarge }: Risk): string {
  const causes = [
    level === pathLevel && (paths.length > 0 ? PATH_CAUSES[pathLevel] : 'no file changes'),
    dropped > 0 && `${count(dropped, 'published point is', 'published points are')} dropped`,
    isLarge && `the plan is past ${MAX_MATRIX_JOBS} jobs`,
  ]
  return `${causes.filter(Boolean).join('; ')}.`
}

export function ownersText(owners: Ownership[]): string | undefined {
  const groups = owners.map((one) =>
    listed(
      one.owners.map((name) => say`${name}`),
      MOST_NAMES,
    ).replace(/ and (?=\S+(?: more)?$)/, ' or '),
  )
  const rest = groups.length > MOST_NAMES ? `; and ${digits(groups.length - MOST_NAMES)} more` : ''
  return groups.length > 0 ? `${groups.slice(0, MOST_NAMES).join('; ')}${rest}.` : undefined
}

/** The paths behind the risk and the owners, and the keys behind the launchers. */
export function pathLines({ risk, owners, sharedFiles }: Review): string[] {
  return [
    ...(risk?.paths.length ? [`Paths of ${risk.pathLevel.toLowerCase()} risk: ${say`${risk.paths}`}`] : []),
    ...owners.slice(0, MOST_KEYS).map((one) => say`${one.owners} for ${one.paths}`),
    ...(owners.length > MOST_KEYS ? [say`and ${distinct(owners.slice(MOST_KEYS).flatMap((one) => one.owners))}`] : []),
    ...sharedFiles.slice(0, MOST_KEYS).flatMap(({ path, keys }) => (keys?.length ? say`${path} serves ${keys}` : [])),
  ]
}
