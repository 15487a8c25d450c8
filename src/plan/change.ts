// The first stage of a sweep: finds what differs between the base and the head, before anything is selected.

import type { Entry } from '../changelog/entry.js'
import { newEntries } from '../changelog/new-entries.js'
import type { Finding } from '../findings/finding.js'
import { Catalogue } from '../keys/catalogue.js'
import type { Masters } from '../keys/masters.js'
import { type LaunchFile, LaunchFiles } from '../launch/launch-files.js'
import { type Locations, locate, requireMasters } from '../project/locations.js'
import type { Runners } from '../project/runners.js'
import type { Settings } from '../project/settings.js'
import type { Comparison } from '../revisions/revision.js'
import { refuseHiding, settingsAtBase, withMendedFiles } from './base-files.js'
import { resolveEntries } from './entries.js'
import { compareKeys, type MasterDiff } from './master-diff.js'
import type { Selection } from './selection.js'

export interface Change {
  /** The two revisions, and the paths that differ. */
  comparison: Comparison
  /** The config keys at the head. */
  catalogue: Catalogue
  baseLocations: Locations
  baseMasters: Masters
  baseRunners: Runners
  /** The keys that were added, removed or edited. */
  changes: MasterDiff
  /** The changelog entries that the head has and the base lacks. */
  entries: Entry[]
  /** The same entries, each with the keys that its patterns match. */
  named: Selection[]
  launchFiles: LaunchFiles
  /** The launch files of every key that a changed path might belong to, each marked as changed or not. */
  nearChanges: LaunchFile[]
  findings: Finding[]
}

/** `allowsUnknownFields` is for `jobs-from`, where the team's generator decides what a key may hold. */
export async function readChange(
  comparison: Comparison,
  settings: Settings,
  allowsUnknownFields = false,
): Promise<Change> {
  const { base, head } = comparison
  const baseSettings = await settingsAtBase(base, settings)
  const foundAtBase = locate(base, baseSettings)
  const locations = locate(head, settings)
  requireMasters(locations, settings)
  refuseHiding(comparison, foundAtBase, locations, settings)
  const baseLocations = withMendedFiles(comparison, foundAtBase, locations)

  // The base's catalogue is handed the head's, so that a file which is the same in both is cut into keys only once.
  const openingHead = Catalogue.open(head, locations, settings)
  const [headCatalogue, baseCatalogue, changelog] = await Promise.all([
    openingHead,
    Catalogue.open(base, baseLocations, baseSettings, openingHead),
    newEntries(
      { revision: base, file: baseLocations.changelog },
      { revision: head, file: locations.changelog },
      settings.extraFields,
    ),
  ])
  // An unknown field is an error only in the change that introduces it. Later changes must not be blocked by it.
  const catalogue = headCatalogue.tolerating((name) => allowsUnknownFields || baseCatalogue.holdsField(name))
  const changes = compareKeys(baseCatalogue, catalogue)
  const resolvedEntries = resolveEntries(changelog.entries, baseCatalogue, catalogue, [...changes.keys.values()])
  const launchFiles = new LaunchFiles(comparison, catalogue, baseLocations)
  return {
    comparison,
    catalogue,
    baseLocations,
    baseMasters: baseCatalogue.masters,
    baseRunners: baseCatalogue.runners,
    changes,
    entries: changelog.entries,
    named: resolvedEntries.map(({ selection }) => selection),
    launchFiles,
    nearChanges: await launchFiles.nearChanges(),
    findings: [...changes.findings, ...changelog.findings, ...resolvedEntries.flatMap(({ findings }) => findings)],
  }
}
