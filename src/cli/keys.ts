// The `keys` command: lists the config keys on disk, optionally only those with some image or that use some file.

import { basename } from 'node:path/posix'
import type { Command } from 'commander'
import { type Finding, Refusal, refuse } from '../findings/finding.js'
import { count, say, suggestIfTypo } from '../findings/text.js'
import { Catalogue } from '../keys/catalogue.js'
import { KeyFinder } from '../keys/patterns.js'
import { listLaunchFolders } from '../launch/launch-files.js'
import { launcherFolders } from '../launch/launchers.js'
import { findLocations, requireMasters } from '../project/locations.js'
import { readTextLeniently } from '../project/source.js'
import { renderKeyList } from '../render/plan/key-text.js'
import { collectKeyFacts, type KeyFacts } from '../review/key-facts.js'
import type { Revision } from '../revisions/revision.js'
import { memoize } from '../values.js'
import { type CommandContext, formatExamples } from './command.js'
import { formatFlag } from './flags.js'
import { createPaint, print, printFindings, printNote } from './print.js'
import type { FileFlags, Workspace } from './workspace.js'

interface KeysFlags extends FileFlags {
  image?: string
  uses?: string
  format: 'text' | 'json'
}

export function addKeysCommand(program: Command, context: CommandContext): void {
  program
    .command('keys')
    .description('list keys with their runner, image, jobs and launch files; needs no git')
    .argument('[patterns...]', 'keys, or patterns with * and ?')
    .option('--image <text>', 'only keys whose image contains this text')
    .option('--uses <file>', 'only keys that use this script, recipe file or launcher')
    .addOption(formatFlag(['text', 'json']))
    .addHelpText(
      'after',
      formatExamples('keys "*-h200-*"', 'keys --image vllm --format json', 'keys --uses runners/launch_h200-east.sh'),
    )
    .action((patterns: string[], flags: KeysFlags) =>
      listKeys(context.openWorkspace({ needsGit: false }), patterns, context.withGlobalFlags(flags)),
    )
}

/**
 * The files that `--uses` means. It is tried as a file or folder from the working directory, then from the root,
 * and last as the end of the path of any launch file or launcher.
 */
function resolveUsedPath(workspace: Workspace, typed: string, catalogue: Catalogue): Set<string> {
  const { files } = workspace
  const exactPath = [workspace.toRootPath(typed), typed].find((path) => files.has(path))
  if (exactPath) return new Set([exactPath, ...files.walk(exactPath)])

  const folders = [...listLaunchFolders(catalogue), ...launcherFolders(catalogue.locations.root)]
  const candidates = folders.flatMap((folder) => files.walk(folder))
  const matches = candidates.filter((path) => path.endsWith(`/${typed}`))
  if (matches.length > 0) return new Set(matches)

  const names = candidates.map((path) => basename(path))
  const fix = `${suggestIfTypo(basename(typed), names)}Name a script, a recipe file, a launcher or a folder.`
  refuse('missing-file', {}, say`There is no file ${typed}.`, fix)
}

const listKeyFiles = (facts: KeyFacts): string[] => [...facts['launch-files'], ...facts.launchers]

/** The keys whose launch files or launchers are among `usedPaths`. */
async function filterKeysUsing(usedPaths: Set<string>, keys: KeyFacts[], files: Revision): Promise<KeyFacts[]> {
  const isUsed = (path: string): boolean => usedPaths.has(path) || usedPaths.has(files.resolveLink(path))
  const directUsers = keys.filter((facts) => listKeyFiles(facts).some(isUsed))
  if (directUsers.length > 0 || usedPaths.size > 1) return directUsers

  // A single file that no key launches may be a shared library. It is used by the keys whose files mention its name.
  const [libraryPath = ''] = usedPaths
  const libraryName = basename(libraryPath)
  const mentionsLibrary = memoize(async (path: string) => (await readTextLeniently(files, path))?.includes(libraryName))
  const mentionsByKey = await Promise.all(keys.map((facts) => Promise.all(listKeyFiles(facts).map(mentionsLibrary))))
  return keys.filter((_, index) => mentionsByKey[index]?.includes(true))
}

/** A key with errors cannot be described, and gives its findings instead. */
function describeKeys(keys: string[], catalogue: Catalogue): { described: KeyFacts[]; findings: Finding[] } {
  const described: KeyFacts[] = []
  const findings: Finding[] = []
  for (const key of keys) {
    const factsOrFindings = collectKeyFacts(key, catalogue)
    if (Array.isArray(factsOrFindings)) findings.push(...factsOrFindings)
    else described.push(factsOrFindings)
  }
  return { described, findings }
}

async function listKeys(workspace: Workspace, patterns: string[], flags: KeysFlags): Promise<void> {
  const { files } = workspace
  const settings = await workspace.readSettingsWithFlags(files, flags)
  const locations = findLocations(files, settings)
  requireMasters(locations, settings)
  const catalogue = await Catalogue.open(files, locations, settings)
  const matched = new KeyFinder(catalogue.masters.keys, 'shell').resolve(patterns, () => ({}))
  if (matched.findings.length > 0) throw new Refusal([...catalogue.fileErrors, ...matched.findings])
  const usedPaths = flags.uses === undefined ? undefined : resolveUsedPath(workspace, flags.uses, catalogue)

  const keys = patterns.length > 0 ? matched.keys : catalogue.keys
  const { described, findings } = describeKeys(keys, catalogue)
  const users = usedPaths ? await filterKeysUsing(usedPaths, described, files) : described
  const imageText = flags.image?.toLowerCase() ?? ''
  const listed = users.filter(({ image }) => image.toLowerCase().includes(imageText))

  if (flags.format === 'json') print(JSON.stringify(listed))
  else if (listed.length > 0) print(renderKeyList(listed, createPaint(process.stdout)))
  else printNote(`None of ${count(keys.length, 'key')} matches.`)
  printFindings([...catalogue.fileErrors, ...findings])
}
