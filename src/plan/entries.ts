// A new entry against the keys that it names.

import type { Entry } from '../changelog/entry.js'
import { type Finding, finding, type Place } from '../findings/finding.js'
import { isOneEdit, nearest, say, suggest } from '../findings/text.js'
import type { Catalogue } from '../keys/catalogue.js'
import { KeyFinder } from '../keys/patterns.js'
import { DEFAULT_TYPES } from '../keys/rows.js'
import type { KeyDiff } from './master-diff.js'
import type { Modifiers, Selection } from './selection.js'

export interface Resolved {
  selection: Selection
  findings: Finding[]
}

const placeIn =
  ({ content }: Entry) =>
  (index: number): Place =>
    content.at('config-keys', index)

function resolveEntry(entry: Entry, catalogue: Catalogue, finder: KeyFinder): Resolved {
  const { keys, findings } = finder.resolve(entry.fields['config-keys'], placeIn(entry))
  return {
    selection: { by: 'changelog', keys, types: entry.fields['scenario-type'] ?? DEFAULT_TYPES, entry },
    // The key may well be in a file that does not parse.
    findings: catalogue.fileFaults.length > 0 ? [] : findings,
  }
}

/** A retired entry names keys that the base has and the head has no more. */
function retired(entry: Entry, { selection, findings }: Resolved, head: Catalogue): Resolved {
  const absent = findings.map((one) => ({ ...one, message: `${one.message} A retired entry names keys of the base.` }))
  const left = selection.keys.filter((key) => head.masters.keys.has(key))
  const message = say`The entry retires ${left}, which the master files still have.`
  const fix = say`Remove each retired key, or take it out of ${'config-keys'}.`
  const kept = left.length > 0 ? [finding('conflicting-fields', entry.content.at('retired'), message, fix)] : []
  return { selection: { ...selection, types: [] }, findings: [...absent, ...kept] }
}

/** An author most likely means a key that the change edits, unless another is a single letter away. */
function hintFor(pattern: string, head: Catalogue, diffs: KeyDiff[]): string {
  if (diffs.some(({ key, status }) => key === pattern && status === 'removed'))
    return say`This change removes that key: for that, an entry needs ${'retired: true'}. `
  const keys = diffs.flatMap(({ key, status }) => (status === 'removed' ? [] : key))
  const [edited, any] = [nearest(pattern, keys), nearest(pattern, head.keys)]
  const wordsOf = (key = ''): string[] => key.toLowerCase().split(/[-_]/)
  const shared = wordsOf(pattern).filter((word) => wordsOf(edited).some((other) => isOneEdit(word, other)))
  const isLikely = shared.length * 2 > wordsOf(pattern).length
  const isOutdone = any !== undefined && isOneEdit(pattern, any) && shared.length < wordsOf(pattern).length
  return edited && isLikely && !isOutdone
    ? say`Did you mean ${edited}? This change edits it. `
    : suggest(pattern, head.keys)
}

export function resolveEntries(entries: Entry[], base: Catalogue, head: Catalogue, diffs: KeyDiff[]): Resolved[] {
  const atHead = new KeyFinder(head.masters.keys, 'entry', (pattern) => hintFor(pattern, head, diffs))
  const atBase = new KeyFinder(base.masters.keys, 'entry')
  return entries.map((entry) =>
    entry.fields.retired ? retired(entry, resolveEntry(entry, base, atBase), head) : resolveEntry(entry, head, atHead),
  )
}

/** What keeps an entry from running its keys as it seems to ask. */
export function* entryFaults(
  { entry, keys, types }: Selection,
  catalogue: Catalogue,
  modifiers: Modifiers,
): Generator<Finding> {
  if (!entry) return
  const { fields, content } = entry
  const video = keys.filter((key) => catalogue.typesOf(key).includes('video-generation'))
  const idle = video.filter((key) => !catalogue.typesOf(key).some((type) => types.includes(type)))
  if (idle.length > 0) {
    const message = say`No job would run for ${idle}: an entry runs video only if it names that type.`
    const fix = say`Add ${'video-generation'} to its ${'scenario-type'}, or leave such keys out.`
    yield finding('missing-field', content.at('scenario-type'), message, fix)
  }
  if (fields['append-only'] && types.includes('video-generation') && video.length > 0) {
    const message = say`An append-only change cannot run video, as it would for ${video}.`
    yield finding('append-only', content.at('append-only'), message, say`Remove ${'append-only'} to run the whole key.`)
  }
  const refusesNoEvals = (key: string): boolean =>
    catalogue.expand(key).config?.layout.evals.refusesNoEvalsInEvalRun ?? false
  if (fields['no-evals'] && (modifiers.allEvals || modifiers.evalsOnly) && keys.some(refusesNoEvals)) {
    const asked = modifiers.allEvals ? 'all-evals' : 'evals-only'
    const message = say`The entry says ${'no-evals'}, and the run says ${asked}.`
    yield finding(
      'conflicting-fields',
      content.at('no-evals'),
      message,
      say`Remove ${'no-evals'}, or that label or input.`,
    )
  }
}
