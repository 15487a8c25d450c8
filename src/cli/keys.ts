import { basename } from 'node:path/posix'
import { type Finding, Refusal, refuse } from '../findings/finding.js'
import { count, say, suggestSlip } from '../findings/text.js'
import { Catalogue } from '../keys/catalogue.js'
import { KeyFinder } from '../keys/patterns.js'
import { launchFolders } from '../launch/launch-files.js'
import { launcherFolders } from '../launch/launchers.js'
import { locate, requireMasters } from '../project/locations.js'
import { readLoosely } from '../project/source.js'
import { keyListText } from '../render/key-text.js'
import { factsOf, type KeyFacts } from '../review/key-facts.js'
import type { Revision } from '../revisions/revision.js'
import { memoize } from '../values.js'
import { note, paintFor, print, printFindings } from './print.js'
import type { FileFlags, Workspace } from './workspace.js'

export interface KeysFlags extends FileFlags {
  image?: string
  uses?: string
  format: 'text' | 'json'
}

/** The files that a typed path means: itself from here or from the root, else every launch file whose path ends so. */
function filesMeant({ files, path }: Workspace, typed: string, catalogue: Catalogue): Set<string> {
  const exact = [path(typed), typed].find((one) => files.has(one))
  const folders = [...launchFolders(catalogue), ...launcherFolders(catalogue.locations.root)]
  const all = exact
    ? [exact, ...files.walk(exact)]
    : folders.flatMap(files.walk).filter((one) => one.endsWith(`/${typed}`))
  if (all.length > 0) return new Set(all)
  const hint = suggestSlip(
    basename(typed),
    folders.flatMap(files.walk).map((one) => basename(one)),
  )
  refuse(
    'missing-file',
    {},
    say`There is no file ${typed}.`,
    `${hint}Name a script, a recipe file, a launcher or a folder.`,
  )
}

/** A library is no key's own file. It is used by the keys whose files hold its name. */
async function usersOf(used: Set<string>, keys: KeyFacts[], files: Revision): Promise<KeyFacts[]> {
  const pathsOf = (facts: KeyFacts): string[] => [...facts['launch-files'], ...facts.launchers]
  const direct = keys.filter((facts) => pathsOf(facts).some((path) => used.has(path) || used.has(files.target(path))))
  if (direct.length > 0 || used.size > 1) return direct
  const name = basename([...used].join())
  const holdsName = memoize(async (path: string) => (await readLoosely(files, path))?.includes(name))
  const holds = await Promise.all(keys.map((facts) => Promise.all(pathsOf(facts).map(holdsName))))
  return keys.filter((_, index) => holds[index]?.includes(true))
}

export async function listKeys(workspace: Workspace, patterns: string[], flags: KeysFlags): Promise<void> {
  const { files } = workspace
  const settings = await workspace.settings(files, flags)
  const locations = locate(files, settings)
  requireMasters(locations, settings)
  const catalogue = await Catalogue.open(files, locations, settings)
  const named = new KeyFinder(catalogue.masters.keys, 'shell').resolve(patterns, () => ({}))
  if (named.findings.length > 0) throw new Refusal([...catalogue.fileFaults, ...named.findings])

  const used = flags.uses === undefined ? undefined : filesMeant(workspace, flags.uses, catalogue)
  const all = (patterns.length > 0 ? named.keys : catalogue.keys).map((key) => factsOf(key, catalogue))
  const sound = all.filter((one): one is KeyFacts => !Array.isArray(one))
  const listed = (used ? await usersOf(used, sound, files) : sound).filter(({ image }) =>
    image.toLowerCase().includes(flags.image?.toLowerCase() ?? ''),
  )
  if (flags.format === 'json') print(JSON.stringify(listed))
  else if (listed.length > 0) print(keyListText(listed, paintFor(process.stdout)))
  else note(`None of ${count(all.length, 'key')} matches.`)
  printFindings([...catalogue.fileFaults, ...all.filter((one): one is Finding[] => Array.isArray(one)).flat()])
}
