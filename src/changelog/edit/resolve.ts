// The core of `changelog fix`. It takes the changelog as a merge, a rebase or an editor left it, and works out the
// file as it should be. Git's versions show which branch added each entry. Where they do not, it refuses.

import { refuse, rethrowUnlessInvalidInput } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import type { Source } from '../../yaml/syntax.js'
import { pairByText } from '../entry-pairs.js'
import { applyHandEdits } from './hand-edits.js'
import { type BaseChangelog, type LayoutOptions, type RebuiltChangelog, rebuildChangelog } from './layout.js'
import { hasMarkers, splitConflict, withoutMarkers } from './markers.js'
import { mergeVersions, mergeWithoutAncestor, type Versions } from './merge.js'
import {
  formatKeys,
  hasPlaceholderLink,
  haveEqualContent,
  haveEqualLinks,
  keepRealLink,
  listComments,
  pairEdits,
  pairEntries,
  type RawChangelog,
  type RawEntry,
  readLink,
  readRawChangelog,
} from './raw-entries.js'

/** The versions that git is combining. Histories that share no commit have no ancestor. */
export type Conflict = Versions | Pick<Versions, 'current' | 'incoming'>

/** All that is known about the changelog in the user's clone. */
export interface ChangelogState {
  base: BaseChangelog
  /** The changelog at the tip of the base branch, if that is not the base. */
  baseTip?: RawChangelog
  /** The changelog at `HEAD`. */
  committed?: RawChangelog
  /** The file in the working tree, which may hold conflict markers. */
  workingFile: Source
  conflict?: Conflict
  /** The working file as git left it when it stopped, if git has kept a copy. */
  gitsResult?: Source
}

export interface ResolveOptions extends Pick<LayoutOptions, 'prLink' | 'restore'> {
  /** What to do with an entry of the branch if the base has gained one that differs at most in its link. */
  duplicate?: 'keep' | 'drop'
}

export interface ResolvedChangelog extends RebuiltChangelog {
  /** The branch's entries that the working file lacked, and that are now back. */
  recovered: RawEntry[]
  /** The branch's entries that the base has gained too, as when one pull request builds on another. */
  landed: RawEntry[]
}

const listVersions = (conflict: Conflict): RawChangelog[] =>
  'ancestor' in conflict
    ? [conflict.current, conflict.incoming, conflict.ancestor]
    : [conflict.current, conflict.incoming]

/** Every entry that the working file shows, on either side of its markers. */
function readEverySide(workingFile: Source): RawChangelog {
  if (!hasMarkers(workingFile.text)) return readRawChangelog(workingFile)
  const { ours, theirs } = splitConflict(workingFile)
  const { kept, added } = pairByText(ours.entries, theirs.entries)
  const ourLines = new Set(listComments(ours).map(({ line }) => line))
  const theirComments = listComments({ ...theirs, entries: [...kept.values()] }).filter(
    ({ line }) => !ourLines.has(line),
  )
  return { entries: [...ours.entries, ...added], below: [...ours.below, ...theirComments] }
}

/** The entries that git's result shows, both with its markers and once they are deleted. */
function listWrittenByGit(gitsResult: Source): RawEntry[] {
  return [gitsResult.text, withoutMarkers(gitsResult.text)].flatMap((text) => {
    try {
      return readEverySide({ ...gitsResult, text }).entries
    } catch (thrown) {
      // Git's merge of lines need not be valid YAML.
      rethrowUnlessInvalidInput(thrown)
      return []
    }
  })
}

/**
 * The working file's entries. Deleting markers can leave a file that cannot be read. That counts as an empty one,
 * unless the user may have changed something else too, which must not be lost.
 */
function readWorkingFile({ workingFile, gitsResult }: ChangelogState, versions: RawChangelog[]): RawChangelog {
  try {
    const onDisk = readEverySide(workingFile)
    const knownTexts = new Set(versions.flatMap(({ entries }) => entries.map(({ text }) => text)))
    for (const { text, part } of onDisk.entries) {
      if (!knownTexts.has(text)) part.read()
    }
    return onDisk
  } catch (thrown) {
    rethrowUnlessInvalidInput(thrown)
    if (!gitsResult || withoutMarkers(workingFile.text) !== withoutMarkers(gitsResult.text)) throw thrown
    return { entries: [], below: [] }
  }
}

/** Whether two entries with equal content, the branch's and the base's, are one entry. Refuses if their links do not tell. */
function isSameEntry(own: RawEntry, gained: RawEntry, { prLink, duplicate }: ResolveOptions): boolean {
  if (!hasPlaceholderLink(gained)) {
    // Two real links mean two pull requests. Each asks for a run, so both entries stay.
    if (!hasPlaceholderLink(own)) return haveEqualLinks(own, gained)
    if (readLink(gained) === prLink) return true
  }
  if (duplicate) return duplicate === 'drop'
  const message = `The base has gained an entry for ${formatKeys(own)} with the same words as one of this branch. ${say`Its link is ${readLink(gained)}.`}`
  const fix = say`If the branch's entry asks for a run of its own, add ${'--duplicate keep'}. If it is the one that has been merged, add ${'--duplicate drop'}.`
  refuse('conflict-marker', { file: own.part.file, line: own.part.line }, message, fix)
}

/** Takes out the entries that the incoming side brings and that the base has gained already. */
function dropLandedEntries(
  head: RawChangelog,
  base: RawChangelog,
  { current, forkPoint }: Versions,
  options: ResolveOptions,
): RawChangelog & Pick<ResolvedChangelog, 'landed'> {
  const { kept: oldEntries, added: ownEntries } = pairEntries(base.entries, head.entries)
  // An earlier step of a rebase has settled the entries that the current version has.
  const settled = pairEntries(base.entries, current.entries).added
  const brought = pairEntries(settled, ownEntries).added
  const gained = pairEntries(forkPoint.entries, base.entries).added

  const entries = new Map(head.entries.map((entry) => [entry, entry]))
  const landed: RawEntry[] = []
  for (const [gainedEntry, own] of pairEntries(gained, brought).kept) {
    const old = oldEntries.get(gainedEntry)
    if (!old || !isSameEntry(own, gainedEntry, options)) continue
    entries.delete(own)
    entries.set(old, keepRealLink(old, own))
    landed.push(own)
  }
  return { ...head, entries: [...entries.values()], landed }
}

/** After a cherry-pick or a paste, a branch holds entries of the base branch, and git has no record of it. */
function createCopyTest({ base, baseTip }: ChangelogState, options: ResolveOptions): (entry: RawEntry) => boolean {
  const gained = baseTip ? pairEntries(base.entries, baseTip.entries).added : []
  return (entry) => {
    const twins = gained.filter((other) => haveEqualContent(entry, other))
    if (twins.some((twin) => haveEqualLinks(entry, twin))) return true
    // The base branch may have filled in the link of a copy since. That matters only if we are to fill it in too.
    const getsLink = options.prLink !== undefined && hasPlaceholderLink(entry)
    return getsLink && twins.some((twin) => isSameEntry(entry, twin, options))
  }
}

/** For a file with none of the branch's entries. Checking out the base's file drops them, and so does meaning to. */
function requireNoCommittedEntry({ base, baseTip, committed, workingFile: { file } }: ChangelogState): void {
  if (!committed) return
  const { gone, added } = pairEntries(base.entries, committed.entries)
  const editedOldEntries = new Set(pairEdits(gone, added).values())
  const lost = pairEntries(baseTip?.entries ?? [], added).added.find((entry) => !editedOldEntries.has(entry))
  if (!lost) return
  const message = `The file lacks the entry for ${formatKeys(lost)} that this branch has committed.`
  const fix = say`Bring it back with ${`git checkout HEAD -- ${file}`} and run this again, or commit its removal.`
  refuse('conflict-marker', { file, line: 1 }, message, fix)
}

/** The changelog as it should be: the base's text, followed by the branch's entries. Refuses if that is unclear. */
export function resolveChangelog(state: ChangelogState, options: ResolveOptions): ResolvedChangelog {
  const { base, workingFile, conflict, gitsResult } = state
  const rebuild = (head: RawChangelog): RebuiltChangelog =>
    rebuildChangelog(base, head, workingFile.file, { ...options, isCopied: createCopyTest(state, options) })

  if (!conflict) {
    const head = hasMarkers(workingFile.text)
      ? mergeWithoutAncestor(base, Object.values(splitConflict(workingFile)), options.prLink)
      : readRawChangelog(workingFile)
    const rebuilt = rebuild(head)
    if (rebuilt.added.length === 0) requireNoCommittedEntry(state)
    return { ...rebuilt, recovered: [], landed: [] }
  }

  const versions = listVersions(conflict)
  const merged =
    'ancestor' in conflict
      ? mergeVersions(base, conflict, options.restore)
      : mergeWithoutAncestor(base, versions, options.prLink)
  const onDisk = readWorkingFile(state, versions)
  const writtenByGit = gitsResult ? listWrittenByGit(gitsResult) : []
  const { recovered, ...edited } = applyHandEdits(merged, onDisk, versions, base, writtenByGit)
  const { landed, ...head } =
    'ancestor' in conflict ? dropLandedEntries(edited, base, conflict, options) : { ...edited, landed: [] }
  return { ...rebuild(head), recovered: recovered.filter((entry) => !landed.includes(entry)), landed }
}
