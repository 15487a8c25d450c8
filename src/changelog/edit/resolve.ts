// The core of `changelog fix`. It takes the changelog as a merge, a rebase or an editor left it, and works out the
// file as it should be, from the text on disk and, during a conflict, the versions that git keeps in its index.

import { findingsOrRethrow } from '../../findings/finding.js'
import type { Source } from '../../yaml/syntax.js'
import { type BaseChangelog, type LayoutOptions, type RebuiltChangelog, rebuildChangelog } from './layout.js'
import { type ConflictSides, isConflictMarker, splitConflict } from './markers.js'
import { type MergedChangelog, mergeSides, traceEntries } from './merge.js'
import { pairEntries, readTypedChangelog, type TypedChangelog, type TypedEntry } from './typed-entries.js'

/** All that is known about the changelog in the user's clone. */
export interface ChangelogState {
  base: BaseChangelog
  /** The file in the working tree, which may hold conflict markers. */
  workingFile: Source
  /** The versions that git keeps in its index while the file has a conflict. */
  stages: { ancestor?: Source; ours?: Source; theirs?: Source }
  /** Which side of a conflict holds the base: `theirs` when main is merged in, `ours` in a rebase. */
  upstream: 'ours' | 'theirs'
}

export interface ResolvedChangelog extends RebuiltChangelog, Pick<MergedChangelog, 'landed'> {
  /** The branch's entries that a resolution by hand had dropped, and that are now back. */
  recovered: TypedEntry[]
}

/** The result of some work, or undefined if it refuses its input. Any other error is thrown on. */
function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work()
  } catch (thrown) {
    findingsOrRethrow(thrown)
    return undefined
  }
}

function mergeConflict({ ours, theirs }: ConflictSides, { stages, upstream }: ChangelogState): MergedChangelog {
  const ancestor = stages.ancestor && readTypedChangelog(stages.ancestor)
  return upstream === 'ours' ? mergeSides(ours, theirs, ancestor) : mergeSides(theirs, ours, ancestor)
}

/** The branch's entries that the merge of git's versions has, and the working file lacks even in an edited form. */
function findDroppedEntries(base: BaseChangelog, merged: TypedChangelog, workingFile: TypedChangelog): TypedEntry[] {
  const keepNewEntries = ({ entries }: TypedChangelog): TypedChangelog => ({
    entries: pairEntries(base.entries, entries).added,
    below: [],
  })
  const expected = unlessRefused(() => keepNewEntries(merged))
  if (!expected) return []
  const { kept } = traceEntries(expected, keepNewEntries(workingFile))
  return expected.entries.filter((entry) => !kept.has(entry))
}

/** Whether the user has typed a line since the conflict. Such a line is in none of git's versions. */
function hasHandWrittenLines({ workingFile, stages }: ChangelogState): boolean {
  const versions = [stages.ancestor, stages.ours, stages.theirs]
  const knownLines = new Set(versions.flatMap((version) => version?.text.split('\n') ?? []))
  return workingFile.text
    .split('\n')
    .some((line) => line.trim() !== '' && !knownLines.has(line) && !isConflictMarker(line))
}

/** The changelog as it should be: the base's text, followed by the branch's entries. Refuses if that is unclear. */
export function resolveChangelog(situation: ChangelogState, options: LayoutOptions): ResolvedChangelog {
  const { base, workingFile } = situation
  const { ours, theirs } = situation.stages
  const hasMarkers = workingFile.text.split('\n').some(isConflictMarker)

  const readWorkingFile = (): MergedChangelog =>
    hasMarkers
      ? mergeConflict(splitConflict(workingFile), situation)
      : { ...readTypedChangelog(workingFile), landed: [] }
  const rebuild = (head: MergedChangelog, recovered: TypedEntry[] = []): ResolvedChangelog => ({
    ...rebuildChangelog(base, { ...head, entries: [...head.entries, ...recovered] }, workingFile.file, options),
    landed: head.landed,
    recovered,
  })

  // Git knows of no conflict, so the working file is all that there is.
  if (!ours || !theirs) return rebuild(readWorkingFile())

  const mergeGitVersions = (): MergedChangelog =>
    mergeConflict({ ours: readTypedChangelog(ours), theirs: readTypedChangelog(theirs) }, situation)

  // The user took one side whole, which drops the other side's entries.
  if (workingFile.text === ours.text || workingFile.text === theirs.text) return rebuild(mergeGitVersions())

  try {
    const head = readWorkingFile()
    // With no markers left, the user has resolved the conflict by hand, and may have dropped entries in doing so.
    const merged = hasMarkers ? undefined : unlessRefused(mergeGitVersions)
    return rebuild(head, merged ? findDroppedEntries(base, merged, head) : [])
  } catch (thrown) {
    findingsOrRethrow(thrown)
    // Deleting the markers may have run two entries together. Git's versions can stand in for the working file,
    // unless that would lose lines that the user has typed.
    if (hasHandWrittenLines(situation)) throw thrown
    const fromGitVersions = unlessRefused(() => rebuild(mergeGitVersions()))
    if (!fromGitVersions) throw thrown
    return fromGitVersions
  }
}
