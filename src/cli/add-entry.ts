// What `changelog add` and `bump` share: reading the work tree's change, and giving some of its keys an entry.

import { appendEntry, type NewEntry } from '../changelog/edit/append-entry.js'
import { extendEntry } from '../changelog/edit/extend-entry.js'
import { isPlaceholderLink } from '../changelog/edit/raw-entries.js'
import type { EntryFields } from '../changelog/entry.js'
import { applyLevels, isError, Refusal, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { SCENARIO_TYPES } from '../keys/rows.js'
import { isAppendOnly } from '../plan/append-only.js'
import { type Change, readChange } from '../plan/change.js'
import type { Selection } from '../plan/selection.js'
import { canonicalJson, omitNulls } from '../values.js'
import type { FileFlags, Workspace } from './workspace.js'

export interface WantedEntry {
  keys: string[]
  /** What to write in place of the keys' names. */
  patterns?: string[]
  description: string[]
  prLink: string
  appendOnly?: boolean
}

export interface AddedEntry {
  /** The whole changelog. */
  text: string
  /** The branch's own entry, if the keys went into that. */
  extended?: Selection
}

/** Refuses a change that has errors, since what it means is then unclear. */
export async function readValidChange(workspace: Workspace, flags: FileFlags & { baseRef?: string }): Promise<Change> {
  const { comparison } = await workspace.compareWithBase(flags.baseRef, undefined)
  const settings = await workspace.readSettingsWithFlags(comparison.head, flags)
  const change = await readChange(comparison, settings)
  const errors = applyLevels(change.findings, settings.rules).filter(isError)
  if (errors.length > 0) throw new Refusal(errors)
  return change
}

/** If the change already has an append-only entry, the plan would refuse a plain one beside it. */
function refuseIfAppendOnly(change: Change, keys: string[]): void {
  const appendOnlyEntry = change.entrySelections.find(isAppendOnly)?.entry
  if (!appendOnlyEntry) return
  const message = say`An append-only change cannot have a second entry, and ${keys} would need one.`
  const fix = 'Name those keys here, or change them in another pull request.'
  refuse('append-only', appendOnlyEntry.content.at('append-only'), message, fix)
}

function buildEntry({ keys, patterns, description, prLink, appendOnly }: WantedEntry, { catalogue }: Change): NewEntry {
  const types = SCENARIO_TYPES.filter((type) => keys.some((key) => catalogue.listScenarioTypes(key).includes(type)))
  // An entry runs video only if it names that type.
  const scenarioField = types.includes('video-generation') ? { 'scenario-type': types } : {}
  const appendOnlyField = appendOnly ? { 'append-only': true as const } : {}
  return { 'config-keys': patterns ?? keys, ...scenarioField, description, 'pr-link': prLink, ...appendOnlyField }
}

/** An entry's description and options. An option that is off counts as absent. */
function describeRequest(fields: EntryFields | NewEntry): string {
  const request = Object.entries(omitNulls(fields, 'config-keys', 'pr-link')).filter(([, value]) => value !== false)
  return canonicalJson(Object.fromEntries(request))
}

/** A new entry with another real link than `prLink` is that of a pull request which this branch builds on. */
export function belongsToAnotherPull({ 'pr-link': entryLink }: EntryFields, prLink: string): boolean {
  return !isPlaceholderLink(prLink) && !isPlaceholderLink(entryLink) && entryLink !== prLink
}

/** Extends the branch's own entry if that has the same description and options, and otherwise appends one. */
export function addOrExtendEntry(changelogText: string, wanted: WantedEntry, change: Change): AddedEntry {
  if (!wanted.appendOnly) refuseIfAppendOnly(change, wanted.keys)
  const file = change.catalogue.locations.changelog
  const newEntry = buildEntry(wanted, change)

  for (const selection of change.entrySelections) {
    const { entry } = selection
    if (!entry || describeRequest(entry.fields) !== describeRequest(newEntry)) continue
    if (belongsToAnotherPull(entry.fields, wanted.prLink)) continue
    const link =
      isPlaceholderLink(wanted.prLink) || wanted.prLink === entry.fields['pr-link'] ? undefined : wanted.prLink
    const named = new Set([...entry.fields['config-keys'], ...selection.keys])
    const addedKeys = newEntry['config-keys'].filter((key) => !named.has(key))
    const text = extendEntry(file, changelogText, entry, { addedKeys, link })
    if (text !== undefined) return { text, extended: selection }
  }
  return { text: appendEntry(file, changelogText, newEntry) }
}
