// The first lines of a plan: its headline, and one line on each key.
// The plan comment and the terminal both use these, so that they say the same thing.

import { basename } from 'node:path/posix'
import { isError } from '../../findings/finding.js'
import { count, formatNumber, say } from '../../findings/text.js'
import { isReused, listJobsToRun } from '../../matrix/listing.js'
import type { LaunchChange } from '../../review/launch-changes.js'
import type { KeyReview } from '../../review/review.js'
import type { SharedFile } from '../../review/shared-scripts.js'
import type { Outcome } from '../../sweep/outcome.js'
import { distinct, groupBy, sum } from '../../values.js'
import { describeNewKey, describePointChanges, listFirstNames } from './key-wording.js'
import { nameFilesBriefly } from './launch-wording.js'
import { describeImageChange } from './value-wording.js'

const MAX_KEY_LINES = 10

/** Such as "12 jobs to run, 96 GPUs in all, 3 reused". */
export function describePlanHeadline({ jobs, gate, findings }: Outcome): string {
  if (findings.some(isError)) return 'errors stop all jobs'
  const running = listJobsToRun(jobs)
  const reusedCount = jobs.filter(isReused).length
  const reused = reusedCount > 0 ? `, ${formatNumber(reusedCount)} reused` : ''
  if (running.length === 0) return `nothing to run${reused}`

  const jobTotal = count(running.length, 'job')
  const gpuTotal = count(sum(running.map(({ gpus }) => gpus)), 'GPU')
  const status = gate.state === 'open' ? `${jobTotal} to run` : `held, would be ${jobTotal}`
  return `${status}, ${gpuTotal} in all${reused}`
}

const chooseVerb = ({ status }: LaunchChange): string => (status === 'changed' ? 'edited' : status)

/** One phrase each for the files that were edited, added and removed. */
function summarizeLaunchChanges(changes: LaunchChange[]): string[] {
  const filesByVerb = groupBy(changes, chooseVerb)
  return Array.from(filesByVerb, ([verb, files]) => `${nameFilesBriefly(files.map(({ path }) => path))} ${verb}`)
}

/** A few short phrases on what changed in a key. */
function summarizeKeyChanges(review: KeyReview): string[] {
  const points = review.points()
  if (review.status === 'added') return [describeNewKey(review.config, points)]
  if (review.status === 'removed') return [`removed with its ${count(points.dropped, 'point')}`]

  // Changed concurrencies are reported as points that are added or dropped.
  const fields = review.fields().filter(({ name }) => !name.startsWith('conc-'))
  const image = fields.find(({ name }) => name === 'image')
  const otherNames = distinct(fields.filter((field) => field !== image).map(({ name }) => name))

  const phrases: string[] = []
  if (image) phrases.push(describeImageChange(image))
  if (otherNames.length > 0) phrases.push(`${listFirstNames(otherNames)} changed`)
  return [...phrases, ...describePointChanges(points), ...summarizeLaunchChanges(review.launchFiles)]
}

/** `wasCompared` is false for jobs that were generated on request, where "unchanged" would mean nothing. */
function describeKey(review: KeyReview, plan: { wasCompared: boolean; hasErrors: boolean }): string {
  const name = say`${review.key}`
  const changes = summarizeKeyChanges(review).join('; ') || review.status || (plan.wasCompared ? 'unchanged' : '')
  // Errors stop every job, so a count would mislead.
  if (plan.hasErrors) return `${name}: ${changes || 'named'}`
  const jobs = review.jobs.length > 0 ? count(review.jobs.length, 'job') : 'no jobs'
  return changes ? `${name}: ${changes} (${jobs})` : `${name}: ${jobs}`
}

function describeSharedFiles(files: SharedFile[]): string {
  const phrases = Array.from(
    groupBy(files, chooseVerb),
    ([verb, group]) => `${listFirstNames(group.map(({ path }) => basename(path)))} ${verb}`,
  )
  const servedKeys = distinct(files.flatMap((file) => file.keys ?? []))
  const areKeysKnown = files.every((file) => file.keys?.length)
  const reach = areKeysKnown
    ? `for ${count(servedKeys.length, 'key')}: ${listFirstNames(servedKeys)}`
    : 'which may affect any key'
  return `${phrases.join(', ')}, ${reach}. A shared launch file selects no key.`
}

const hasChanged = (review: KeyReview): boolean => review.status !== undefined || review.launchFiles.length > 0

/** A line for each of the first keys, those that changed first, and a line for the shared launch files. */
export function listChangeLines({ review, findings }: Outcome): string[] {
  if (!review) return []
  const plan = { wasCompared: review.risk !== undefined, hasErrors: findings.some(isError) }
  const keys = [...review.keys.filter(hasChanged), ...review.keys.filter((key) => !hasChanged(key))]
  const lines = keys.slice(0, MAX_KEY_LINES).map((key) => describeKey(key, plan))

  const otherKeys = keys.slice(MAX_KEY_LINES)
  if (otherKeys.length > 0) {
    const otherJobCount = sum(otherKeys.map(({ jobs }) => jobs.length))
    lines.push(`and ${count(otherKeys.length, 'more key')} (${count(otherJobCount, 'job')})`)
  }
  if (review.sharedFiles.length > 0) lines.push(describeSharedFiles(review.sharedFiles))
  return lines
}
