// A new entry against the keys that it names.

import type { Entry } from '../files/entry.js'
import { DEFAULT_TYPES } from '../files/rows.js'
import { type Finding, finding, type Place } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Catalogue } from '../jobs/catalogue.js'
import { resolveKeys } from '../jobs/patterns.js'
import type { Modifiers, Selection } from './selection.js'

export interface Resolved {
  selection: Selection
  findings: Finding[]
}

const placeIn =
  ({ content }: Entry) =>
  (index: number): Place =>
    content.at('config-keys', index)

export function resolveEntry(entry: Entry, catalogue: Catalogue): Resolved {
  const { keys, findings } = resolveKeys(entry.fields['config-keys'], catalogue.masters.keys, 'entry', placeIn(entry))
  return {
    selection: { by: 'changelog', keys, types: entry.fields['scenario-type'] ?? DEFAULT_TYPES, entry },
    // The key may well be in a file that does not parse.
    findings: catalogue.fileFaults.length > 0 ? [] : findings,
  }
}

/** A retired entry names keys that the base has and the head has no more. */
export function resolveRetired(entry: Entry, base: Catalogue, head: Catalogue): Resolved {
  const { selection, findings } = resolveEntry(entry, base)
  const absent = findings.map((one) => ({ ...one, message: `${one.message} A retired entry names keys of the base.` }))
  const left = selection.keys.filter((key) => head.masters.keys.has(key))
  const message = say`The entry retires ${left}, which the master files still have.`
  const fix = say`Remove each retired key, or take it out of ${'config-keys'}.`
  const kept = left.length > 0 ? [finding('conflicting-fields', entry.content.at('retired'), message, fix)] : []
  return { selection: { ...selection, types: [] }, findings: [...absent, ...kept] }
}

/** What keeps an entry from running keys of the later layout as it seems to ask. */
export function* entryFaults(
  { entry, keys, types }: Selection,
  catalogue: Catalogue,
  modifiers: Modifiers,
): Generator<Finding> {
  const later = keys.filter((key) => catalogue.expand(key).config?.isLater)
  if (!entry || later.length === 0) return
  const { fields, content } = entry
  const video = later.filter((key) => catalogue.typesOf(key).includes('video-generation'))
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
  if (fields['no-evals'] && (modifiers.allEvals || modifiers.evalsOnly)) {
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
