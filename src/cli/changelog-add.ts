import { appendEntry, type NewEntry } from '../changelog/edit/append-entry.js'
import { readEntry } from '../changelog/entry.js'
import { OPEN } from '../event/gate.js'
import { applyLevels, isError, Refusal, refuse } from '../findings/finding.js'
import { count, say, visible } from '../findings/text.js'
import { KeyFinder } from '../keys/patterns.js'
import { DEFAULT_TYPES, SCENARIO_TYPES } from '../keys/rows.js'
import { appendOnlyFaults, isAppendOnly } from '../plan/append-only.js'
import { entryFaults } from '../plan/entries.js'
import type { Change } from '../plan/plan.js'
import { pointsWithoutEntry, readChange, select } from '../plan/plan.js'
import { SELECTORS, type Selection } from '../plan/selection.js'
import { sourceOf } from '../project/source.js'
import { distinct } from '../values.js'
import type { Part } from '../yaml/parts.js'
import { parts } from '../yaml/parts.js'
import type { Source } from '../yaml/syntax.js'
import { shownText, writeWhole } from './changelog-file.js'
import { note, print } from './print.js'
import type { FileFlags, Workspace } from './workspace.js'

export interface AddFlags extends FileFlags {
  description: string[]
  prLink: string
  baseRef?: string
  keys?: string[]
  appendOnly?: boolean
}

function keysWithoutEntry(change: Change): string[] {
  const unnamed = select(change, SELECTORS).flatMap(({ entry, keys }) => (entry ? [] : keys))
  return distinct([...unnamed, ...pointsWithoutEntry(change).keys()])
}

function keysNamed(patterns: string[], { catalogue }: Change): string[] {
  const { keys, findings } = new KeyFinder(catalogue.masters.keys, 'entry').resolve(patterns, () => ({}))
  if (findings.length > 0) throw new Refusal(findings)
  return keys
}

/** An entry that the plan would refuse is not written. */
function requireAppendable(source: Source, keys: string[], { catalogue, changes, named }: Change): void {
  const { entry } = readEntry((parts(source, 'entries').at(-1) as Part).read(), catalogue.settings.extraFields)
  const own: Selection = { by: 'changelog', keys, types: entry?.fields['scenario-type'] ?? DEFAULT_TYPES, entry }
  const faults = [...entryFaults(own, catalogue, OPEN), ...appendOnlyFaults([...named, own], changes, catalogue, OPEN)]
  if (faults.length > 0) throw new Refusal(faults.map((one) => ({ ...one, fix: `${one.fix} Nothing was written.` })))
}

export async function addEntry(workspace: Workspace, flags: AddFlags): Promise<void> {
  const { comparison } = await workspace.compare(flags.baseRef, undefined)
  const settings = await workspace.settings(comparison.head, flags)
  const change = await readChange(comparison, settings)
  const errors = applyLevels(change.findings, settings.rules).filter(isError)
  if (errors.length > 0) throw new Refusal(errors)

  const patterns = flags.keys && distinct(flags.keys.flatMap((text) => text.split(/[\s,]+/).filter(Boolean)))
  const keys = patterns ? keysNamed(patterns, change) : keysWithoutEntry(change)
  if (keys.length === 0)
    return note(
      say`Nothing was added: no key has new points or a changed launch file, and lacks an entry. Name keys with ${'--keys'}.`,
    )
  const appending = change.named.find(isAppendOnly)?.entry
  if (appending && !flags.appendOnly) {
    const message = say`An append-only change cannot have a second entry, and ${keys} would need one.`
    refuse(
      'append-only',
      appending.content.at('append-only'),
      message,
      'Name those keys here, or change them in another pull request.',
    )
  }
  const file = change.catalogue.locations.changelog
  const types = SCENARIO_TYPES.filter((type) => keys.some((key) => change.catalogue.typesOf(key).includes(type)))
  const entry: NewEntry = {
    'config-keys': patterns ?? keys,
    ...(types.includes('video-generation') && { 'scenario-type': types }),
    description: flags.description,
    'pr-link': flags.prLink,
    ...(flags.appendOnly && { 'append-only': true }),
  }
  const text = appendEntry(file, await shownText(workspace, comparison, file), entry)
  if (flags.appendOnly) requireAppendable(sourceOf(file, text), keys, change)
  writeWhole(workspace, file, text)
  print(
    [
      `${say`Added an entry to ${file}`} for ${count(keys.length, 'key')}:`,
      ...keys.map((key) => `  - ${visible(key)}`),
    ].join('\n'),
  )
}
