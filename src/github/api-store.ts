// Reads commits, trees and files through GitHub's API, for whatever the local clone lacks.
// It lists whole trees for the caller to compare, because GitHub cuts its own lists of changed files short.

import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { type Commit, isHead, isSha, type Store, type TreeFile } from '../revisions/store.js'
import { memoize, memoizeWeakly } from '../values.js'
import type { Api, Connection } from './api.js'
import { createBlobReader, purposeOfReading } from './blobs.js'

/** `origin/` or `refs/remotes/origin/`, which a clone puts before a branch's name and GitHub does not. */
const REMOTE_PREFIX = /^(?:refs\/remotes\/)?origin\//

const getFetchedObjects = memoizeWeakly((_: Connection) => new Map<string, Promise<unknown>>())

/** A git object never changes, so one that any phase of the step has asked for serves the other phases too. */
function fetchOnce<T>(api: Api, name: string, fetchObject: () => Promise<T>): Promise<T> {
  const objects = getFetchedObjects(api.connection)
  const earlier = objects.get(name) as Promise<T> | undefined
  // The earlier request may fail for a reason of its own phase, such as a spent budget.
  const fetched = earlier ? earlier.catch(fetchObject) : fetchObject()
  objects.set(name, fetched)
  return fetched
}

const listShas = (commits: { sha: string }[]): string[] => commits.map(({ sha }) => sha)

async function findCommitBySha(api: Api, sha: string): Promise<Commit | undefined> {
  const purpose = purposeOfReading(sha)
  const found = await api.find(purpose, ({ git }, repo) => git.getCommit({ ...repo, commit_sha: sha }))
  if (found) return { sha: found.sha, tree: found.tree.sha, parents: listShas(found.parents), message: found.message }
  // The event of a push that moves an annotated tag has the id of the old tag object, and not of its commit.
  const tag = await api.find(purpose, ({ git }, repo) => git.getTag({ ...repo, tag_sha: sha }))
  return tag && findCommitBySha(api, tag.object.sha)
}

/** Finds the commit that a branch, a tag or a shortened id names. */
async function findCommitByName(api: Api, ref: string): Promise<Commit | undefined> {
  // In the request's URL, these would be read as steps in its path.
  if (ref === '.' || ref === '..') return undefined
  const found = await api.find(purposeOfReading(ref), ({ repos }, repo) =>
    repos.getCommit({ ...repo, ref: ref.replace(REMOTE_PREFIX, ''), per_page: 1 }),
  )
  if (!found) return undefined
  const { tree, message } = found.commit
  return { sha: found.sha, tree: tree.sha, parents: listShas(found.parents), message }
}

/** Returns a function that lists every file below a tree. Revisions share most folders, so it caches each listing. */
function createTreeLister(api: Api): (treeSha: string) => Promise<TreeFile[]> {
  const fetchTree = (sha: string, recursive?: 'true') =>
    api.call(purposeOfReading(`the tree ${sha}`), ({ git }, repo) => git.getTree({ ...repo, tree_sha: sha, recursive }))

  const listFiles = memoize(async (sha: string): Promise<TreeFile[]> => {
    const deepListing = await fetchTree(sha, 'true')
    // If GitHub cuts the recursive listing short, ask for the top level alone, and then for each folder in it.
    const listing = deepListing.truncated ? await fetchTree(sha) : deepListing
    if (listing.truncated) {
      refuse(
        'unreadable',
        {},
        say`GitHub lists only part of the tree ${sha}.`,
        say`Check the repository out, with ${'fetch-depth: 0'}.`,
      )
    }
    const files = listing.tree
      .filter(({ type }) => type !== 'tree')
      .map(({ path, sha: id, mode, size }) => ({ path, id, mode, size }))
    if (!deepListing.truncated) return files

    const folders = listing.tree.filter(({ type }) => type === 'tree')
    const filesByFolder = await Promise.all(folders.map(listFolder))
    return [...files, ...filesByFolder.flat()]
  })

  async function listFolder(folder: { path: string; sha: string }): Promise<TreeFile[]> {
    const files = await listFiles(folder.sha)
    return files.map((file) => ({ ...file, path: `${folder.path}/${file.path}` }))
  }

  return listFiles
}

async function findMergeBase(api: Api, base: Commit, head: Commit): Promise<string | undefined> {
  const range = `${base.sha}...${head.sha}`
  const comparison = await api.find(purposeOfReading(range), ({ repos }, repo) =>
    repos.compareCommitsWithBasehead({ ...repo, basehead: range, per_page: 1 }),
  )
  return comparison?.merge_base_commit.sha
}

/** `runSha` is the commit that the workflow runs on, which is what `actions/checkout` would give. */
export function createApiStore(api: Api, runSha: string): Store {
  const listFiles = createTreeLister(api)
  const readBlob = createBlobReader(api)
  return {
    findCommit(requestedRef) {
      // To GitHub, HEAD is the default branch. To a workflow, it is the run's own commit.
      const ref = isHead(requestedRef) ? runSha : requestedRef
      // A branch can move, so only what an id names is cached.
      return isSha(ref) ? fetchOnce(api, `commit ${ref}`, () => findCommitBySha(api, ref)) : findCommitByName(api, ref)
    },
    listFiles: (commit) => fetchOnce(api, `tree ${commit.tree}`, () => listFiles(commit.tree)),
    readBlob: (file) => fetchOnce(api, `blob ${file.id}`, () => readBlob(file)),
    findMergeBase: (base, head) =>
      fetchOnce(api, `merge base ${base.sha} ${head.sha}`, () => findMergeBase(api, base, head)),
  }
}
