// `sweep-matrix validate`: checks files as they are, with no base to compare them to.

import { basename, join } from 'node:path/posix'
import { type Entry, readEntry } from '../changelog/entry.js'
import { asFindings, type Finding } from '../findings/finding.js'
import { measureFootprints } from '../jobs/footprint.js'
import { enforceJsonSizeLimit } from '../jobs/size.js'
import { Catalogue } from '../keys/catalogue.js'
import { filterLaunchPaths, findLaunchFiles, type LaunchFile, listLaunchFolders } from '../launch/launch-files.js'
import { launcherFolder } from '../launch/launchers.js'
import { CONFIG_DIRS, findLocations, type Locations, requireMasters } from '../project/locations.js'
import { type Policy, readPolicy } from '../project/priority-policy.js'
import { withoutPaths } from '../project/schema.js'
import type { Settings } from '../project/settings.js'
import { readSource, requireSource } from '../project/source.js'
import type { Revision } from '../revisions/revision.js'
import { RULES } from '../rules/list.js'
import { runRules } from '../rules/run.js'
import { scopeOfRecipes } from '../rules/scope.js'
import { distinct, distinctBy } from '../values.js'
import { splitIntoParts } from '../yaml/parts.js'

export interface Validation {
  /** How many keys and changelog entries were checked. */
  keys: number
  entries: number
  findings: Finding[]
}

/** The files to check, by what they are. An undefined one is not to be checked. */
interface Targets {
  masters: string[]
  launchPaths: string[]
  runners?: string
  changelog?: string
  priority?: string
  /** Files to check for a wrong name or folder. */
  paths: string[]
}

function listAllFiles(revision: Revision, locations: Locations, settings: Settings): Targets {
  requireMasters(locations, settings)
  const project = { revision, locations, settings }
  const scriptFolders = [...listLaunchFolders(project), launcherFolder(locations.root)]
  const configFolders = distinct([locations.configDir, locations.root, '.', '.github', ...CONFIG_DIRS])
  return {
    masters: locations.masters,
    launchPaths: filterLaunchPaths(scriptFolders.flatMap(revision.walk), project),
    runners: locations.runners,
    changelog: locations.changelog,
    priority: locations.priority,
    paths: configFolders.flatMap((folder) => revision.list(folder).map((name) => join(folder, name))),
  }
}

/** A git hook passes whatever files changed, so tell their kinds by their names. An unknown name is a master file. */
function sortGivenFiles(files: string[], revision: Revision, locations: Locations, settings: Settings): Targets {
  const findNamedLike = (path: string): string | undefined => files.find((file) => basename(file) === basename(path))
  const launchPaths = filterLaunchPaths(files, { revision, locations, settings })
  const otherNames = [locations.runners, locations.changelog, locations.priority, settings.file].map((path) =>
    basename(path),
  )
  return {
    masters: files.filter((file) => !otherNames.includes(basename(file)) && !launchPaths.includes(file)),
    launchPaths,
    runners: findNamedLike(locations.runners),
    changelog: findNamedLike(locations.changelog),
    priority: findNamedLike(locations.priority),
    paths: files,
  }
}

async function openCatalogue(
  revision: Revision,
  found: Locations,
  settings: Settings,
  targets: Targets,
): Promise<Catalogue> {
  // A key must be unique across the config folder, and a launch file may serve any key, so the other master files are opened too.
  const needsAll = targets.masters.some((file) => found.masters.includes(file)) || targets.launchPaths.length > 0
  const masters = distinct([...(needsAll ? found.masters : []), ...targets.masters])
  const catalogue = await Catalogue.open(
    revision,
    { ...found, masters, runners: targets.runners ?? found.runners },
    settings,
  )
  // With no base to show that an undeclared field is old, every one is an error.
  return catalogue.withUndeclaredFieldsAllowed(() => false)
}

interface CheckedChangelog {
  entryCount: number
  validEntries: Entry[]
  findings: Finding[]
}

/** Old entries name keys that are long gone, so their keys are not looked up. */
async function checkChangelog(
  revision: Revision,
  file: string | undefined,
  settings: Settings,
): Promise<CheckedChangelog> {
  const checked: CheckedChangelog = { entryCount: 0, validEntries: [], findings: [] }
  try {
    const source = file && (await readSource(revision, file))
    for (const part of source ? splitIntoParts(source, 'entries') : []) {
      checked.entryCount++
      try {
        const { entry, findings } = readEntry(part.read(), settings.extraFields)
        if (entry) checked.validEntries.push(entry)
        checked.findings.push(...findings)
      } catch (thrown) {
        checked.findings.push(...asFindings(thrown))
      }
    }
  } catch (thrown) {
    checked.findings.push(...asFindings(thrown))
  }
  return checked
}

async function checkPolicy(
  revision: Revision,
  priorityFile: string | undefined,
  settings: Settings,
): Promise<{ policy?: Policy; findings: Finding[] }> {
  if (!priorityFile || !revision.has(priorityFile)) return { findings: [] }
  try {
    return { policy: await readPolicy(revision, { ...settings, priorityFile }), findings: [] }
  } catch (thrown) {
    return { findings: asFindings(thrown) }
  }
}

/** Each use of these scripts and recipe files by a key, so that they can be checked against that key's rows. */
function findUses(paths: string[], catalogue: Catalogue): LaunchFile[] {
  if (paths.length === 0) return []
  const wanted = new Set(paths)
  const allRecipes = catalogue.keys.flatMap((key) => catalogue.expand(key).recipes)
  return findLaunchFiles(allRecipes, catalogue).filter(({ path = '' }) => wanted.has(path))
}

/** Refuses if a file is missing that the command line or the settings name. */
async function requireNamedFiles(revision: Revision, settings: Settings, files: string[]): Promise<void> {
  const { changelogFile, runnersFile, priorityFile, contributionTemplate } = settings
  for (const file of [...files, changelogFile, runnersFile, priorityFile, contributionTemplate]) {
    if (file) await requireSource(revision, file)
  }
}

/** Checks `files`, or all files of the project if that list is empty. */
export async function validate(revision: Revision, settings: Settings, files: string[]): Promise<Validation> {
  const locations = findLocations(revision, settings)
  const checksAll = files.length === 0
  const targets = checksAll
    ? listAllFiles(revision, locations, settings)
    : sortGivenFiles(files, revision, locations, settings)
  await requireNamedFiles(revision, settings, files)

  const catalogue = await openCatalogue(revision, locations, settings, targets)
  const masterFiles = catalogue.masters.files.filter(({ file }) => targets.masters.includes(file))
  const keys = distinct(masterFiles.flatMap((file) => file.parts.map(({ name }) => name)))
  const recipes = keys.flatMap((key) => catalogue.expand(key).recipes)
  enforceJsonSizeLimit(recipes, () => 1)
  const changelog = await checkChangelog(revision, targets.changelog, settings)
  const { policy, findings: policyFindings } = await checkPolicy(revision, targets.priority, settings)

  const keyScope = scopeOfRecipes(catalogue, recipes)
  const otherUses = checksAll ? [] : findUses(targets.launchPaths, catalogue)
  const launchFiles = distinctBy(
    [...keyScope.launchFiles, ...otherUses],
    ({ key, candidatePaths }) => `${key} ${candidatePaths}`,
  )
  const { launchPaths, paths } = targets
  const scope = { ...keyScope, keys, launchFiles, launchPaths, paths, entries: changelog.validEntries, policy }
  const raised = [
    ...policyFindings,
    ...masterFiles.flatMap(({ errors }) => errors),
    ...keys.flatMap((key) => catalogue.expand(key).findings),
    ...(await measureFootprints(recipes, catalogue, { withGpus: false })).findings,
    ...(targets.runners ? withoutPaths(catalogue.runners.listFindings()) : []),
    ...changelog.findings,
  ]
  return {
    keys: distinct([...keys, ...launchFiles.map(({ key }) => key)]).length,
    entries: changelog.entryCount,
    findings: await runRules(scope, raised, RULES),
  }
}
