// Finds the changelog entries that a change adds, which are what select its jobs, and reports old entries that it
// edited or removed. Entries are compared by content, so reformatting or moving one does not make it new.

import { type Finding, finding, findingsOrRethrow } from '../findings/finding.js'
import type { ExtraFields } from '../project/settings.js'
import type { Part } from '../yaml/parts.js'
import { type ChangelogAt, type DifferingEntries, readDifferingEntries } from './differing-entries.js'
import { type Entry, readEntry } from './entry.js'
import { guessEdits, pairByContent, pairRepairs } from './entry-pairs.js'
import { listLostEntries, reportChangedEntry } from './old-entries.js'

export interface NewEntries {
  /** The new entries that are valid. */
  entries: Entry[]
  findings: Finding[]
}

function reportBrokenBase(file: string, cause: Finding | undefined): NewEntries {
  const message = `The changelog does not parse at the base, so no entry counts as new. ${cause?.message ?? ''}`.trim()
  const fix = 'Merge the repair first, then add entries.'
  return { entries: [], findings: [finding('broken-base', { file, line: 1 }, message, fix)] }
}

const repeatsAnyField = (part: Part): boolean => part.read().duplicateFields.length > 0

const repeatsConfigKeys = (part: Part): boolean =>
  part.read().duplicateFields.some(({ path }) => path.join() === 'config-keys')

/** The entries that the head has and the base lacks. An old entry that was edited counts as new, with a finding. */
export async function findNewEntries(base: ChangelogAt, head: ChangelogAt, extra: ExtraFields): Promise<NewEntries> {
  let differing: DifferingEntries
  try {
    differing = await readDifferingEntries(base, head)
  } catch (thrown) {
    return { entries: [], findings: findingsOrRethrow(thrown) }
  }
  if (differing.baseError) return reportBrokenBase(head.file, differing.baseError)

  const pairing = pairByContent(differing.pairing)
  const gone = pairing.gone.map(({ part }) => part)
  const added = pairing.added.map(({ part }) => part)
  const validate = (part: Part): Finding[] => readEntry(part.read(), extra).findings

  // An entry that lacks its dash runs into the one above. Separating two such entries of the base is a repair.
  const joinedInBase = gone.find(repeatsAnyField)
  if (joinedInBase) return reportBrokenBase(head.file, validate(joinedInBase)[0])

  // In the head, report the missing dash alone, and not also an edit to the entry above.
  const missingDashes = added.filter(repeatsConfigKeys).flatMap((part) => validate(part).slice(0, 1))
  if (missingDashes.length > 0) return { entries: [], findings: missingDashes }

  // Fixing an invalid old entry is a repair too: it is neither an edit nor a new entry.
  const lost = listLostEntries(gone, differing.headEntries)
  const invalid = new Set(lost.filter((part) => validate(part).length > 0))
  const repairs = pairRepairs([...invalid], added)

  const changed = [...lost.filter((part) => !invalid.has(part)), ...repairs.gone]
  const edits = guessEdits(changed, repairs.added)
  const results = repairs.added.map((part) => readEntry(part.read(), extra))
  return {
    entries: results.map(({ entry }) => entry).filter((entry) => entry !== undefined),
    findings: [
      ...results.flatMap(({ findings }) => findings),
      ...changed.map((part) => reportChangedEntry(part, edits.get(part), head.file)),
    ],
  }
}
