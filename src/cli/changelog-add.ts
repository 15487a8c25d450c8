// The `changelog add` command: appends an entry for the keys that the work tree changes, or for those that `--keys` names.

import { type Command, InvalidArgumentError } from 'commander'
import { splitEntries } from '../changelog/edit/append-entry.js'
import { readEntry } from '../changelog/entry.js'
import { type Finding, finding, Refusal } from '../findings/finding.js'
import { count, escapeInvisible, say } from '../findings/text.js'
import { KeyFinder } from '../keys/patterns.js'
import { DEFAULT_SCENARIO_TYPES } from '../keys/rows.js'
import { checkAppendOnly } from '../plan/append-only.js'
import type { Change } from '../plan/change.js'
import { findEditedFilesOfOldPoints } from '../plan/edited-launch-files.js'
import { checkEntryCanRun } from '../plan/entries.js'
import { pointsWithoutEntry, selectKeys } from '../plan/plan.js'
import { SELECTORS, type Selection } from '../plan/selection.js'
import { NO_MODIFIERS } from '../project/modifiers.js'
import { distinct } from '../values.js'
import type { Part } from '../yaml/parts.js'
import { type AddedEntry, addOrExtendEntry, readValidChange } from './add-entry.js'
import { type CommandContext, formatExamples } from './command.js'
import { readFileOnDisk, writeFiles } from './files-on-disk.js'
import { changelogFileFlag, inputFlag, prLinkFlag } from './flags.js'
import { print, printNote } from './print.js'
import type { FileFlags, Workspace } from './workspace.js'

interface AddFlags extends FileFlags {
  description: string[]
  prLink: string
  baseRef?: string
  keys?: string[]
  appendOnly?: boolean
}

export function addChangelogAddCommand(changelog: Command, context: CommandContext): void {
  changelog
    .command('add')
    .description('append an entry for the changed keys that lack one')
    .requiredOption('--description <text>', 'what changed; repeat it for more lines', collectDescription)
    .addOption(prLinkFlag().default('XXX'))
    .option('--keys <keys...>', 'name these keys or patterns instead')
    .option('--append-only', 'run only the points that the change adds')
    .addOption(inputFlag('baseRef'))
    .addOption(changelogFileFlag())
    .addHelpText(
      'after',
      formatExamples(
        'changelog add --description "Add ep 8" --pr-link https://github.com/OWNER/REPO/pull/12',
        'changelog add --description "New driver" --keys "*-h200-*"',
      ),
    )
    .action((flags: AddFlags) => addEntry(context.openWorkspace({ needsGit: true }), context.withGlobalFlags(flags)))
}

function collectDescription(line: string, earlierLines: string[] = []): string[] {
  if (!line.trim()) throw new InvalidArgumentError('Say what changed.')
  return [...earlierLines, line]
}

/** One argument may hold several patterns, separated by commas or spaces. */
function splitPatterns(values: string[]): string[] {
  return distinct(values.flatMap((value) => value.split(/[\s,]+/)).filter(Boolean))
}

function resolveKeyPatterns(patterns: string[], { catalogue }: Change): string[] {
  const { keys, findings } = new KeyFinder(catalogue.masters.keys, 'entry').resolve(patterns, () => ({}))
  if (findings.length > 0) throw new Refusal(findings)
  return keys
}

/** The changed keys that no new entry names, and the keys with new points that their entries would not benchmark. */
function listKeysWithoutEntry(change: Change): string[] {
  const withoutEntry = selectKeys(change, SELECTORS).filter(({ entry }) => !entry)
  return distinct([...withoutEntry.flatMap(({ keys }) => keys), ...pointsWithoutEntry(change).keys()])
}

/** Checks the entry as the plan will, so that one that it would refuse is never written. */
function checkAsAppendOnly({ text, extended }: AddedEntry, keys: string[], change: Change): Finding[] {
  const { catalogue, keyChanges, entrySelections } = change
  const lastPart = splitEntries(catalogue.locations.changelog, text).at(-1) as Part
  const entry = extended?.entry ?? readEntry(lastPart.read(), catalogue.settings.extraFields).entry
  const selection: Selection = {
    by: 'changelog',
    keys: distinct([...(extended?.keys ?? []), ...keys]),
    types: entry?.fields['scenario-type'] ?? DEFAULT_SCENARIO_TYPES,
    entry,
  }
  const selections = [...entrySelections.filter((other) => other !== extended), selection]
  return [
    ...checkEntryCanRun(selection, catalogue, NO_MODIFIERS),
    ...checkAppendOnly(selections, keyChanges, catalogue, NO_MODIFIERS),
  ]
}

async function requireOnlyNewPoints(added: AddedEntry, keys: string[], change: Change): Promise<void> {
  const editedFiles = (await findEditedFilesOfOldPoints(keys, change)).map(({ key, path, basePath }) => {
    const message = 'This file has changed, so the new points would not be comparable with the old ones.'
    const fix = say`Leave out ${'--append-only'}. If the edit reaches only the new points, add ${'append-only: true'} to the entry by hand.`
    return finding('append-only', { file: path ?? basePath, line: 1, key }, message, fix)
  })
  const errors = [...checkAsAppendOnly(added, keys, change), ...editedFiles]
  if (errors.length > 0) {
    throw new Refusal(errors.map((error) => ({ ...error, fix: `${error.fix} Nothing was written.` })))
  }
}

async function addEntry(workspace: Workspace, flags: AddFlags): Promise<void> {
  const change = await readValidChange(workspace, flags)
  const patterns = flags.keys && splitPatterns(flags.keys)
  const keys = patterns ? resolveKeyPatterns(patterns, change) : listKeysWithoutEntry(change)
  if (keys.length === 0) {
    printNote(
      say`Nothing was added: no key has new points or a changed launch file, and lacks an entry. Name keys with ${'--keys'}.`,
    )
    return
  }

  const file = change.catalogue.locations.changelog
  const oldText = await readFileOnDisk(workspace, change.comparison, file)
  const added = addOrExtendEntry(oldText, { ...flags, keys, patterns }, change)
  if (added.text === oldText) {
    printNote("Nothing was added: this branch's entry says that already.")
    return
  }
  if (flags.appendOnly) await requireOnlyNewPoints(added, keys, change)
  writeFiles(workspace, new Map([[file, added.text]]))

  const action = added.extended ? say`Extended this branch's entry in ${file}` : say`Added an entry to ${file}`
  print([`${action} for ${count(keys.length, 'key')}:`, ...keys.map((key) => `  - ${escapeInvisible(key)}`)].join('\n'))
}
