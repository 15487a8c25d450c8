// The first lines of a plan: its headline, and one line on each key.
// The plan comment and the terminal both use these, so that they say the same thing.

import { basename } from 'node:path/posix'
import { isError } from '../../findings/finding.js'
import { clip, count, formatNumber, joinWithAnd, say } from '../../findings/text.js'
import { isReused, listJobsToRun } from '../../matrix/listing.js'
import type { FieldChange } from '../../review/field-changes.js'
import type { LaunchChange } from '../../review/launch-changes.js'
import type { KeyReview, SharedFile } from '../../review/review.js'
import type { Outcome } from '../../sweep/outcome.js'
import { distinct, groupBy, sum } from '../../values.js'

const MAX_KEY_LINES = 10
const MAX_NAMES = 3
const MAX_NAMED_LAUNCH_FILES = 2
const MAX_IMAGE_LENGTH = 70

/** An image's name with the colon before its tag: `host:5000/vllm:` in `host:5000/vllm:v1`. */
const IMAGE_NAME = /^[^@]*?:(?=[^/]*$)/
/** All but the first 8 digits of a digest such as `@sha256:0123456789abcdef…`. */
const DIGEST_TAIL = /(?<=@sha256:\w{8})\w+/

/** Quotes the first few names and counts the rest, as in "`a`, `b`, `c` and 4 more". */
export function listFirstNames(names: string[]): string {
  const quoted = names.map((name, index) => (index < MAX_NAMES ? say`${name}` : ''))
  return joinWithAnd(quoted, MAX_NAMES)
}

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

const shortenImage = (image: string): string => clip(image.replace(DIGEST_TAIL, '…'), MAX_IMAGE_LENGTH)

/** Does not repeat the image's name if only its tag changed: "image `vllm:v1` → `v2`". */
function describeImageChange({ before = '', after = '' }: FieldChange): string {
  const oldName = IMAGE_NAME.exec(before)?.[0] ?? ''
  const newPart = after.startsWith(oldName) ? after.slice(oldName.length) : after
  return say`image ${shortenImage(before)} → ${shortenImage(newPart)}`
}

/** One phrase each for the files that were edited, added and removed. */
function summarizeLaunchChanges(changes: LaunchChange[]): string[] {
  const filesByVerb = groupBy(changes, ({ status }) => (status === 'changed' ? 'edited' : status))
  return Array.from(filesByVerb, ([verb, files]) => {
    const names = files.map(({ path }) => basename(path))
    const subject = names.length > MAX_NAMED_LAUNCH_FILES ? count(names.length, 'launch file') : say`${names}`
    return `${subject} ${verb}`
  })
}

/** A few short phrases on what changed in a key. */
function summarizeKeyChanges(review: KeyReview): string[] {
  const { added, dropped } = review.points()
  if (review.status === 'added') return [added > 0 ? `new key with ${count(added, 'point')}` : 'new key']
  if (review.status === 'removed') return [`removed with its ${count(dropped, 'point')}`]

  // Changed concurrencies are reported as points that are added or dropped.
  const fields = review.fields().filter(({ name }) => !name.startsWith('conc-'))
  const image = fields.find(({ name }) => name === 'image')
  const otherNames = distinct(fields.filter((field) => field !== image).map(({ name }) => name))

  const phrases: string[] = []
  if (image) phrases.push(describeImageChange(image))
  if (otherNames.length > 0) phrases.push(`${listFirstNames(otherNames)} changed`)
  if (added > 0) phrases.push(`${count(added, 'point')} added`)
  if (dropped > 0) phrases.push(`${count(dropped, 'point')} dropped`)
  return [...phrases, ...summarizeLaunchChanges(review.launchFiles)]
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
  const names = listFirstNames(files.map(({ path }) => basename(path)))
  const servedKeys = distinct(files.flatMap((file) => file.keys ?? []))
  const areKeysKnown = files.every((file) => file.keys?.length)
  const reach = areKeysKnown
    ? `for ${count(servedKeys.length, 'key')}: ${listFirstNames(servedKeys)}`
    : 'which may affect any key'
  return `${names} edited, ${reach}. A shared launch file selects no key.`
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
