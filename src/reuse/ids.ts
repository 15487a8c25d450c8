// A job's id. GitHub keeps it in the names of old jobs, so what goes into these hashes must not change.

import { keysAndWords } from '../changelog/entry-pairs.js'
import { findingsOrRethrow } from '../findings/finding.js'
import { type Job, omitQueueFields } from '../jobs/job.js'
import { compileWildcardPattern } from '../keys/patterns.js'
import type { IdentifiedJob, NamedJob } from '../matrix/listing.js'
import type { Change } from '../plan/change.js'
import { readSource } from '../project/source.js'
import { canonicalJson, distinct, memoize, sha256 } from '../values.js'
import { type Part, splitIntoParts } from '../yaml/parts.js'
import { Reach } from './reach.js'

const ID = /(?<![\da-f])[\da-f]{10}-[\da-f]{6}(?![\da-f])/g
const MAX_TITLE = 100
/** Past this many keys, to parse every entry costs less than to look for each key in it. */
const MOST_CLUES = 20

export const idsIn = (text: string): string[] => text.match(ID) ?? []

/** The first hash, which says what is measured. */
export const measureOf = (id: string): string => id.slice(0, 10)

/** `setup` is the second hash. `labels` are those that change what a job does. */
export function withId(job: NamedJob, setup: string, labels: string[]): IdentifiedJob {
  const id = `${sha256(canonicalJson([job.list, omitQueueFields(job), labels.toSorted()])).slice(0, 10)}-${setup}`
  return { ...job, id, title: `${id} ${job.name}`.slice(0, MAX_TITLE).trimEnd() }
}

export const setupOfId = (id: string): string => id.slice(11)

/** How many entries of the base name each key. A job without a key counts them all. */
async function entryCounter(
  { comparison: { base }, baseLocations }: Change,
  keys: string[],
): Promise<(key: string) => unknown> {
  try {
    const source = await readSource(base, baseLocations.changelog)
    const entries = source ? splitIntoParts(source, 'entries') : []
    const mayName = ({ text }: Part): boolean =>
      text === undefined || keys.length > MOST_CLUES || /[*?\\]/.test(text) || keys.some((key) => text.includes(key))
    const named = entries.filter(mayName).map((part) => keysAndWords(part).keys)
    const matcher = memoize((pattern: string) =>
      /[*?]/.test(pattern) ? compileWildcardPattern(pattern, 'entry') : undefined,
    )
    const names = (key: string) => (pattern: string) => pattern === key || matcher(pattern)?.(key)
    return memoize((key: string) =>
      key ? named.filter((patterns) => patterns.some(names(key))).length : entries.length,
    )
  } catch (thrown) {
    findingsOrRethrow(thrown)
    return () => base.fileAt(baseLocations.changelog)?.id
  }
}

/** Jobs of one row and runner run on the same. */
export function forEachSetup<T>(compute: (job: Job) => T): (job: Job) => T {
  const known = new Map<unknown, Map<string, T>>()
  const ofRow = memoize((_: unknown) => new Map<string, T>(), known)
  return (job) => {
    const row = job.source === 'built' ? job.draft?.recipe.row : job
    return memoize((_: string) => compute(job), ofRow(row))(job.runner)
  }
}

/** The second hash of each job, which says what it runs on. `base` is the base branch's name. */
export async function setupsOf(jobs: Job[], change: Change, base: string): Promise<string[]> {
  const reach = new Reach(change)
  const entriesFor = await entryCounter(change, distinct(jobs.map(({ key }) => key)))
  const hash = forEachSetup(async (job) => {
    const clusters = change.catalogue.runners.describeClusters(job.runner)
    return sha256(canonicalJson([await reach.filesOf(job), clusters, entriesFor(job.key), base])).slice(0, 6)
  })
  return Promise.all(jobs.map(hash))
}
