// Checks files as they are, with nothing to compare them to.

import { basename } from 'node:path/posix'
import { readEntry } from '../files/entry.js'
import { type Locations, locate, requireMasters } from '../files/locations.js'
import { readPolicy } from '../files/priority-policy.js'
import { findingsIn } from '../files/schema.js'
import type { Settings } from '../files/settings.js'
import { readSource, requireSource } from '../files/source.js'
import { type Finding, findingsOf, settle } from '../findings/finding.js'
import { Catalogue } from '../jobs/catalogue.js'
import { checkVolume } from '../jobs/size.js'
import { launchFilesOf, launchFolders } from '../plan/launch-files.js'
import type { Revision } from '../revisions/revision.js'
import { distinct } from '../values.js'
import { parts } from '../yaml/parts.js'
import { configWarnings } from './config-warnings.js'
import { cutDescriptions, linkWarnings } from './entry-warnings.js'
import { missingScripts } from './launch-warnings.js'
import { ignoredFiles } from './warnings.js'

export interface Validation {
  keys: number
  entries: number
  findings: Finding[]
}

function keyFindings(revision: Revision, catalogue: Catalogue, keys: string[]): Finding[] {
  const { locations, settings, runners } = catalogue
  const recipes = keys.flatMap((key) => catalogue.expand(key).recipes)
  checkVolume(recipes, () => 1)
  const hasScripts = launchFolders(locations, settings).some((folder) => revision.has(folder))
  return [
    ...keys.flatMap((key) => catalogue.expand(key).findings),
    ...configWarnings(recipes, runners),
    ...(hasScripts ? missingScripts(launchFilesOf(recipes, revision, locations.root, settings)) : []),
  ]
}

/** Old entries name keys that are long gone, so keys are not looked up. */
async function checkChangelog(revision: Revision, file: string, settings: Settings): Promise<Omit<Validation, 'keys'>> {
  try {
    const source = await readSource(revision, file)
    const entries = source ? parts(source, 'entries') : []
    const findings = entries.flatMap((part) => {
      try {
        const { entry, findings: faults } = readEntry(part.read(), settings.extraFields)
        return entry ? [...linkWarnings(entry), ...cutDescriptions(entry)] : faults
      } catch (thrown) {
        return findingsOf(thrown)
      }
    })
    return { entries: entries.length, findings }
  } catch (thrown) {
    return { entries: 0, findings: findingsOf(thrown) }
  }
}

/** With no `files`, all of them. A hook passes whatever changed, so each file is checked as what its name says. */
export async function validate(revision: Revision, settings: Settings, files: string[]): Promise<Validation> {
  const found = locate(revision, settings)
  if (files.length === 0) requireMasters(found, settings)
  const named = [settings.changelogFile, settings.runnersFile, settings.priorityFile, settings.contributionTemplate]
  for (const file of [...files, ...named]) if (file) await requireSource(revision, file)
  const given = (path: string): string | undefined => files.find((file) => basename(file) === basename(path))
  const pick = (name: keyof Locations & ('runners' | 'changelog' | 'priority')): string | undefined =>
    files.length === 0 ? found[name] : given(found[name])
  const others = [found.runners, found.changelog, found.priority, settings.file].map((path) => basename(path))
  const masters = files.length === 0 ? found.masters : files.filter((file) => !others.includes(basename(file)))
  // A key must be unique across the config folder, so its other files are looked into as well.
  const siblings = masters.some((file) => found.masters.includes(file)) ? found.masters : []
  const locations = {
    ...found,
    masters: distinct([...siblings, ...masters]),
    runners: pick('runners') ?? found.runners,
  }
  const catalogue = await Catalogue.open(revision, locations, settings)
  const checked = catalogue.masters.files.filter(({ file }) => masters.includes(file))
  const keys = distinct(checked.flatMap((file) => file.parts.map(({ name }) => name)))

  const [changelogFile, priorityFile] = [pick('changelog'), pick('priority')]
  const changelog = changelogFile
    ? await checkChangelog(revision, changelogFile, settings)
    : { entries: 0, findings: [] }
  const policy = priorityFile && revision.has(priorityFile) && readPolicy(revision, { ...settings, priorityFile })
  const strays = distinct([found.configDir, found.root, '.github']).flatMap((folder) =>
    revision.list(folder).map((name) => (folder === '.' ? name : `${folder}/${name}`)),
  )
  const findings = [
    ...(policy ? await policy.then((read) => read?.warnings ?? [], findingsOf) : []),
    ...checked.flatMap(({ faults }) => faults),
    ...keyFindings(revision, catalogue, keys),
    ...(pick('runners') ? findingsIn(catalogue.runners.faults()) : []),
    ...changelog.findings,
    ...ignoredFiles(files.length === 0 ? strays : files, catalogue),
  ]
  return { keys: keys.length, entries: changelog.entries, findings: settle(findings, settings.rules) }
}
