// The first stage of a sweep: finds what differs between the base and the head, before anything is selected.

import type { Entry } from '../changelog/entry.js'
import { findNewEntries } from '../changelog/new-entries.js'
import type { Finding } from '../findings/finding.js'
import { Catalogue } from '../keys/catalogue.js'
import { type LaunchFile, LaunchFileComparison } from '../launch/launch-files.js'
import { findLocations, type Locations, requireMasters } from '../project/locations.js'
import type { Runners } from '../project/runners.js'
import type { Settings } from '../project/settings.js'
import type { Comparison } from '../revisions/revision.js'
import { addMisplacedBaseFiles, getSettingsForBase, refuseHiddenConfigFolder } from './base-files.js'
import { resolveEntries } from './entries.js'
import { listAddedEntryFiles, reportEntryFile } from './entry-files.js'
import { compareKeys, type MasterDiff } from './master-diff.js'
import type { Selection } from './selection.js'

export interface Change {
  /** The two revisions, and the paths that differ. */
  comparison: Comparison
  /** The config keys at the head. */
  catalogue: Catalogue
  /** The config keys at the base. */
  baseCatalogue: Catalogue
  baseLocations: Locations
  baseRunners: Runners
  /** The keys that were added, removed or edited. */
  keyChanges: MasterDiff
  /** The changelog entries that the head has and the base lacks. */
  entries: Entry[]
  /** The same entries, each with the keys that its patterns match. */
  entrySelections: Selection[]
  /** New entries in files of their own, which we do not read. With any, we cannot tell what the change asks for. */
  entryFiles: string[]
  launchFiles: LaunchFileComparison
  /** The launch files of every key that a changed path might belong to, each marked as changed or not. */
  touchedLaunchFiles: LaunchFile[]
  findings: Finding[]
}

/** `hasOwnGenerator` is for `jobs-from`, where the team's generator decides what a key may hold and where entries are. */
export async function readChange(comparison: Comparison, settings: Settings, hasOwnGenerator = false): Promise<Change> {
  const { base, head } = comparison
  const baseSettings = await getSettingsForBase(base, settings)
  const foundAtBase = findLocations(base, baseSettings)
  const locations = findLocations(head, settings)
  requireMasters(locations, settings)
  refuseHiddenConfigFolder(comparison, foundAtBase, locations, settings)
  const baseLocations = addMisplacedBaseFiles(comparison, foundAtBase, locations)

  // The base's catalogue is handed the head's, so that a file which is the same in both is cut into keys only once.
  const openingHead = Catalogue.open(head, locations, settings)
  const [headCatalogue, baseCatalogue, changelog] = await Promise.all([
    openingHead,
    Catalogue.open(base, baseLocations, baseSettings, openingHead),
    findNewEntries(
      { revision: base, file: baseLocations.changelog },
      { revision: head, file: locations.changelog },
      settings.extraFields,
    ),
  ])
  // An unknown field is an error only in the change that introduces it. Later changes must not be blocked by it.
  const catalogue = headCatalogue.withUndeclaredFieldsAllowed(
    (name) => hasOwnGenerator || baseCatalogue.hasExtraField(name),
  )
  const keyChanges = compareKeys(baseCatalogue, catalogue)
  const resolvedEntries = resolveEntries(changelog.entries, baseCatalogue, catalogue, [...keyChanges.keys.values()])
  const launchFiles = new LaunchFileComparison(comparison, catalogue, baseLocations)
  const entryFiles = listAddedEntryFiles(comparison, locations)
  return {
    comparison,
    catalogue,
    baseCatalogue,
    baseLocations,
    baseRunners: baseCatalogue.runners,
    keyChanges,
    entries: changelog.entries,
    entrySelections: resolvedEntries.map(({ selection }) => selection),
    entryFiles,
    launchFiles,
    touchedLaunchFiles: await launchFiles.listPossiblyAffected(),
    findings: [
      ...keyChanges.findings,
      ...changelog.findings,
      ...resolvedEntries.flatMap(({ findings }) => findings),
      ...(hasOwnGenerator ? [] : entryFiles.map((file) => reportEntryFile(file, locations))),
    ],
  }
}
