// Where the base kept what the head reads. A file that only moved, or got its right name, must select nothing.

import { basename, dirname } from 'node:path/posix'
import { faultsOrRethrow, refuse } from '../findings/finding.js'
import { isOneEdit, say } from '../findings/text.js'
import { isShelved, type Locations, looksLikeMaster, mastersIn, meantName } from '../project/locations.js'
import { type ExtraFields, readSettings, type Settings } from '../project/settings.js'
import type { Comparison, Revision } from '../revisions/revision.js'
import { distinct } from '../values.js'

/** The base is read with the head's settings, except that its files are where it kept them, with the fields it declared. */
export async function settingsAtBase(base: Revision, settings: Settings): Promise<Settings> {
  const own = await readSettings(base, base.has(settings.file) ? settings.file : undefined).catch((thrown) => {
    faultsOrRethrow(thrown)
    return settings
  })
  const moved = (name: 'configDir' | 'changelogFile' | 'runnersFile'): string | undefined =>
    [own[name], settings[name]].find((path) => path && base.has(path))
  const both = (level: keyof ExtraFields): string[] =>
    distinct([...own.extraFields[level], ...settings.extraFields[level]])
  return {
    ...settings,
    configDir: moved('configDir'),
    changelogFile: moved('changelogFile'),
    runnersFile: moved('runnersFile'),
    extraFields: {
      config: both('config'),
      scenario: both('scenario'),
      row: both('row'),
      worker: both('worker'),
      entry: both('entry'),
    },
  }
}

/** Only one config folder is read, so a new one that comes first would make every key of the old one vanish. */
export function refuseHiding({ head }: Comparison, before: Locations, after: Locations, settings: Settings): void {
  const hidden = before.masters.length > 0 && before.configDir !== after.configDir && mastersIn(head, before.configDir)
  if (settings.configDir || !hidden || hidden.length === 0) return
  const message = say`Only one config folder is read, and this file makes ${after.configDir} hide ${before.configDir}, with ${hidden}.`
  const fix = say`Keep all master files in one of the two, or choose one with ${'config-dir'} in ${settings.file}.`
  refuse('hidden-folder', { file: after.masters[0], line: 1 }, message, fix)
}

/** The base's locations, with the files that it had under a name or in a place that was not read. */
export function withMendedFiles(
  { base, head, changedPaths }: Comparison,
  before: Locations,
  after: Locations,
): Locations {
  const gone = changedPaths.filter((path) => !head.files.has(path) && !isShelved(path))
  const formerly = (name: 'changelog' | 'runners'): string => {
    if (base.has(before[name])) return before[name]
    const [path, id] = [after[name], head.files.get(after[name])?.id]
    const was = (old: string): boolean =>
      isOneEdit(meantName(basename(old)), basename(path)) || base.files.get(old)?.id === id
    return (id && (base.has(path) ? path : gone.find(was))) || before[name]
  }
  const ids = new Set(after.masters.map((path) => head.files.get(path)?.id))
  const read = new Set([...before.masters, before.runners, before.priority])
  const isBeside = (path: string): boolean => dirname(path) === before.configDir && !/\.(?:md|json|py|sh)$/.test(path)
  const unread = [
    ...after.masters,
    ...gone.filter((path) => looksLikeMaster(path) || isBeside(path) || ids.has(base.files.get(path)?.id)),
  ]
  const unreadMasters = unread.filter((path) => base.has(path) && !read.has(path))
  return { ...before, changelog: formerly('changelog'), runners: formerly('runners'), unreadMasters }
}
