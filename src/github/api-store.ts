import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { type Commit, isHead, isSha, type Store, type TreeFile } from '../revisions/store.js'
import { memoize, memoizeWeakly } from '../values.js'
import type { Api, Connection } from './api.js'
import { blobReader, reading } from './blobs.js'

const shas = (commits: { sha: string }[]): string[] => commits.map(({ sha }) => sha)

const fetchedObjects = memoizeWeakly((_: Connection) => new Map<string, unknown>())

/** A git object never changes, so one that any phase of the step has fetched serves the other phases too. */
async function fetchOnce<T>(api: Api, name: string, fetchObject: () => Promise<T>): Promise<T> {
  const objects = fetchedObjects(api.connection)
  if (!objects.has(name)) objects.set(name, await fetchObject())
  return objects.get(name) as T
}

/** Reads what the local clone lacks. Trees are compared by us, since GitHub's lists of changed files are cut short. */
export function apiStore(api: Api, runSha: string): Store {
  const tree = async (sha: string, recursive?: 'true') =>
    api.call(reading(`the tree ${sha}`), ({ git }, repo) => git.getTree({ ...repo, tree_sha: sha, recursive }))

  /** A listing that GitHub cuts short is asked for again, a folder at a time. */
  const filesIn = memoize(async (sha: string): Promise<TreeFile[]> => {
    const whole = await tree(sha, 'true')
    const listing = whole.truncated ? await tree(sha) : whole
    if (listing.truncated) {
      refuse(
        'unreadable',
        {},
        say`GitHub lists only part of the tree ${sha}.`,
        say`Check the repository out, with ${'fetch-depth: 0'}.`,
      )
    }
    const own = listing.tree
      .filter(({ type }) => type !== 'tree')
      .map(({ path, sha: id, mode, size }) => ({ path, id, mode, size }))
    const folders = whole.truncated ? listing.tree.filter(({ type }) => type === 'tree') : []
    const nested = folders.map(async (folder) =>
      (await filesIn(folder.sha)).map((file) => ({ ...file, path: `${folder.path}/${file.path}` })),
    )
    return [own, ...(await Promise.all(nested))].flat()
  })

  const store: Store = {
    async commit(asked): Promise<Commit | undefined> {
      // To GitHub, HEAD is the default branch. To a workflow it is what a checkout would give.
      const ref = isHead(asked) ? runSha : asked
      if (isSha(ref)) {
        const found = await api.find(reading(ref), ({ git }, repo) => git.getCommit({ ...repo, commit_sha: ref }))
        if (found) return { sha: found.sha, tree: found.tree.sha, parents: shas(found.parents), message: found.message }
        // A push that moves an annotated tag names the old tag, not its commit.
        const tag = await api.find(reading(ref), ({ git }, repo) => git.getTag({ ...repo, tag_sha: ref }))
        return tag && store.commit(tag.object.sha)
      }
      // A URL would take these for a step up.
      if (/^\.\.?$/.test(ref)) return undefined
      const name = ref.replace(/^(?:refs\/remotes\/)?origin\//, '')
      const found = await api.find(reading(ref), ({ repos }, repo) =>
        repos.getCommit({ ...repo, ref: name, per_page: 1 }),
      )
      return (
        found && {
          sha: found.sha,
          tree: found.commit.tree.sha,
          parents: shas(found.parents),
          message: found.commit.message,
        }
      )
    },

    files: (commit) => filesIn(commit.tree),

    blob: blobReader(api),

    async mergeBase(base, head) {
      const basehead = `${base.sha}...${head.sha}`
      const found = await api.find(reading(basehead), ({ repos }, repo) =>
        repos.compareCommitsWithBasehead({ ...repo, basehead, per_page: 1 }),
      )
      return found?.merge_base_commit.sha
    },
  }
  return {
    ...store,
    commit: (ref) => (isSha(ref) ? fetchOnce(api, `commit ${ref}`, () => store.commit(ref)) : store.commit(ref)),
    files: (commit) => fetchOnce(api, `tree ${commit.tree}`, () => store.files(commit)),
    blob: (file) => fetchOnce(api, `blob ${file.id}`, () => store.blob(file)),
  }
}
