import { appendEntry } from '../files/append-entry.js'
import { SCENARIO_TYPES } from '../files/rows.js'
import { applyLevels, isError, Refusal, refuse } from '../findings/finding.js'
import { count, say, visible } from '../findings/text.js'
import { isAppendOnly } from '../plan/append-only.js'
import { pointsWithoutEntry, readChange, select } from '../plan/plan.js'
import { SELECTORS } from '../plan/selection.js'
import { distinct } from '../values.js'
import { shownText, writeWhole } from './changelog-file.js'
import { note, print } from './print.js'
import type { FileFlags, Workspace } from './workspace.js'

export interface AddFlags extends FileFlags {
  description: string[]
  prLink: string
  baseRef?: string
}

export async function addEntry(workspace: Workspace, flags: AddFlags): Promise<void> {
  const { comparison } = await workspace.compare(flags.baseRef, undefined)
  const settings = await workspace.settings(comparison.head, flags)
  const change = await readChange(comparison, settings)
  const errors = applyLevels(change.findings, settings.rules).filter(isError)
  if (errors.length > 0) throw new Refusal(errors)

  const unnamed = select(change, SELECTORS).flatMap(({ entry, keys }) => (entry ? [] : keys))
  const keys = distinct([...unnamed, ...pointsWithoutEntry(change).keys()])
  if (keys.length === 0)
    return note('Nothing was added: no key has new points or a changed launch file, and lacks an entry.')
  const appending = change.named.find(isAppendOnly)?.entry
  if (appending) {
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
  const entry = {
    'config-keys': keys,
    ...(types.includes('video-generation') && { 'scenario-type': types }),
    description: flags.description,
    'pr-link': flags.prLink,
  }
  writeWhole(workspace, file, appendEntry(file, await shownText(workspace, comparison, file), entry))
  print(
    [
      `${say`Added an entry to ${file}`} for ${count(keys.length, 'key')}:`,
      ...keys.map((key) => `  - ${visible(key)}`),
    ].join('\n'),
  )
}
