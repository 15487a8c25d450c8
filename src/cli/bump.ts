// The `bump` command: gives keys another image, in their master files and recipe files, and adds the changelog entry.

import { type Command, InvalidArgumentError } from 'commander'
import { extendEntry } from '../changelog/edit/extend-entry.js'
import { isPlaceholderLink } from '../changelog/edit/raw-entries.js'
import { Refusal, refuse } from '../findings/finding.js'
import { count, escapeInvisible, say } from '../findings/text.js'
import type { Catalogue } from '../keys/catalogue.js'
import { KeyFinder } from '../keys/patterns.js'
import { type Bump, bumpImages, chooseImageForm } from '../launch/bump-image.js'
import type { Change } from '../plan/change.js'
import { distinct, valueAt } from '../values.js'
import { addOrExtendEntry, belongsToAnotherPull, readValidChange } from './add-entry.js'
import { type CommandContext, formatExamples } from './command.js'
import { readFileOnDisk, writeFiles } from './files-on-disk.js'
import { changelogFileFlag, inputFlag, prLinkFlag } from './flags.js'
import { print, printNote } from './print.js'
import type { FileFlags, Workspace } from './workspace.js'

interface BumpFlags extends FileFlags {
  image: string
  from?: string
  prLink: string
  baseRef?: string
}

/** A name with a repository or a tag, or a path. None of its characters needs quotes or an escape in YAML. */
const IMAGE_NAME = /^(?=.*[/:])[\w/][\w./:#@+-]*\w$/

export function addBumpCommand(program: Command, context: CommandContext): void {
  program
    .command('bump')
    .description('give keys another image, also in their recipe files, and add the entry')
    .argument('[keys...]', 'keys, or patterns with * and ?')
    .requiredOption('--image <image>', 'the new image', parseImage)
    .option('--from <text>', 'only keys whose image contains this text; with no keys named, all of those')
    .addOption(prLinkFlag().default('XXX'))
    .addOption(inputFlag('baseRef'))
    .addOption(changelogFileFlag())
    .addHelpText(
      'after',
      formatExamples(
        'bump dsr1-fp8-h200-sglang --image lmsysorg/sglang:v0.5.17',
        'bump --from sglang:v0.5.16 --image lmsysorg/sglang:v0.5.17',
      ),
    )
    .action((patterns: string[], flags: BumpFlags, command: Command) => {
      if (patterns.length === 0 && !flags.from?.trim()) command.error('error: name some keys, or pick them with --from')
      return bumpKeys(context.openWorkspace({ needsGit: true }), patterns, context.withGlobalFlags(flags))
    })
}

function parseImage(text: string): string {
  const image = text.trim()
  if (!IMAGE_NAME.test(image)) throw new InvalidArgumentError('Give the whole name, such as lmsysorg/sglang:v0.5.17.')
  return image
}

const toSearchText = (text: string): string => text.trim().replaceAll('#', '/').toLowerCase()

/** Works on a key with errors too, so that `--from` does not silently skip one. */
function readImage(key: string, { masters }: Catalogue): string {
  const image = valueAt(masters.keys.get(key)?.[0].read().value, 'image')
  return typeof image === 'string' ? image : ''
}

function pickKeys(patterns: string[], from: string | undefined, catalogue: Catalogue): string[] {
  const { keys: named, findings } = new KeyFinder(catalogue.masters.keys, 'shell').resolve(patterns, () => ({}))
  const errors = [...catalogue.fileErrors, ...findings]
  if (errors.length > 0) throw new Refusal(errors)
  if (!from) return named

  const hasText = (text: string): boolean => toSearchText(text).includes(toSearchText(from))
  const candidates = patterns.length > 0 ? named : catalogue.filterKeysByText(hasText)
  const keys = candidates.filter((key) => hasText(readImage(key, catalogue)))
  if (keys.length > 0) return keys
  const message =
    patterns.length > 0 ? say`None of those keys has ${from} in its image.` : say`No key has ${from} in its image.`
  refuse('unknown-key', {}, message, say`${'sweep-matrix keys'} lists the images.`)
}

/** Refuses keys with errors, whose recipe files cannot be known. A key that has the image already is left out. */
function listBumps(keys: string[], image: string, catalogue: Catalogue): Bump[] {
  const errors = keys.flatMap((key) => (catalogue.expand(key).config ? [] : catalogue.expand(key).findings))
  if (errors.length > 0) throw new Refusal(errors)
  const bumps = keys.map((key) => {
    const from = readImage(key, catalogue)
    return { key, file: catalogue.masters.keys.get(key)?.[0].file ?? '', from, to: chooseImageForm(image, from) }
  })
  return bumps.filter(({ from, to }) => from !== to)
}

const DESCRIPTION_START = 'Update the image from '

const describeBumps = (bumps: Bump[]): string[] =>
  distinct(bumps.map(({ from, to }) => `${DESCRIPTION_START}${from} to ${to}`))

/** After an earlier bump of the same keys on this branch, its entry gets the newest image. The one between never runs. */
function updateEarlierEntry(changelogText: string, bumps: Bump[], prLink: string, change: Change): string | undefined {
  const bumpedKeys = bumps
    .map(({ key }) => key)
    .toSorted()
    .join()
  const link = isPlaceholderLink(prLink) ? undefined : prLink
  const updateLine = (line: string): string => {
    const bump = bumps.find(({ from }) => line.startsWith(DESCRIPTION_START) && line.endsWith(` to ${from}`))
    return bump ? line.slice(0, -bump.from.length) + bump.to : line
  }
  for (const { keys, entry } of change.entrySelections) {
    if (!entry || keys.toSorted().join() !== bumpedKeys || belongsToAnotherPull(entry.fields, prLink)) continue
    const description = entry.fields.description.map(updateLine)
    if (description.join() === entry.fields.description.join()) continue
    return extendEntry(change.catalogue.locations.changelog, changelogText, entry, { addedKeys: [], description, link })
  }
  return undefined
}

async function bumpKeys(workspace: Workspace, patterns: string[], flags: BumpFlags): Promise<void> {
  const change = await readValidChange(workspace, flags)
  const { catalogue, comparison } = change
  const bumps = listBumps(pickKeys(patterns, flags.from, catalogue), flags.image, catalogue)
  if (bumps.length === 0) {
    printNote(say`Nothing was changed: the image is ${flags.image} already.`)
    return
  }

  const readFile = (path: string): Promise<string> => readFileOnDisk(workspace, comparison, path)
  const texts = await bumpImages(bumps, catalogue, readFile)
  const { changelog } = catalogue.locations
  const oldText = await readFile(changelog)
  const wanted = { keys: bumps.map(({ key }) => key), description: describeBumps(bumps), prLink: flags.prLink }
  texts.set(
    changelog,
    updateEarlierEntry(oldText, bumps, flags.prLink, change) ?? addOrExtendEntry(oldText, wanted, change).text,
  )
  writeFiles(workspace, texts)

  const lines = [
    `Changed the image of ${count(bumps.length, 'key')}:`,
    ...bumps.map(({ key, from, to }) => `  - ${key}: ${from} → ${to}`),
    `Wrote ${count(texts.size, 'file')}:`,
    ...[...texts.keys()].sort().map((path) => `  - ${path}`),
  ]
  print(lines.map(escapeInvisible).join('\n'))
}
