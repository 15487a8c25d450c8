// Checks files as they are, with nothing to compare them to.

import { basename, join } from 'node:path/posix'
import { type Entry, readEntry } from '../changelog/entry.js'
import { asFindings, type Finding } from '../findings/finding.js'
import { footprintsOf } from '../jobs/footprint.js'
import { checkVolume } from '../jobs/size.js'
import { Catalogue } from '../keys/catalogue.js'
import { launchFilesOf, launchFolders, launchPathsIn } from '../launch/launch-files.js'
import { CONFIG_DIRS, type Locations, locate, requireMasters } from '../project/locations.js'
import { readPolicy } from '../project/priority-policy.js'
import { withoutPaths } from '../project/schema.js'
import type { Settings } from '../project/settings.js'
import { readSource, requireSource } from '../project/source.js'
import type { Revision } from '../revisions/revision.js'
import { RULES } from '../rules/list.js'
import { runRules } from '../rules/run.js'
import { scopeOfRecipes } from '../rules/scope.js'
import { distinct, distinctBy } from '../values.js'
import { parts } from '../yaml/parts.js'

export interface Validation {
  keys: number
  entries: number
  findings: Finding[]
}

interface Changelog {
  size: number
  entries: Entry[]
  findings: Finding[]
}

/** Old entries name keys that are long gone, so keys are not looked up. */
async function readChangelog(revision: Revision, file: string | undefined, settings: Settings): Promise<Changelog> {
  try {
    const source = file && (await readSource(revision, file))
    const read = (source ? parts(source, 'entries') : []).map((part): ReturnType<typeof readEntry> => {
      try {
        return readEntry(part.read(), settings.extraFields)
      } catch (thrown) {
        return { findings: asFindings(thrown) }
      }
    })
    const entries = read.flatMap(({ entry }) => entry ?? [])
    return { size: read.length, entries, findings: read.flatMap(({ findings }) => findings) }
  } catch (thrown) {
    return { size: 0, entries: [], findings: asFindings(thrown) }
  }
}

/** With no `files`, all of them. A hook passes whatever changed, so each file is checked as what its name says. */
export async function validate(revision: Revision, settings: Settings, files: string[]): Promise<Validation> {
  const found = locate(revision, settings)
  if (files.length === 0) requireMasters(found, settings)
  const needed = [settings.changelogFile, settings.runnersFile, settings.priorityFile, settings.contributionTemplate]
  for (const file of [...files, ...needed]) if (file) await requireSource(revision, file)
  const given = (path: string): string | undefined => files.find((file) => basename(file) === basename(path))
  const pick = (name: keyof Locations & ('runners' | 'changelog' | 'priority')): string | undefined =>
    files.length === 0 ? found[name] : given(found[name])
  const project = { revision, locations: found, settings }
  const everything = (): string[] => [...launchFolders(project), join(found.root, 'runners')].flatMap(revision.walk)
  const launchPaths = launchPathsIn(files.length === 0 ? everything() : files, project)
  const others = [found.runners, found.changelog, found.priority, settings.file].map((path) => basename(path))
  const masters =
    files.length === 0
      ? found.masters
      : files.filter((file) => !others.includes(basename(file)) && !launchPaths.includes(file))
  // A key must be unique across the config folder, so its other files are looked into as well.
  const siblings = masters.some((file) => found.masters.includes(file)) || launchPaths.length > 0 ? found.masters : []
  const locations = {
    ...found,
    masters: distinct([...siblings, ...masters]),
    runners: pick('runners') ?? found.runners,
  }
  const catalogue = (await Catalogue.open(revision, locations, settings)).tolerating(() => false)
  const checked = catalogue.masters.files.filter(({ file }) => masters.includes(file))
  const keys = distinct(checked.flatMap((file) => file.parts.map(({ name }) => name)))

  const recipes = keys.flatMap((key) => catalogue.expand(key).recipes)
  checkVolume(recipes, () => 1)

  const changelog = await readChangelog(revision, pick('changelog'), settings)
  const priorityFile = pick('priority')
  const raised: Finding[] = []
  const policy =
    priorityFile && revision.has(priorityFile)
      ? await readPolicy(revision, { ...settings, priorityFile }).catch(
          (thrown) => void raised.push(...asFindings(thrown)),
        )
      : undefined
  const strays = distinct([found.configDir, found.root, '.', '.github', ...CONFIG_DIRS]).flatMap((folder) =>
    revision.list(folder).map((name) => join(folder, name)),
  )
  // A named script or recipe file is checked with the keys that use it.
  const named = new Set(files.length > 0 ? launchPaths : [])
  const users =
    named.size > 0
      ? launchFilesOf(
          catalogue.keys.flatMap((key) => catalogue.expand(key).recipes),
          catalogue,
        )
      : []
  const own = scopeOfRecipes(catalogue, recipes)
  const launchFiles = distinctBy(
    [...own.launchFiles, ...users.filter(({ path = '' }) => named.has(path))],
    ({ key, tried }) => `${key} ${tried}`,
  )
  const scope = { ...own, launchFiles, launchPaths, entries: changelog.entries, policy }
  const findings = await runRules(
    { ...scope, paths: files.length === 0 ? strays : files },
    [
      ...raised,
      ...checked.flatMap(({ faults }) => faults),
      ...keys.flatMap((key) => catalogue.expand(key).findings),
      ...(await footprintsOf(recipes, catalogue, false)).findings,
      ...(pick('runners') ? withoutPaths(catalogue.runners.faults()) : []),
      ...changelog.findings,
    ],
    RULES,
  )
  return { keys: distinct([...keys, ...launchFiles.map(({ key }) => key)]).length, entries: changelog.size, findings }
}
