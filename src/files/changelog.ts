// Finds the entries that the head has and the base lacks, as values, parsing only those whose text differs.

import { type Finding, faultsOrRethrow, finding } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { changelogSchema } from '../generated/validators.js'
import type { Revision } from '../revisions/revision.js'
import { asList, canonicalJson, groupBy, isMap, memoizeWeakly, sum, withoutPairs } from '../values.js'
import { type Content, type Part, parts } from '../yaml/parts.js'
import type { Source } from '../yaml/syntax.js'
import { type Entry, readEntry, withDefaults } from './entry.js'
import { respell } from './schema.js'
import type { ExtraFields } from './settings.js'
import { readSource } from './source.js'

export interface NewEntries {
  entries: Entry[]
  findings: Finding[]
}

export interface ChangelogAt {
  revision: Revision
  file: string
}

type Sides = [old: Part[], fresh: Part[]]

const meaning = memoizeWeakly(({ value: written, repeats }: Content): { entry: string; link: string } => {
  const { value } = respell(changelogSchema, written)
  if (!isMap(value)) return { entry: canonicalJson(value), link: '' }
  const { 'pr-link': link, description, ...rest } = withDefaults(value)
  // A block scalar at the end of a file gains a line break when an entry is added after it.
  const lines = description.map((line) => (typeof line === 'string' ? line.trimEnd() : line))
  // An entry that was indented by mistake may have become the link, and one without its dash repeats fields.
  const swallowed = [typeof link === 'object' ? link : null, repeats.length]
  return { entry: canonicalJson([rest, lines, swallowed]), link: canonicalJson(link) }
})

function editedEntry(old: Part, edited: Part | undefined, headFile: string): Finding {
  const { value } = old.read()
  const keys = asList(isMap(value) ? value['config-keys'] : []).map(String)
  const name = `The old entry${keys.length > 0 ? say` for ${keys}` : ''} on line ${old.line} of the base's ${say`${old.file}`}`
  const fix = say`Restore it, and add a new entry instead. Only an old entry's ${'pr-link'} may change.`
  const place = { file: headFile, line: edited?.line ?? old.line }
  return finding('old-entry-changed', place, `${name} was ${edited ? 'edited' : 'removed'}.`, fix)
}

function editedEntries([old, fresh]: Sides, headFile: string): Finding[] {
  const byLink = groupBy(old.length > 0 ? fresh : [], (part) => meaning(part.read()).link)
  return old.map((part) => editedEntry(part, byLink.get(meaning(part.read()).link)?.shift(), headFile))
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
async function differingEntries(base: ChangelogAt, head: ChangelogAt): Promise<{ sides: Sides; baseFault?: Finding }> {
  let baseFault: Finding | undefined
  const atBase = (thrown: unknown): undefined => {
    baseFault = faultsOrRethrow(thrown)[0]
  }
  const [before, after] = await Promise.all([
    readSource(base.revision, base.file).catch(atBase),
    readSource(head.revision, head.file),
  ])
  let sides: Sides = [[], entriesOf(after)]
  try {
    const { shared, rest } = before && after ? afterSharedStart(before, after, sides[1]) : { shared: 0, rest: before }
    // A part without text is the same as nothing but itself.
    sides = withoutPairs([entriesOf(rest), sides[1].slice(shared)], (part) => part.text?.trimEnd() ?? part)
    for (const part of sides[0]) part.read()
  } catch (thrown) {
    atBase(thrown)
  }
  for (const part of sides[1]) part.read()
  return { sides, baseFault }
}

export async function newEntries(base: ChangelogAt, head: ChangelogAt, extra: ExtraFields): Promise<NewEntries> {
  const differing = await differingEntries(base, head).catch(faultsOrRethrow)
  if (Array.isArray(differing)) return { entries: [], findings: differing }
  if (differing.baseFault) return brokenBase(head.file, differing.baseFault)

  // Pairs with the same link go first, so that of two entries that differ only in it, the right one is new.
  const relinked = withoutPairs(differing.sides, (part) => Object.values(meaning(part.read())).join())
  const [old, fresh] = withoutPairs(relinked, (part) => meaning(part.read()).entry)
  // Two entries that a lost dash ran together: parting them is a repair, not an edit.
  const fused = old.find((part) => part.read().repeats.length > 0)
  if (fused) return brokenBase(head.file, readEntry(fused.read(), extra).findings[0])

  // A new entry that lacks its dash runs into the one above. That is one fault, and no edit.
  const isFused = (part: Part): boolean => part.read().repeats.some(({ path }) => path.join() === 'config-keys')
  const undashed = fresh.filter(isFused).flatMap((part) => readEntry(part.read(), extra).findings.slice(0, 1))
  if (undashed.length > 0) return { entries: [], findings: undashed }

  // To mend an entry that `validate` refuses is a repair: no edit, and no new entry. Its link tells which it became.
  const isFaulty = (part: Part): boolean =>
    readEntry(part.read(), extra).findings.some(({ message }) => !message.includes('pr-link'))
  const [unmended, added] = withoutPairs([old.filter(isFaulty), fresh], (part) => meaning(part.read()).link)
  const edited = old.filter((part) => !isFaulty(part) || unmended.includes(part))
  const read = added.map((part) => readEntry(part.read(), extra))
  return {
    entries: read.flatMap(({ entry }) => entry ?? []),
    findings: [...read.flatMap(({ findings }) => findings), ...editedEntries([edited, added], head.file)],
  }
}
