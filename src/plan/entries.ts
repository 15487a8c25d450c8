// Matches the key patterns of new changelog entries to config keys, and checks that each entry can run what it names.

import type { Entry } from '../changelog/entry.js'
import { type Finding, finding } from '../findings/finding.js'
import { findNearestName, isOneEditAway, say, suggestName } from '../findings/text.js'
import type { Catalogue } from '../keys/catalogue.js'
import { KeyFinder } from '../keys/patterns.js'
import { DEFAULT_SCENARIO_TYPES } from '../keys/rows.js'
import type { Modifiers } from '../project/modifiers.js'
import type { KeyDiff } from './master-diff.js'
import type { Selection } from './selection.js'

interface ResolvedEntry {
  selection: Selection
  /** Mostly about patterns that match no key. */
  findings: Finding[]
}

function resolveEntry(entry: Entry, catalogue: Catalogue, finder: KeyFinder): ResolvedEntry {
  const { fields, content } = entry
  const { keys, findings } = finder.resolve(fields['config-keys'], (index) => content.at('config-keys', index))
  return {
    selection: { by: 'changelog', keys, types: fields['scenario-type'] ?? DEFAULT_SCENARIO_TYPES, entry },
    // Do not call a key unknown while it may be in a master file that does not parse.
    findings: catalogue.fileErrors.length > 0 ? [] : findings,
  }
}

/** An entry runs video only if it names that type. Without it, a key that has nothing else to run gives no job. */
function isSkippedVideoKey(key: string, { types }: Selection, catalogue: Catalogue): boolean {
  const typesOfKey = catalogue.listScenarioTypes(key)
  return typesOfKey.includes('video-generation') && !typesOfKey.some((type) => types.includes(type))
}

/** A wildcard skips the video keys that would give no job. One that is named in full stays, so that it gets its error. */
function resolveRunningEntry(entry: Entry, head: Catalogue, finder: KeyFinder): ResolvedEntry {
  const { selection, findings } = resolveEntry(entry, head, finder)
  const namedInFull = new Set(entry.fields['config-keys'])
  const keys = selection.keys.filter((key) => namedInFull.has(key) || !isSkippedVideoKey(key, selection, head))
  return { selection: { ...selection, keys }, findings }
}

/** An entry with `retired` records the removal of keys, and runs nothing. The base must have them, and the head must not. */
function resolveRetiredEntry(entry: Entry, base: Catalogue, baseFinder: KeyFinder, head: Catalogue): ResolvedEntry {
  const resolved = resolveEntry(entry, base, baseFinder)
  const findings = resolved.findings.map((unknownKey) => ({
    ...unknownKey,
    message: `${unknownKey.message} A retired entry names keys of the base.`,
  }))
  const stillPresent = resolved.selection.keys.filter((key) => head.masters.keys.has(key))
  if (stillPresent.length > 0) {
    const message = say`The entry retires ${stillPresent}, which the master files still have.`
    const fix = say`Remove each retired key, or take it out of ${'config-keys'}.`
    findings.push(finding('conflicting-fields', entry.content.at('retired'), message, fix))
  }
  return { selection: { ...resolved.selection, types: [] }, findings }
}

const splitIntoWords = (key: string): string[] => key.toLowerCase().split(/[-_]/)

/** Whether a pattern that matches nothing is most likely a typo for this key, which the change edits. */
function isLikelyTypoFor(pattern: string, editedKey: string, head: Catalogue): boolean {
  const patternWords = splitIntoWords(pattern)
  const keyWords = splitIntoWords(editedKey)
  const sharedWords = patternWords.filter((word) => keyWords.some((keyWord) => isOneEditAway(word, keyWord)))
  if (sharedWords.length * 2 <= patternWords.length) return false
  if (sharedWords.length === patternWords.length) return true
  // If the words match only in part, a key that is a single letter away is the better guess.
  const nearestKey = findNearestName(pattern, head.keys)
  return nearestKey === undefined || !isOneEditAway(pattern, nearestKey)
}

/** A hint for a pattern that matches no key. The author most likely means a key that the change touches. */
function suggestKey(pattern: string, head: Catalogue, diffs: KeyDiff[]): string {
  if (diffs.some(({ key, status }) => key === pattern && status === 'removed')) {
    return say`This change removes that key: for that, an entry needs ${'retired: true'}. `
  }
  const editedKeys = diffs.filter(({ status }) => status !== 'removed').map(({ key }) => key)
  const editedKey = findNearestName(pattern, editedKeys)
  if (editedKey && isLikelyTypoFor(pattern, editedKey, head)) {
    return say`Did you mean ${editedKey}? This change edits it. `
  }
  return suggestName(pattern, head.keys)
}

/** One selection for each entry, in the same order. */
export function resolveEntries(entries: Entry[], base: Catalogue, head: Catalogue, diffs: KeyDiff[]): ResolvedEntry[] {
  const headFinder = new KeyFinder(head.masters.keys, 'entry', (pattern) => suggestKey(pattern, head, diffs))
  const baseFinder = new KeyFinder(base.masters.keys, 'entry')
  return entries.map((entry) =>
    entry.fields.retired
      ? resolveRetiredEntry(entry, base, baseFinder, head)
      : resolveRunningEntry(entry, head, headFinder),
  )
}

/** The errors of an entry that would not run its keys as it seems to ask. */
export function* checkEntryCanRun(
  selection: Selection,
  catalogue: Catalogue,
  modifiers: Modifiers,
): Generator<Finding> {
  const { entry, keys, types } = selection
  if (!entry) return
  const { fields, content } = entry

  const videoKeys = keys.filter((key) => catalogue.listScenarioTypes(key).includes('video-generation'))
  const keysWithoutJobs = videoKeys.filter((key) => isSkippedVideoKey(key, selection, catalogue))
  if (keysWithoutJobs.length > 0) {
    const message = say`No job would run for ${keysWithoutJobs}: an entry runs video only if it names that type.`
    const fix = say`Add ${'video-generation'} to its ${'scenario-type'}, or leave such keys out.`
    yield finding('missing-field', content.at('scenario-type'), message, fix)
  }

  if (fields['append-only'] && types.includes('video-generation') && videoKeys.length > 0) {
    const message = say`An append-only change cannot run video, as it would for ${videoKeys}.`
    yield finding('append-only', content.at('append-only'), message, say`Remove ${'append-only'} to run the whole key.`)
  }

  const isEvalRun = modifiers.allEvals || modifiers.evalsOnly
  const refusesNoEvals = (key: string): boolean =>
    catalogue.expand(key).config?.layout.evals.refusesNoEvalsInEvalRun ?? false
  if (fields['no-evals'] && isEvalRun && keys.some(refusesNoEvals)) {
    const modifier = modifiers.allEvals ? 'all-evals' : 'evals-only'
    const message = say`The entry says ${'no-evals'}, and the run says ${modifier}.`
    const fix = say`Remove ${'no-evals'}, or that label or input.`
    yield finding('conflicting-fields', content.at('no-evals'), message, fix)
  }
}
