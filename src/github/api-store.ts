import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { MAX_FILE_BYTES } from '../limits.js'
import { refuseSize } from '../revisions/revision.js'
import { type Commit, isSha, type Store, type TreeFile } from '../revisions/store.js'
import { memoize } from '../values.js'
import type { Api, Purpose } from './api.js'

const reading = (what: string): Purpose => ({ to: say`read ${what}`, needs: 'contents: read' })

const shas = (commits: { sha: string }[]): string[] => commits.map(({ sha }) => sha)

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

  return {
    async commit(asked): Promise<Commit | undefined> {
      // To GitHub, HEAD is the default branch. To a workflow it is what a checkout would give.
      const ref = asked === 'HEAD' || asked === '@' ? runSha : asked
      if (isSha(ref)) {
        const found = await api.find(reading(ref), ({ git }, repo) => git.getCommit({ ...repo, commit_sha: ref }))
        return found && { sha: found.sha, tree: found.tree.sha, parents: shas(found.parents), message: found.message }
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

    async blob({ id, path, size = 0 }) {
      if (size > MAX_FILE_BYTES) refuseSize(path)
      const { content } = await api.call(reading(path), ({ git }, repo) => git.getBlob({ ...repo, file_sha: id }))
      const bytes = Buffer.from(content, 'base64')
      return bytes.length > MAX_FILE_BYTES ? refuseSize(path) : bytes
    },

    async mergeBase(base, head) {
      const basehead = `${base.sha}...${head.sha}`
      const found = await api.find(reading(basehead), ({ repos }, repo) =>
        repos.compareCommitsWithBasehead({ ...repo, basehead, per_page: 1 }),
      )
      return found?.merge_base_commit.sha
    },
  }
}
