// Which launch files the latest push to a pull request changed, and what it changed in them.
// `last-push.ts` explains why each file is looked at in four revisions.

import type { LaunchFile } from '../launch/launch-files.js'
import type { Change } from '../plan/change.js'
import { readTextLeniently } from '../project/source.js'
import type { Snapshot } from '../revisions/revision.js'
import { distinct, distinctBy } from '../values.js'
import { areAllLinesFromBase, omitBaseChanges } from './base-changes.js'
import { type ComparedFile, compareLaunchFile, type LaunchChange } from './launch-changes.js'
import { listChangedSharedPaths, toComparedFile } from './shared-scripts.js'

/** One launch file, as it was compared with its base before the push and as it is now. */
interface FileHistory {
  old: ComparedFile
  now: ComparedFile
}

/** A launch file in one revision. It has no path if the revision lacks it. */
interface Version {
  revision: Snapshot
  path?: string
}

const getBlobId = ({ revision, path }: Version): string | undefined => revision.fileAt(path ?? '')?.id
const areEqual = (a: Version, b: Version): boolean => getBlobId(a) === getBlobId(b)

async function readVersion({ revision, path }: Version): Promise<string> {
  return (path && (await readTextLeniently(revision, path))) ?? ''
}

/** Returns nothing if the push left the file alone. */
async function comparePushedFile(
  { old, now }: FileHistory,
  previous: Change,
  current: Change,
): Promise<LaunchChange | undefined> {
  const oldBase = { revision: previous.comparison.base, path: old.basePath }
  const oldHead = { revision: previous.comparison.head, path: old.path }
  const newBase = { revision: current.comparison.base, path: now.basePath }
  const newHead = { revision: current.comparison.head, path: now.path }
  const compare = (from: Version, to: Version): Promise<LaunchChange> =>
    compareLaunchFile({ ...now, basePath: from.path, path: to.path }, { base: from.revision, head: to.revision })

  // If the pull request had not edited the file, all that now differs from the base comes from this push.
  if (areEqual(oldBase, oldHead)) return areEqual(newBase, newHead) ? undefined : compare(newBase, newHead)
  if (areEqual(oldHead, newHead)) return undefined
  if (areEqual(oldBase, newBase)) return compare(oldHead, newHead)

  const [byBoth, byBase, headTexts, baseTexts] = await Promise.all([
    compare(oldHead, newHead),
    compare(oldBase, newBase),
    Promise.all([readVersion(oldHead), readVersion(newHead)]),
    Promise.all([readVersion(oldBase), readVersion(newBase)]),
  ])
  if (areAllLinesFromBase(headTexts, baseTexts)) return undefined
  return {
    ...byBoth,
    changes: byBoth.changes && omitBaseChanges(byBoth.changes, byBase.changes ?? []),
    reads: byBoth.reads?.filter(({ name }) => !byBase.reads?.some((read) => read.name === name)),
  }
}

/** The launch files that either push touched, as the keys use them now. */
function listKeyFiles(previous: Change, current: Change): FileHistory[] {
  const editedFiles = [...current.candidateLaunchFiles, ...previous.candidateLaunchFiles].filter(
    (file) => file.affectsKey,
  )
  const findEarlierVersion = (now: LaunchFile): ComparedFile | undefined =>
    previous.launchFiles
      .forRecipes(now.recipes)
      .find(({ candidatePaths }) => candidatePaths.some((path) => now.candidatePaths.includes(path)))
  return distinct(editedFiles.map(({ key }) => key))
    .flatMap(current.launchFiles.forKey)
    .map((now) => ({ now, old: findEarlierVersion(now) ?? { ...now, path: undefined, basePath: undefined } }))
}

function listSharedFiles(previous: Change, current: Change): FileHistory[] {
  return distinct([...listChangedSharedPaths(current), ...listChangedSharedPaths(previous)]).map((path) => ({
    old: toComparedFile(path, previous.comparison),
    now: toComparedFile(path, current.comparison),
  }))
}

/** Each changed file once. A recipe file can appear again, if another key uses variants that changed in another way. */
export async function listPushedFiles(previous: Change, current: Change): Promise<LaunchChange[]> {
  const keyFiles = listKeyFiles(previous, current)
  const keyPaths = new Set(keyFiles.map(({ now }) => now.path))
  const sharedFiles = listSharedFiles(previous, current).filter(({ now }) => !now.path || !keyPaths.has(now.path))
  const changes = await Promise.all(
    [...keyFiles, ...sharedFiles].map(async (file) => {
      const change = await comparePushedFile(file, previous, current)
      // Every field of a YAML file is compared, so with no difference only comments or other keys' variants changed.
      const isUnaffected = !file.now.isScript && change?.changes?.length === 0
      return isUnaffected ? undefined : change
    }),
  )
  return distinctBy(
    changes.filter((change) => change !== undefined),
    (change) => JSON.stringify(change),
  )
}
