// The facts behind the `explain` command: what a config key is, what the changelog has said about it,
// and why the change does or does not run it.

import { keysAndWords } from '../changelog/entry-pairs.js'
import { applyLevels, type Finding, isError, rethrowUnlessInvalidInput } from '../findings/finding.js'
import { count, say } from '../findings/text.js'
import { compileWildcardPattern } from '../keys/patterns.js'
import type { Change } from '../plan/change.js'
import type { Selection, Selector } from '../plan/selection.js'
import { readSource } from '../project/source.js'
import { asList, valueAt } from '../values.js'
import { type Part, splitIntoParts } from '../yaml/parts.js'
import { buildGrids, type Grid } from './grid.js'
import { describeJobTotals, SELECTED_BY } from './job-wording.js'
import { collectKeyFacts, type KeyFacts } from './key-facts.js'
import type { KeyReview, Review } from './review.js'

/** The part of a sweep's outcome that an explanation draws on. */
interface ReviewedPlan {
  review?: Review
  findings: Finding[]
}

/** A changelog entry that names the key. */
export interface PastEntry {
  file: string
  line: number
  description: string[]
  /** Its `pr-link`, or the empty string. */
  link: string
}

export interface Explanation {
  key: string
  /** Absent if the key has errors, or was removed. */
  facts?: KeyFacts
  /** What the change does to the key. Absent if it neither edits nor selects it. */
  review?: KeyReview
  grids: Grid[]
  /** The last few entries that name the key, the newest first. */
  entries: PastEntry[]
  /** A sentence on why the change does or does not run the key. */
  why: string
  /** The key's own findings, and every error, since any error stops all jobs. */
  findings: Finding[]
}

const MAX_PAST_ENTRIES = 3

/** With a wildcard or a YAML escape, an entry can name a key without containing its name. */
const WILDCARD_OR_ESCAPE = /[*?\\]/

function entryNamesKey(entry: Part, key: string): boolean {
  // Parsing is slow and a changelog is long, so first rule out what we can by the entry's text.
  if (entry.text && !entry.text.includes(key) && !WILDCARD_OR_ESCAPE.test(entry.text)) return false
  return keysAndWords(entry).keys.some((pattern) => compileWildcardPattern(pattern)(key))
}

/** An old entry may not match today's schema, so this takes whatever text its fields hold. */
function toPastEntry(entry: Part): PastEntry {
  const readTexts = (field: string): string[] =>
    asList(valueAt(entry.read().value, field)).filter((text) => typeof text === 'string')
  return {
    file: entry.file,
    line: entry.line,
    description: readTexts('description'),
    link: readTexts('pr-link').join(),
  }
}

async function findPastEntries(key: string, { catalogue }: Change): Promise<PastEntry[]> {
  const found: PastEntry[] = []
  try {
    const changelog = await readSource(catalogue.revision, catalogue.locations.changelog)
    if (!changelog) return []
    for (const entry of splitIntoParts(changelog, 'entries').toReversed()) {
      if (entryNamesKey(entry, key)) found.push(toPastEntry(entry))
      if (found.length === MAX_PAST_ENTRIES) break
    }
  } catch (thrown) {
    // A changelog that cannot be parsed only cuts this history short. Any other failure is rethrown.
    rethrowUnlessInvalidInput(thrown)
  }
  return found
}

function findKeyReview(key: string, { review }: ReviewedPlan): KeyReview | undefined {
  return review?.keys.find((keyReview) => keyReview.key === key)
}

function findNewEntry(key: string, change: Change): Selection['entry'] {
  return change.entrySelections.find(({ keys }) => keys.includes(key))?.entry
}

function listEditedLaunchFiles(key: string, change: Change): string[] {
  return change.candidateLaunchFiles
    .filter((file) => file.key === key && file.affectsKey)
    .map((file) => file.path ?? file.basePath)
    .filter((path) => path !== undefined)
}

/** A shared file whose keys are not known may serve this one. */
function listEditedSharedFiles(key: string, { review }: ReviewedPlan): string[] {
  const files = review?.sharedFiles ?? []
  return files.filter(({ keys }) => !keys || keys.includes(key)).map(({ path }) => path)
}

const describeMissingSelector = (selector: Selector): string => say`${'select'} leaves out ${selector}`

/** Completes the sentence "This change does not run it: …" with the closest that the change came to running it. */
function explainWhyNotRun(key: string, change: Change, plan: ReviewedPlan): string {
  const diff = change.keyChanges.keys.get(key)
  if (diff?.status === 'removed') return 'it removes the key.'

  const selectedBy = findKeyReview(key, plan)?.selectedBy
  if (selectedBy) {
    const filters = say`${['scenario-type', 'evals-only', 'append-only']}`
    return `the key is selected by ${SELECTED_BY[selectedBy]}, and ${filters} or their flags leave none of its jobs.`
  }
  if (findNewEntry(key, change)) return `a new entry names the key, and ${describeMissingSelector('changelog')}.`

  const advice = say`To run it, add an entry: ${`sweep-matrix changelog add --keys ${key} --description "…"`}.`
  if (diff && diff.gained.length > 0) {
    return `the key has new points and no new entry, and ${describeMissingSelector('config')}. ${advice}`
  }
  const launchFiles = listEditedLaunchFiles(key, change)
  if (launchFiles.length > 0) {
    const edits = say`it edits ${launchFiles}`
    return `${edits}, but no new entry names the key, and ${describeMissingSelector('scripts')}. ${advice}`
  }
  if (diff) return `it edits the key without giving it a new point, and no new entry names it. ${advice}`

  const sharedFiles = listEditedSharedFiles(key, plan)
  if (sharedFiles.length > 0) {
    return `${say`it edits ${sharedFiles}`}, but a shared launch file selects no key. ${advice}`
  }
  return `the key and its launch files are as on the base, and no new entry names it. ${advice}`
}

function explainWhetherRun(key: string, change: Change, plan: ReviewedPlan): string {
  const errorCount = plan.findings.filter(isError).length
  if (errorCount > 0) return `This change runs nothing: ${count(errorCount, 'error')} must be fixed first.`

  const review = findKeyReview(key, plan)
  if (!review?.selectedBy || review.jobs.length === 0) {
    return `This change does not run it: ${explainWhyNotRun(key, change, plan)}`
  }
  const entryPlace = review.selectedBy === 'changelog' ? findNewEntry(key, change)?.content.at() : undefined
  const where = entryPlace ? say` (${`${entryPlace.file}:${entryPlace.line}`})` : ''
  return `This change runs it: ${describeJobTotals(review.jobs)}, selected by ${SELECTED_BY[review.selectedBy]}${where}.`
}

/** Gathers all that `explain` shows about one key. */
export async function buildExplanation(key: string, change: Change, plan: ReviewedPlan): Promise<Explanation> {
  const factsOrErrors = collectKeyFacts(key, change.catalogue)
  const keyErrors = Array.isArray(factsOrErrors) ? factsOrErrors : []
  const planFindings = plan.findings.filter((finding) => isError(finding) || finding.key === key)

  const review = findKeyReview(key, plan)
  const changeGrids = review?.grids() ?? []
  const { recipes } = change.catalogue.expand(key)
  return {
    key,
    facts: Array.isArray(factsOrErrors) ? undefined : factsOrErrors,
    review,
    // A key that the change does not touch is shown as it is.
    grids: changeGrids.length > 0 ? changeGrids : buildGrids(recipes, recipes, []),
    entries: await findPastEntries(key, change),
    why: explainWhetherRun(key, change, plan),
    findings: applyLevels([...planFindings, ...keyErrors], {}),
  }
}
