import type { BaseFile } from '../changelog/edit/layout.js'
import { type LayoutOptions, readBase } from '../changelog/edit/layout.js'
import { type Resolved, resolve } from '../changelog/edit/resolve.js'
import type { TypedEntry } from '../changelog/edit/typed-entries.js'
import { sayingOf } from '../changelog/entry-pairs.js'
import { refuse } from '../findings/finding.js'
import { count, say } from '../findings/text.js'
import { settingsAtBase } from '../plan/base-files.js'
import { locate } from '../project/locations.js'
import { sourceOf, textOf } from '../project/source.js'
import type { Commit } from '../revisions/store.js'
import { writeWhole } from './changelog-file.js'
import { type Stop, stagesOf, stopOf } from './git-state.js'
import { print } from './print.js'
import type { FileFlags, Workspace } from './workspace.js'

export interface FixFlags extends FileFlags, LayoutOptions {
  baseRef?: string
}

interface Base {
  commit: Commit
  /** The branch that it was found on, unless a merge or rebase names it. */
  branch?: [name: string, tip: Commit]
}

async function baseOf(workspace: Workspace, head: Commit, stop: Stop | undefined, baseRef?: string): Promise<Base> {
  if (baseRef || !stop) {
    const branch = await workspace.baseBranch(baseRef)
    return { commit: await workspace.baseOfWorkTree(branch[1], head), branch }
  }
  // A maintainer may merge the other way round: a pull request into the default branch.
  const [, tip] = (stop.command === 'merge' && (await workspace.findDefaultBranch())) || []
  return { commit: tip?.sha === head.sha ? head : stop.other }
}

const named = ({ part }: TypedEntry): string => say`${sayingOf(part).keys}`

function summary({ added, landed, recovered, linkFixes, restored }: Resolved, { sha }: Commit): string[] {
  const more = added.length > 0 ? `, then ${count(added.length, 'new entry', 'new entries')}:` : ', and no new entry.'
  return [
    say`It has the entries of ${sha.slice(0, 7)}` + more,
    ...added.map((entry) => `  - ${named(entry)}`),
    ...(linkFixes > 0 ? [`Kept the corrected link of ${count(linkFixes, 'old entry', 'old entries')}.`] : []),
    ...(restored > 0 ? [`Put back ${count(restored, 'old entry', 'old entries')}.`] : []),
    ...recovered.map((entry) => `This branch's entry for ${named(entry)} was missing, and is back.`),
    ...landed.map((entry) => `The base has gained this branch's entry for ${named(entry)}, so it stands once.`),
  ]
}

export async function fixChangelog(workspace: Workspace, flags: FixFlags): Promise<void> {
  const { files, git } = workspace
  const repository = workspace.repository()
  const [head, stop, settings] = await Promise.all([
    repository.commit('HEAD'),
    stopOf(workspace),
    workspace.settings(files, flags),
  ])
  const file = files.target(locate(files, settings).changelog)
  const found = await files.read(file)
  if (!found)
    refuse(
      'missing-file',
      { file, line: 1 },
      'There is no such file.',
      say`Restore it with ${'git checkout'}, or name it with ${'--changelog-file'}.`,
    )
  const { commit, branch } = await baseOf(workspace, head, stop, flags.baseRef)
  const baseAt = async (at: Commit): Promise<BaseFile> => {
    const revision = await repository.revision(at)
    return readBase(revision, locate(revision, await settingsAtBase(revision, settings)).changelog)
  }
  const [base, stages, shown] = [await baseAt(commit), await stagesOf(workspace, file, stop), textOf(file, found)]
  const upstream = stop?.command === 'merge' && commit.sha !== head.sha ? 'theirs' : 'ours'
  const resolved = resolve({ base, shown: sourceOf(file, shown), stages, upstream }, flags)

  if (resolved.bytes !== shown) writeWhole(workspace, file, resolved.bytes)
  const isStaged = stop !== undefined || Object.keys(stages).length > 0
  if (isStaged && (await git.run('add', '--', `:(literal)${file}`)) === undefined)
    refuse(
      'unreadable',
      { file, line: 1 },
      'The file is resolved, and git could not stage it.',
      `${git.trouble ?? ''} ${say`Run ${'git add'} on it.`}`.trim(),
    )
  const done = isStaged
    ? say`Resolved and staged ${file}.`
    : resolved.bytes === shown
      ? say`${file} needs no change.`
      : say`Rewrote ${file}.`
  const [first, ...rest] = summary(resolved, commit)
  print([`${done} ${first}`, ...rest].join('\n'))
  if (stop) return print(say`When no other file has a conflict, go on with ${`git ${stop.command} --continue`}.`)
  if (branch && (await baseAt(branch[1]).catch(() => base)).bytes !== base.bytes)
    print(say`The changelog of ${branch[0]} has moved on. Run ${`git merge ${branch[0]}`}, and then this again.`)
}
