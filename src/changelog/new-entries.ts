// Finds the entries that the head has and the base lacks, as values, parsing only those whose text differs.

import { type Finding, faultsOrRethrow, finding } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { ExtraFields } from '../project/settings.js'
import { readSource } from '../project/source.js'
import type { Revision } from '../revisions/revision.js'
import { sum, withoutPairs } from '../values.js'
import { type Part, parts } from '../yaml/parts.js'
import type { Source } from '../yaml/syntax.js'
import { type Entry, readEntry } from './entry.js'
import { editsOf, meaningOf, sayingOf, withoutMended } from './entry-pairs.js'

export interface NewEntries {
  entries: Entry[]
  findings: Finding[]
}

export interface ChangelogAt {
  revision: Revision
  file: string
}

type Sides = [old: Part[], fresh: Part[]]

export function editedEntry(old: Part, edited: Part | undefined, headFile: string): Finding {
  const { keys } = sayingOf(old)
  const name = `The old entry${keys.length > 0 ? say` for ${keys}` : ''} on line ${old.line} of the base's ${say`${old.file}`}`
  const fix = say`Restore it, and add a new entry instead. Only an old entry's ${'pr-link'} may change.`
  const place = { file: headFile, line: edited?.line ?? old.line }
  return finding('old-entry-changed', place, `${name} was ${edited ? 'edited, and so counts as new' : 'removed'}.`, fix)
}

/** To remove one of two equal entries loses nothing, unless it has a link of its own. An entry that does not parse is no twin. */
export function withoutTwins(removed: Part[], head: Part[]): Part[] {
  const meanings = (removed.length > 0 ? head : []).flatMap((part) => {
    try {
      return meaningOf(part)
    } catch {
      return []
    }
  })
  const kept = new Set(meanings.flatMap(({ entry, link }) => [entry, entry + link]))
  return removed.filter((part) => {
    const { entry, link } = meaningOf(part)
    return !kept.has(/\/pull\/\d/.test(link) ? entry + link : entry)
  })
}

function brokenBase(file: string, cause: Finding | undefined): NewEntries {
  const message = `The changelog does not parse at the base, so no entry counts as new. ${cause?.message ?? ''}`.trim()
  const fix = 'Merge the repair first, then add entries.'
  return { entries: [], findings: [finding('broken-base', { file, line: 1 }, message, fix)] }
}

const entriesOf = (source: Source | undefined): Part[] => (source ? parts(source, 'entries') : [])

/** How many entries both files start with, and the rest of the base. Most changes only append. */
function afterSharedStart(base: Source, head: Source, entries: Part[]): { shared: number; rest: Source } {
  const preamble = head.text.split('\n', (entries[0]?.line ?? 1) - 1)
  const offsets = [sum(preamble.map((line) => line.length + 1))]
  for (const { text } of entries) offsets.push((offsets.at(-1) as number) + (text?.length ?? Infinity))
  // An entry is shared if the two texts agree up to the dash of the next.
  const agreeUpTo = (index: number): boolean => {
    const end = (offsets[index] as number) + '- '.length
    return end <= base.text.length && base.text.slice(0, end) === head.text.slice(0, end)
  }
  let shared = entries.length - 1
  for (let step = 1; shared > 0 && !agreeUpTo(shared); step *= 2) shared -= step
  const rest = { ...base, text: base.text.slice(offsets[shared]), line: entries[shared]?.line ?? 1 }
  // An alias in the rest may need an anchor of the start.
  return shared <= 0 || /[\s[{,:]\*/.test(rest.text) ? { shared: 0, rest: base } : { shared, rest }
}

/** The entries whose text the other side lacks. Each is parsed; a head that does not parse is refused. */
async function differingEntries(
  base: ChangelogAt,
  head: ChangelogAt,
): Promise<{ sides: Sides; all: Part[]; baseFault?: Finding }> {
  let baseFault: Finding | undefined
  const atBase = (thrown: unknown): undefined => {
    baseFault = faultsOrRethrow(thrown)[0]
  }
  const [before, after] = await Promise.all([
    readSource(base.revision, base.file).catch(atBase),
    readSource(head.revision, head.file),
  ])
  const all = entriesOf(after)
  let sides: Sides = [[], all]
  try {
    const { shared, rest } = before && after ? afterSharedStart(before, after, sides[1]) : { shared: 0, rest: before }
    // A part without text is the same as nothing but itself.
    sides = withoutPairs([entriesOf(rest), sides[1].slice(shared)], (part) => part.text?.trimEnd() ?? part)
    for (const part of sides[0]) part.read()
  } catch (thrown) {
    atBase(thrown)
  }
  for (const part of sides[1]) part.read()
  return { sides, all, baseFault }
}

export async function newEntries(base: ChangelogAt, head: ChangelogAt, extra: ExtraFields): Promise<NewEntries> {
  const differing = await differingEntries(base, head).catch(faultsOrRethrow)
  if (Array.isArray(differing)) return { entries: [], findings: differing }
  if (differing.baseFault) return brokenBase(head.file, differing.baseFault)

  // Pairs with the same link go first, so that of two entries that differ only in it, the right one is new.
  const relinked = withoutPairs(differing.sides, (part) => Object.values(meaningOf(part)).join())
  const [old, fresh] = withoutPairs(relinked, (part) => meaningOf(part).entry)
  // Two entries that a lost dash ran together: parting them is a repair, not an edit.
  const fused = old.find((part) => part.read().repeats.length > 0)
  if (fused) return brokenBase(head.file, readEntry(fused.read(), extra).findings[0])

  // A new entry that lacks its dash runs into the one above. That is one fault, and no edit.
  const isFused = (part: Part): boolean => part.read().repeats.some(({ path }) => path.join() === 'config-keys')
  const undashed = fresh.filter(isFused).flatMap((part) => readEntry(part.read(), extra).findings.slice(0, 1))
  if (undashed.length > 0) return { entries: [], findings: undashed }

  // To mend an entry that `validate` refuses is a repair: no edit, and no new entry.
  const gone = withoutTwins(old, differing.all)
  const faulty = new Set(gone.filter((part) => readEntry(part.read(), extra).findings.length > 0))
  const [unmended, added] = withoutMended([[...faulty], fresh])
  const edited = [...gone.filter((part) => !faulty.has(part)), ...unmended]
  const edits = editsOf([edited, added])
  const read = added.map((part) => readEntry(part.read(), extra))
  return {
    entries: read.flatMap(({ entry }) => entry ?? []),
    findings: [
      ...read.flatMap(({ findings }) => findings),
      ...edited.map((part) => editedEntry(part, edits.get(part), head.file)),
    ],
  }
}
