// One key: what it is, what has been said of it, and why a change does or does not run it.

import { sayingOf } from '../changelog/entry-pairs.js'
import { applyLevels, type Finding, faultsOrRethrow, isError } from '../findings/finding.js'
import { count, say } from '../findings/text.js'
import { matcherOf } from '../keys/patterns.js'
import type { Change } from '../plan/plan.js'
import type { Selector } from '../plan/selection.js'
import { readSource } from '../project/source.js'
import { asList, valueAt } from '../values.js'
import { parts } from '../yaml/parts.js'
import { type Grid, gridsOf } from './grid.js'
import { jobTotals, SELECTED_BY } from './job-wording.js'
import { factsOf, type KeyFacts } from './key-facts.js'
import type { KeyReview, Review } from './review.js'

/** The part of a sweep's outcome that an explanation draws on. */
interface ReviewedPlan {
  review?: Review
  findings: Finding[]
}

export interface PastEntry {
  file: string
  line: number
  description: string[]
  link: string
}

export interface Explanation {
  key: string
  /** Absent if the key is at fault, or removed. */
  facts?: KeyFacts
  /** What the change does to it. */
  review?: KeyReview
  grids: Grid[]
  /** The newest first. */
  entries: PastEntry[]
  why: string
  findings: Finding[]
}

const MOST_ENTRIES = 3

async function lastEntries(key: string, { catalogue: { revision, locations } }: Change): Promise<PastEntry[]> {
  const found: PastEntry[] = []
  try {
    const source = await readSource(revision, locations.changelog)
    for (const part of source ? parts(source, 'entries').toReversed() : []) {
      if (found.length === MOST_ENTRIES) break
      if (part.text && !part.text.includes(key) && !/[*?\\]/.test(part.text)) continue
      if (!sayingOf(part).keys.some((pattern) => matcherOf(pattern, 'entry')(key))) continue
      const texts = (name: string): string[] =>
        asList(valueAt(part.read().value, name)).filter((text) => typeof text === 'string')
      found.push({ file: part.file, line: part.line, description: texts('description'), link: texts('pr-link').join() })
    }
  } catch (thrown) {
    faultsOrRethrow(thrown)
  }
  return found
}

function whyIdle(key: string, { changes, named, nearChanges }: Change, { review }: ReviewedPlan): string {
  const diff = changes.keys.get(key)
  const entry = named.find(({ keys }) => keys.includes(key))?.entry
  const own = review?.keys.find((one) => one.key === key)
  const edited = nearChanges.flatMap((file) =>
    file.key === key && file.changed ? (file.path ?? file.basePath ?? []) : [],
  )
  const launchers = review?.sharedFiles.filter(({ keys }) => keys?.includes(key) ?? true).map(({ path }) => path) ?? []
  const toRun = say`To run it, add an entry: ${`sweep-matrix changelog add --keys ${key} --description "…"`}.`
  const leftOut = (selector: Selector): string => say`${'select'} leaves out ${selector}`
  if (diff?.status === 'removed') return 'it removes the key.'
  if (own?.selectedBy)
    return `the key is selected by ${SELECTED_BY[own.selectedBy]}, and ${say`${['scenario-type', 'evals-only', 'append-only']} or their flags leave none of its jobs.`}`
  if (entry) return `a new entry names the key, and ${leftOut('changelog')}.`
  if (diff?.gained.length) return `the key has new points and no new entry, and ${leftOut('config')}. ${toRun}`
  if (edited.length > 0)
    return `${say`it edits ${edited}`}, but no new entry names the key, and ${leftOut('scripts')}. ${toRun}`
  if (diff) return `it edits the key without giving it a new point, and no new entry names it. ${toRun}`
  if (launchers.length > 0) return `${say`it edits ${launchers}`}, but a shared launch file selects no key. ${toRun}`
  return `the key and its launch files are as on the base, and no new entry names it. ${toRun}`
}

function why(key: string, change: Change, outcome: ReviewedPlan): string {
  const errors = outcome.findings.filter(isError).length
  if (errors > 0) return `This change runs nothing: ${count(errors, 'error')} must be fixed first.`
  const { jobs = [], selectedBy } = outcome.review?.keys.find((one) => one.key === key) ?? {}
  if (jobs.length === 0 || !selectedBy) return `This change does not run it: ${whyIdle(key, change, outcome)}`
  const { file, line } = change.named.find(({ keys }) => keys.includes(key))?.entry?.content.at() ?? {}
  const place = selectedBy === 'changelog' ? say` (${`${file}:${line}`})` : ''
  return `This change runs it: ${jobTotals(jobs)}, selected by ${SELECTED_BY[selectedBy]}${place}.`
}

export async function explain(key: string, change: Change, outcome: ReviewedPlan): Promise<Explanation> {
  const { recipes } = change.catalogue.expand(key)
  const facts = factsOf(key, change.catalogue)
  const review = outcome.review?.keys.find((one) => one.key === key)
  const grids = review?.grids() ?? []
  return {
    key,
    facts: Array.isArray(facts) ? undefined : facts,
    review,
    grids: grids.length > 0 ? grids : gridsOf(recipes, recipes, []),
    entries: await lastEntries(key, change),
    why: why(key, change, outcome),
    findings: applyLevels(
      [...outcome.findings.filter((one) => isError(one) || one.key === key), ...(Array.isArray(facts) ? facts : [])],
      {},
    ),
  }
}
