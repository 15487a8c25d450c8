// The `changelog fix` command: rewrites the changelog as the base's entries followed by this branch's.
// That resolves the conflict that two branches get when both append an entry.

import { type Command, Option } from 'commander'
import { formatKeys, hasPlaceholderLink, pairEntries, type RawEntry } from '../changelog/edit/raw-entries.js'
import { type ResolvedChangelog, type ResolveOptions, resolveChangelog } from '../changelog/edit/resolve.js'
import { refuse } from '../findings/finding.js'
import { count, say, shortenSha } from '../findings/text.js'
import { findLocations } from '../project/locations.js'
import type { Settings } from '../project/settings.js'
import { createSource, decodeUtf8 } from '../project/source.js'
import { type ChangelogBase, findChangelogBase, findLocalCopy } from './changelog-base.js'
import { readBaseAt, VersionReader } from './changelog-versions.js'
import { type CommandContext, formatExamples } from './command.js'
import { writeFiles } from './files-on-disk.js'
import { changelogFileFlag, inputFlag, prLinkFlag } from './flags.js'
import { contains, findCurrentBranch, findPausedOperation, listStages } from './git-state.js'
import { print } from './print.js'
import type { BranchTip, FileFlags, Workspace } from './workspace.js'

interface FixFlags extends FileFlags, ResolveOptions {
  baseRef?: string
}

export function addChangelogFixCommand(changelog: Command, context: CommandContext): void {
  changelog
    .command('fix')
    .description("rewrite it as the base's entries and then this branch's; resolves and stages a conflict")
    .addOption(prLinkFlag("put this link in place of the new entries' placeholders"))
    .option('--restore', 'put back old entries that were edited or removed, and keep the edited ones as new')
    .addOption(
      new Option(
        '--duplicate <choice>',
        'what to do with your entry if the base has gained one with the same words',
      ).choices(['keep', 'drop']),
    )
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

/** Lists the new entries that the file holds now, and each repair that was made. */
function describeContent(resolved: ResolvedChangelog, { commit, branch }: ChangelogBase): string {
  const { added, copied, landed, recovered, linkFixes, restored } = resolved
  const shortSha = shortenSha(commit.sha)
  const baseName = branch ? say`${branch.name} at ${shortSha}` : say`${shortSha}`
  const newEntries = added.length > 0 ? `then ${count(added.length, 'new entry', 'new entries')}:` : 'and no new entry.'
  const lines = [
    `It has the entries of ${baseName}, ${newEntries}`,
    ...added.map((entry) => `  - ${formatKeys(entry)}`),
  ]
  if (linkFixes > 0) lines.push(`Kept the corrected link of ${count(linkFixes, 'old entry', 'old entries')}.`)
  if (restored > 0) lines.push(`Put back ${count(restored, 'old entry', 'old entries')}.`)
  for (const entry of recovered) lines.push(`This branch's entry for ${formatKeys(entry)} was missing, and is back.`)
  for (const entry of landed) {
    lines.push(`The base has gained this branch's entry for ${formatKeys(entry)}, so it appears once.`)
  }
  for (const entry of copied) {
    lines.push(`The base branch has the entry for ${formatKeys(entry)} too, so it is left as it is.`)
  }
  return lines.join('\n')
}

/** A local `main` that is ahead of the remote's may hold the user's entries, or others' that were pulled into it. */
async function refuseLinkingLocalEntries(
  workspace: Workspace,
  added: RawEntry[],
  branch: BranchTip,
  settings: Settings,
): Promise<void> {
  const { git } = workspace
  const local = await findLocalCopy(workspace, branch)
  if (!local || local.name === (await findCurrentBranch(git)) || (await contains(git, branch.tip, local.tip))) return
  const [remote, { entries }] = await Promise.all([
    readBaseAt(workspace, branch.tip, settings),
    readBaseAt(workspace, local.tip, settings),
  ])
  const unlinked = pairEntries(remote.entries, entries).added.filter(hasPlaceholderLink)
  const [entry] = pairEntries(added, unlinked).kept.keys()
  if (!entry) return
  const message = `The entry for ${formatKeys(entry)} ${say`is also on your local ${local.name}, so it may be another pull request's.`}`
  const fix = say`Add ${`--base-ref ${branch.name}`} if it is yours, or else ${`--base-ref ${local.name}`}.`
  refuse('unknown-ref', {}, message, fix)
}

async function fixChangelog(workspace: Workspace, flags: FixFlags): Promise<void> {
  const { files, git } = workspace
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
  const textOnDisk = decodeUtf8(file, bytesOnDisk)
  const workingFile = createSource(file, textOnDisk)

  const chosenBase = await findChangelogBase(workspace, head, operation, flags.baseRef)
  const { commit: baseCommit, branch } = chosenBase
  const base = await readBaseAt(workspace, baseCommit, settings)
  // The base branch's newest changelog is only used to recognize entries that were cherry-picked from it.
  // So go on without it if it cannot be read.
  const baseTip = branch && (await readBaseAt(workspace, branch.tip, settings).catch(() => undefined))
  const conflict = await new VersionReader(workspace, settings, baseCommit, head).readConflict(operation, workingFile)
  // Since version 2.34, most of git's commands keep the files that they wrote under this name.
  const autoMerged = conflict && (await git.run('cat-file', 'blob', `AUTO_MERGE:${file}`))
  const gitsResult = autoMerged ? createSource(file, autoMerged) : undefined
  // The committed file may be the broken one that the user has since repaired by hand.
  const committed = conflict ? undefined : await readBaseAt(workspace, head, settings).catch(() => undefined)
  const resolved = resolveChangelog({ base, baseTip, committed, workingFile, conflict, gitsResult }, flags)
  if (flags.prLink && !flags.baseRef && branch)
    await refuseLinkingLocalEntries(workspace, resolved.added, branch, settings)

  const isRewritten = resolved.rawText !== textOnDisk
  if (isRewritten) writeFiles(workspace, new Map([[file, resolved.rawText]]))
  // Staging the file is what tells git that its conflict is resolved.
  const shouldStage = operation !== undefined || (await listStages(git, file, 'unmerged')).length > 0
  if (shouldStage) await stageFile(workspace, file)
  print(`${describeAction(file, { isStaged: shouldStage, isRewritten })} ${describeContent(resolved, chosenBase)}`)

  if (operation) {
    const nextCommand = operation.kind === 'squash' ? 'git commit' : `git ${operation.kind} --continue`
    print(say`When no other file has a conflict, go on with ${nextCommand}.`)
  } else if (branch && baseTip && baseTip.rawText !== base.rawText) {
    print(
      say`The changelog of ${branch.name} has changed since. Run ${`git merge ${branch.name}`}, and then this command again.`,
    )
  }
}
