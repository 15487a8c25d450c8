// Reads the base's and the head's changelog, and parses only the entries whose text differs between them.
// The file has thousands of entries, and a pull request usually adds one.

import { type Finding, findingsOrRethrow } from '../findings/finding.js'
import { readSource } from '../project/source.js'
import type { Revision } from '../revisions/revision.js'
import { sum } from '../values.js'
import { type Part, splitIntoParts } from '../yaml/parts.js'
import type { Source } from '../yaml/syntax.js'
import { type EntryPairing, pairByText } from './entry-pairs.js'

/** The changelog in one revision. */
export interface ChangelogAt {
  revision: Revision
  file: string
}

interface EntryWithText {
  part: Part
  text?: string
}

export interface DifferingEntries {
  /** Its `gone` and `added` are the entries whose text the other side lacks. */
  pairing: EntryPairing<EntryWithText>
  headEntries: Part[]
  /** Why the base's changelog does not parse, if it does not. The pairing means nothing then. */
  baseError?: Finding
}

/** What may be a YAML alias, as in `config-keys: *keys` or `[*first, *second]`. */
const ALIAS = /[\s[{,:]\*/

const splitEntries = (source: Source | undefined): Part[] => (source ? splitIntoParts(source, 'entries') : [])

const withText = (part: Part): EntryWithText => ({ part, text: part.text?.trimEnd() })

/**
 * A number of leading entries that both files share, and the base's text after them. This is for speed: most changes
 * only append, so nearly all of the base need not even be split into entries. The count may be too low, never too high.
 */
function skipSharedStart(
  base: Source | undefined,
  head: Source | undefined,
  headEntries: Part[],
): { sharedCount: number; restOfBase: Source | undefined } {
  const nothingShared = { sharedCount: 0, restOfBase: base }
  if (!base || !head) return nothingShared

  const linesAboveEntries = head.text.split('\n', (headEntries[0]?.line ?? 1) - 1)
  let offset = sum(linesAboveEntries.map((line) => line.length + 1))
  const entryOffsets: number[] = []
  for (const { text } of headEntries) {
    entryOffsets.push(offset)
    offset += text?.length ?? Infinity
  }

  // An entry is shared if the two texts agree up to the dash of the next one.
  const sharesEntriesBefore = (index: number): boolean => {
    const end = (entryOffsets[index] as number) + '- '.length
    return end <= base.text.length && base.text.slice(0, end) === head.text.slice(0, end)
  }
  // Search back from the end, in steps that double.
  let sharedCount = headEntries.length - 1
  for (let step = 1; sharedCount > 0 && !sharesEntriesBefore(sharedCount); step *= 2) sharedCount -= step
  if (sharedCount <= 0) return nothingShared

  const text = base.text.slice(entryOffsets[sharedCount])
  // An alias in the rest may need an anchor from the part that was skipped.
  if (ALIAS.test(text)) return nothingShared
  return { sharedCount, restOfBase: { ...base, text, line: headEntries[sharedCount]?.line ?? 1 } }
}

/** Pairs the two changelogs' entries by their text, and parses those that are left. Refuses a head that does not parse. */
export async function readDifferingEntries(base: ChangelogAt, head: ChangelogAt): Promise<DifferingEntries> {
  let baseError: Finding | undefined
  const recordBaseError = (thrown: unknown): undefined => {
    baseError = findingsOrRethrow(thrown)[0]
  }
  const [baseSource, headSource] = await Promise.all([
    readSource(base.revision, base.file).catch(recordBaseError),
    readSource(head.revision, head.file),
  ])
  const headEntries = splitEntries(headSource)

  let pairing: EntryPairing<EntryWithText> | undefined
  try {
    const { sharedCount, restOfBase } = skipSharedStart(baseSource, headSource, headEntries)
    pairing = pairByText(splitEntries(restOfBase).map(withText), headEntries.slice(sharedCount).map(withText))
    for (const { part } of pairing.gone) part.read()
  } catch (thrown) {
    recordBaseError(thrown)
  }
  // Even if the base is broken, the head is checked: its errors are the ones that the author can fix.
  pairing ??= pairByText([], headEntries.map(withText))
  for (const { part } of pairing.added) part.read()
  return { pairing, headEntries, baseError }
}
