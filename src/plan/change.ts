// The first stage of a sweep: finds what differs between the base and the head, before anything is selected.

import type { Entry } from '../changelog/entry.js'
import { findNewEntries } from '../changelog/new-entries.js'
import type { Finding } from '../findings/finding.js'
import { Catalogue } from '../keys/catalogue.js'
import { LaunchFileComparison } from '../launch/launch-file-comparison.js'
import type { LaunchFile } from '../launch/launch-files.js'
import { findLocations, type Locations, requireMasters } from '../project/locations.js'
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
  /** Where the base has its master files, changelog and runners file. The change may have moved them. */
  baseLocations: Locations
  /** The keys that were added, removed or edited. */
  keyChanges: MasterDiff
  /** The changelog entries that the head has and the base lacks. */
  entries: Entry[]
  /** The same entries, each with the keys that its patterns match. */
  entrySelections: Selection[]
  /** Files added under `perf-changelog/`. That format is not supported, so if there are any, we cannot plan the jobs. */
  entryFiles: string[]
  /** Looks up a key's launch files (the scripts or recipe files that its jobs run), compared with the base's. */
  launchFiles: LaunchFileComparison
  /** All launch files of the keys that may use a changed path. Not all are edited: see `isEdited` and `affectsKey`. */
  candidateLaunchFiles: LaunchFile[]
  findings: Finding[]
}

/** Finds the master files, the changelog and the runners file on both sides, also if the change moves or renames them. */
function locateFiles(
  comparison: Comparison,
  baseSettings: Settings,
  settings: Settings,
): { baseLocations: Locations; locations: Locations } {
  const foundAtBase = findLocations(comparison.base, baseSettings)
  const locations = findLocations(comparison.head, settings)
  requireMasters(locations, settings)
  refuseHiddenConfigFolder(comparison, foundAtBase, locations, settings)
  return { baseLocations: addMisplacedBaseFiles(comparison, foundAtBase, locations), locations }
}

/**
 * With `isLenient`, undeclared fields and `entryFiles` are not errors. That is for `jobs-from`, where the team's
 * generator decides what is valid, and for earlier commits, which the author can no longer fix.
 */
export async function readChange(
  comparison: Comparison,
  settings: Settings,
  { isLenient = false } = {},
): Promise<Change> {
  const { base, head } = comparison
  const baseSettings = await getSettingsForBase(base, settings)
  const { baseLocations, locations } = locateFiles(comparison, baseSettings, settings)

  // For speed, the base's catalogue takes from the head's every master file that is the same in both.
  const pendingHeadCatalogue = Catalogue.open(head, locations, settings)
  const [headCatalogue, baseCatalogue, changelog] = await Promise.all([
    pendingHeadCatalogue,
    Catalogue.open(base, baseLocations, baseSettings, pendingHeadCatalogue),
    findNewEntries(
      { revision: base, file: baseLocations.changelog },
      { revision: head, file: locations.changelog },
      settings.extraFields,
    ),
  ])
  // An undeclared field is an error only in the change that introduces it, so allow those that the base already has.
  const catalogue = headCatalogue.withUndeclaredFieldsAllowed((name) => isLenient || baseCatalogue.hasExtraField(name))
  const keyChanges = compareKeys(baseCatalogue, catalogue)
  const resolvedEntries = resolveEntries(changelog.entries, baseCatalogue, catalogue, [...keyChanges.keys.values()])
  const launchFiles = new LaunchFileComparison(comparison, catalogue, baseLocations)
  const entryFiles = listAddedEntryFiles(comparison, locations)
  return {
    comparison,
    catalogue,
    baseCatalogue,
    baseLocations,
    keyChanges,
    entries: changelog.entries,
    entrySelections: resolvedEntries.map(({ selection }) => selection),
    entryFiles,
    launchFiles,
    candidateLaunchFiles: await launchFiles.listPossiblyAffected(),
    findings: [
      ...keyChanges.findings,
      ...changelog.findings,
      ...resolvedEntries.flatMap(({ findings }) => findings),
      ...(isLenient ? [] : entryFiles.map((file) => reportEntryFile(file, locations))),
    ],
  }
}
