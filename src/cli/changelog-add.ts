// The `changelog add` command: appends an entry for the keys that the work tree changes, or for those that `--keys` names.

import { type Command, InvalidArgumentError } from 'commander'
import { appendEntry, type NewEntry } from '../changelog/edit/append-entry.js'
import { readEntry } from '../changelog/entry.js'
import { applyLevels, isError, Refusal, refuse } from '../findings/finding.js'
import { count, escapeInvisible, say } from '../findings/text.js'
import { KeyFinder } from '../keys/patterns.js'
import { DEFAULT_SCENARIO_TYPES, SCENARIO_TYPES } from '../keys/rows.js'
import { checkAppendOnly, isAppendOnly } from '../plan/append-only.js'
import { type Change, readChange } from '../plan/change.js'
import { checkEntryCanRun } from '../plan/entries.js'
import { pointsWithoutEntry, selectKeys } from '../plan/plan.js'
import { SELECTORS, type Selection } from '../plan/selection.js'
import { NO_MODIFIERS } from '../project/modifiers.js'
import { createSource } from '../project/source.js'
import { distinct } from '../values.js'
import { type Part, splitIntoParts } from '../yaml/parts.js'
import type { Source } from '../yaml/syntax.js'
import { readChangelogOnDisk } from './changelog-file.js'
import { type CommandContext, formatExamples } from './command.js'
import { changelogFileFlag, inputFlag } from './flags.js'
import { print, printNote } from './print.js'
import type { FileFlags, Workspace } from './workspace.js'
import { writeFiles } from './write-files.js'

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
    .option('--pr-link <url>', "the pull request's link", 'XXX')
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

/** If the change already has an append-only entry, the plan would refuse a plain one beside it. */
function refuseIfAppendOnly(change: Change, keys: string[]): void {
  const appendOnlyEntry = change.entrySelections.find(isAppendOnly)?.entry
  if (!appendOnlyEntry) return
  const message = say`An append-only change cannot have a second entry, and ${keys} would need one.`
  const fix = 'Name those keys here, or change them in another pull request.'
  refuse('append-only', appendOnlyEntry.content.at('append-only'), message, fix)
}

function buildEntry(keys: string[], patterns: string[] | undefined, flags: AddFlags, { catalogue }: Change): NewEntry {
  const types = SCENARIO_TYPES.filter((type) => keys.some((key) => catalogue.listScenarioTypes(key).includes(type)))
  // An entry runs video only if it names that type.
  const scenarioField = types.includes('video-generation') ? { 'scenario-type': types } : {}
  const appendOnlyField = flags.appendOnly ? { 'append-only': true as const } : {}
  return {
    'config-keys': patterns ?? keys,
    ...scenarioField,
    description: flags.description,
    'pr-link': flags.prLink,
    ...appendOnlyField,
  }
}

/** Checks the last entry of the new text as the plan will, so that an entry that it would refuse is never written. */
function requireValidAppendOnlyEntry(
  changelog: Source,
  keys: string[],
  { catalogue, keyChanges, entrySelections }: Change,
): void {
  const lastPart = splitIntoParts(changelog, 'entries').at(-1) as Part
  const { entry } = readEntry(lastPart.read(), catalogue.settings.extraFields)
  const selection: Selection = {
    by: 'changelog',
    keys,
    types: entry?.fields['scenario-type'] ?? DEFAULT_SCENARIO_TYPES,
    entry,
  }
  const errors = [
    ...checkEntryCanRun(selection, catalogue, NO_MODIFIERS),
    ...checkAppendOnly([...entrySelections, selection], keyChanges, catalogue, NO_MODIFIERS),
  ]
  if (errors.length > 0) {
    throw new Refusal(errors.map((error) => ({ ...error, fix: `${error.fix} Nothing was written.` })))
  }
}

async function addEntry(workspace: Workspace, flags: AddFlags): Promise<void> {
  const { comparison } = await workspace.compareWithBase(flags.baseRef, undefined)
  const settings = await workspace.readSettingsWithFlags(comparison.head, flags)
  const change = await readChange(comparison, settings)
  const errors = applyLevels(change.findings, settings.rules).filter(isError)
  if (errors.length > 0) throw new Refusal(errors)

  const patterns = flags.keys && splitPatterns(flags.keys)
  const keys = patterns ? resolveKeyPatterns(patterns, change) : listKeysWithoutEntry(change)
  if (keys.length === 0) {
    printNote(
      say`Nothing was added: no key has new points or a changed launch file, and lacks an entry. Name keys with ${'--keys'}.`,
    )
    return
  }
  if (!flags.appendOnly) refuseIfAppendOnly(change, keys)

  const file = change.catalogue.locations.changelog
  const oldText = await readChangelogOnDisk(workspace, comparison, file)
  const newText = appendEntry(file, oldText, buildEntry(keys, patterns, flags, change))
  if (flags.appendOnly) requireValidAppendOnlyEntry(createSource(file, newText), keys, change)
  writeFiles(workspace, new Map([[file, newText]]))

  const heading = `${say`Added an entry to ${file}`} for ${count(keys.length, 'key')}:`
  print([heading, ...keys.map((key) => `  - ${escapeInvisible(key)}`)].join('\n'))
}
