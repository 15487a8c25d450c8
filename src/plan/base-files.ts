// Finds where the base kept the files that the head reads. A change may move or rename a master file, the changelog
// or the runners file. Its content must then not look new, or a mere move would start jobs for every key.

import { basename, dirname } from 'node:path/posix'
import { refuse, rethrowUnlessInvalidInput } from '../findings/finding.js'
import { isOneEditAway, say } from '../findings/text.js'
import {
  isDeprecatedPath,
  type Locations,
  listMasterNames,
  looksLikeMaster,
  normalizeYamlName,
} from '../project/locations.js'
import { readSettings } from '../project/read-settings.js'
import type { ExtraFields, Settings } from '../project/settings.js'
import type { Comparison, Revision } from '../revisions/revision.js'
import { distinct } from '../values.js'

/** Files that may sit in the config folder, and that are certainly not master files. */
const NOT_YAML = /\.(?:md|json|py|sh)$/

/** Falls back to the head's settings if the base's have errors, which this very change may be fixing. */
async function readBaseSettings(base: Revision, headSettings: Settings): Promise<Settings> {
  try {
    return await readSettings(base, base.has(headSettings.file) ? headSettings.file : undefined)
  } catch (thrown) {
    rethrowUnlessInvalidInput(thrown)
    return headSettings
  }
}

/**
 * The settings to read the base with. They are the head's, so that both sides expand alike, with two exceptions:
 * paths point to where the base has its files, and the extra fields and values that the base declared are allowed.
 */
export async function getSettingsForBase(base: Revision, headSettings: Settings): Promise<Settings> {
  const baseSettings = await readBaseSettings(base, headSettings)
  const findPath = (name: 'configDir' | 'changelogFile' | 'runnersFile'): string | undefined =>
    [baseSettings[name], headSettings[name]].find((path) => path && base.has(path))
  const mergeFields = (level: keyof ExtraFields): string[] =>
    distinct([...baseSettings.extraFields[level], ...headSettings.extraFields[level]])
  return {
    ...headSettings,
    configDir: findPath('configDir'),
    changelogFile: findPath('changelogFile'),
    runnersFile: findPath('runnersFile'),
    extraFields: {
      config: mergeFields('config'),
      scenario: mergeFields('scenario'),
      row: mergeFields('row'),
      worker: mergeFields('worker'),
      entry: mergeFields('entry'),
    },
    extraValues: {
      'spec-decoding': distinct(
        [baseSettings, headSettings].flatMap(({ extraValues }) => extraValues['spec-decoding']),
      ),
    },
  }
}

/**
 * Unless the settings name it, the config folder is the first of several candidates that has master files.
 * Refuses a change that adds one to an earlier candidate, since every key of the old folder would vanish.
 */
export function refuseHiddenConfigFolder(
  { head }: Comparison,
  atBase: Locations,
  atHead: Locations,
  settings: Settings,
): void {
  if (settings.configDir || atBase.masters.length === 0 || atBase.configDir === atHead.configDir) return
  // The old folder may have become a symbolic link to the new one, which hides nothing.
  const readFiles = atHead.masters.map(head.resolveLink)
  const hiddenFiles = listMasterNames(head, atBase.configDir).filter(
    (name) => !readFiles.includes(head.resolveLink(`${atBase.configDir}/${name}`)),
  )
  if (hiddenFiles.length === 0) return
  const message = say`Only one config folder is read, and this file makes ${atHead.configDir} hide ${atBase.configDir}, with ${hiddenFiles}.`
  const fix = say`Keep all master files in one of the two, or choose one with ${'config-dir'} in ${settings.file}.`
  refuse('hidden-folder', { file: atHead.masters[0], line: 1 }, message, fix)
}

/** The paths that the change deletes or moves away, apart from those in a `deprecated` folder. */
function listRemovedPaths({ head, changedPaths }: Comparison): string[] {
  return changedPaths.filter((path) => !head.files.has(path) && !isDeprecatedPath(path))
}

/** Where the base has a file that the head reads at `headPath`. `expectedPath` is where it was looked for. */
function findFormerPath(comparison: Comparison, expectedPath: string, headPath: string): string {
  const { base, head } = comparison
  const blobId = head.files.get(headPath)?.id
  if (base.has(expectedPath) || !blobId) return expectedPath
  if (base.has(headPath)) return headPath
  // A removed file is the same one if it has nearly the same name, or exactly the same content.
  const isSameFile = (path: string): boolean =>
    isOneEditAway(normalizeYamlName(basename(path)), basename(headPath)) || base.files.get(path)?.id === blobId
  return listRemovedPaths(comparison).find(isSameFile) ?? expectedPath
}

/** Files of the base that may hold keys, but were not read as master files because of their name or place. */
function findUnreadMasters(comparison: Comparison, atBase: Locations, atHead: Locations): string[] {
  const { base, head } = comparison
  const headMasterIds = new Set(atHead.masters.map((path) => head.files.get(path)?.id))
  const mayHaveBeenMaster = (path: string): boolean => {
    const isInConfigFolder = dirname(path) === atBase.configDir && !NOT_YAML.test(path)
    return looksLikeMaster(path) || isInConfigFolder || headMasterIds.has(base.files.get(path)?.id)
  }
  const candidates = [...atHead.masters, ...listRemovedPaths(comparison).filter(mayHaveBeenMaster)]
  const alreadyRead = new Set([...atBase.masters, atBase.runners, atBase.priority])
  return candidates.filter((path) => base.has(path) && !alreadyRead.has(path))
}

/** The base's locations, completed with the files that it had under a wrong name or in a wrong place. */
export function addMisplacedBaseFiles(comparison: Comparison, atBase: Locations, atHead: Locations): Locations {
  return {
    ...atBase,
    changelog: findFormerPath(comparison, atBase.changelog, atHead.changelog),
    runners: findFormerPath(comparison, atBase.runners, atHead.runners),
    unreadMasters: findUnreadMasters(comparison, atBase, atHead),
  }
}
