// The `changelog fix` command: rewrites the changelog as the base's entries followed by this branch's.
// That resolves the conflict that two branches get when both append an entry.

import { type Command, InvalidArgumentError } from 'commander'
import { type BaseChangelog, type LayoutOptions, readBaseChangelog } from '../changelog/edit/layout.js'
import { type ResolvedChangelog, resolveChangelog } from '../changelog/edit/resolve.js'
import type { TypedEntry } from '../changelog/edit/typed-entries.js'
import { keysAndWords } from '../changelog/entry-pairs.js'
import { refuse } from '../findings/finding.js'
import { count, say } from '../findings/text.js'
import { getSettingsForBase } from '../plan/base-files.js'
import { findLocations } from '../project/locations.js'
import type { Settings } from '../project/settings.js'
import { createSource, decodeUtf8 } from '../project/source.js'
import type { Commit } from '../revisions/store.js'
import { writeFileAtomically } from './changelog-file.js'
import { type CommandContext, formatExamples } from './command.js'
import { changelogFileFlag, inputFlag } from './flags.js'
import { findPausedOperation, type PausedOperation, readConflictStages } from './git-state.js'
import { print } from './print.js'
import type { BranchTip, FileFlags, Workspace } from './workspace.js'

interface FixFlags extends FileFlags, LayoutOptions {
  baseRef?: string
}

/** The commit whose entries come first. */
interface Base {
  commit: Commit
  /** The branch that the commit was found on. Missing if a merge or rebase gave the commit. */
  branch?: BranchTip
}

export function addChangelogFixCommand(changelog: Command, context: CommandContext): void {
  changelog
    .command('fix')
    .description("rewrite it as the base's entries and then this branch's; resolves and stages a conflict")
    .option('--pr-link <url>', "put this link in place of the new entries' placeholders", parseLink)
    .option('--restore', 'put back old entries that were edited or removed, and keep the edited ones as new')
    .addOption(inputFlag('baseRef'))
    .addOption(changelogFileFlag())
    .addHelpText(
      'after',
      formatExamples('changelog fix', 'changelog fix --pr-link https://github.com/OWNER/REPO/pull/12'),
    )
    .action((flags: FixFlags) =>
      fixChangelog(context.openWorkspace({ needsGit: true }), context.withGlobalFlags(flags)),
    )
}

function parseLink(text: string): string {
  const link = text.trim()
  if (!/^https?:\/\/\S+$/i.test(link)) throw new InvalidArgumentError("Give the pull request's full URL.")
  return link
}

async function findBase(
  workspace: Workspace,
  head: Commit,
  operation: PausedOperation | undefined,
  baseRef: string | undefined,
): Promise<Base> {
  if (baseRef || !operation) {
    const branch = await workspace.findBaseBranch(baseRef)
    return { commit: await workspace.findWorkTreeBase(branch.tip, head), branch }
  }
  if (operation.command === 'merge') {
    // A maintainer may merge the other way round: a pull request into the default branch.
    const defaultBranch = await workspace.findDefaultBranch()
    if (defaultBranch?.tip.sha === head.sha) return { commit: head }
  }
  return { commit: operation.other }
}

async function readChangelogAt(workspace: Workspace, commit: Commit, settings: Settings): Promise<BaseChangelog> {
  const revision = await workspace.repository().openRevision(commit)
  const locations = findLocations(revision, await getSettingsForBase(revision, settings))
  return readBaseChangelog(revision, locations.changelog)
}

async function stageFile({ git }: Workspace, file: string): Promise<void> {
  const output = await git.run('add', '--', `:(literal)${file}`)
  if (output !== undefined) return
  const fix = `${git.lastFailure ?? ''} ${say`Run ${'git add'} on it.`}`.trim()
  refuse('unreadable', { file, line: 1 }, 'The file is resolved, but git could not stage it.', fix)
}

function describeAction(file: string, done: { isStaged: boolean; isRewritten: boolean }): string {
  if (done.isStaged) return say`Resolved and staged ${file}.`
  return done.isRewritten ? say`Rewrote ${file}.` : say`${file} needs no change.`
}

const formatEntryKeys = ({ part }: TypedEntry): string => say`${keysAndWords(part).keys}`

/** Says what the file holds now, and lists each repair. */
function describeContent({ added, landed, recovered, linkFixes, restored }: ResolvedChangelog, base: Commit): string {
  const baseEntries = say`It has the entries of ${base.sha.slice(0, 7)}`
  const newEntries = added.length > 0 ? `then ${count(added.length, 'new entry', 'new entries')}:` : 'and no new entry.'
  const lines = [`${baseEntries}, ${newEntries}`, ...added.map((entry) => `  - ${formatEntryKeys(entry)}`)]
  if (linkFixes > 0) lines.push(`Kept the corrected link of ${count(linkFixes, 'old entry', 'old entries')}.`)
  if (restored > 0) lines.push(`Put back ${count(restored, 'old entry', 'old entries')}.`)
  for (const entry of recovered) {
    lines.push(`This branch's entry for ${formatEntryKeys(entry)} was missing, and is back.`)
  }
  for (const entry of landed) {
    lines.push(`The base has gained this branch's entry for ${formatEntryKeys(entry)}, so it appears once.`)
  }
  return lines.join('\n')
}

async function fixChangelog(workspace: Workspace, flags: FixFlags): Promise<void> {
  const { files } = workspace
  const [head, operation, settings] = await Promise.all([
    workspace.repository().requireCommit('HEAD'),
    findPausedOperation(workspace),
    workspace.readSettingsWithFlags(files, flags),
  ])
  const file = files.resolveLink(findLocations(files, settings).changelog)
  const bytesOnDisk = await files.read(file)
  if (!bytesOnDisk) {
    const fix = say`Restore it with ${'git checkout'}, or name it with ${'--changelog-file'}.`
    refuse('missing-file', { file, line: 1 }, 'There is no such file.', fix)
  }

  const { commit: baseCommit, branch } = await findBase(workspace, head, operation, flags.baseRef)
  const base = await readChangelogAt(workspace, baseCommit, settings)
  const stages = await readConflictStages(workspace, file, operation)
  const textOnDisk = decodeUtf8(file, bytesOnDisk)
  // git calls the base "theirs" while it is merged into a branch. In a rebase, or a merge into the base, it is "ours".
  const upstream = operation?.command === 'merge' && baseCommit.sha !== head.sha ? 'theirs' : 'ours'
  const resolved = resolveChangelog({ base, workingFile: createSource(file, textOnDisk), stages, upstream }, flags)

  const isRewritten = resolved.bytes !== textOnDisk
  if (isRewritten) writeFileAtomically(workspace, file, resolved.bytes)
  const isStaged = operation !== undefined || Object.keys(stages).length > 0
  if (isStaged) await stageFile(workspace, file)
  print(`${describeAction(file, { isStaged, isRewritten })} ${describeContent(resolved, baseCommit)}`)

  if (operation) {
    print(say`When no other file has a conflict, go on with ${`git ${operation.command} --continue`}.`)
  } else if (branch) {
    // The work is done and this is only a hint, so a changelog that cannot be read there is not an error.
    const atTip = await readChangelogAt(workspace, branch.tip, settings).catch(() => base)
    if (atTip.bytes !== base.bytes) {
      print(
        say`The changelog of ${branch.name} has changed since. Run ${`git merge ${branch.name}`}, and then this again.`,
      )
    }
  }
}
