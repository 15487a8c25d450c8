// Our comments on one pull request: each kind at most once, however often and however concurrently we run.

import { setTimeout as sleep } from 'node:timers/promises'
import { once } from '../values.js'
import type { Api, ApiRefusal, Purpose } from './api.js'

export type CommentKind = 'contribution' | 'plan' | 'visualizer'

interface Comment {
  id: number
  body?: string
  user: { login: string; type: string } | null
}

/** The text that the comment should have, given those that it has now. Nothing leaves the thread as it is. */
export type Compose = (bodies: string[]) => Promise<string | undefined> | string | undefined

/** Posted comments are found by these for good: never change one. */
export const markerOf = (kind: CommentKind): string => `<!-- sweep-matrix:${kind} -->`

/** The contribution comment of the workflow that we replace. */
const OLD_CONTRIBUTION_MARKER = '<!-- recipe-reminder -->'
const MOST_ROUNDS = 5
/** Time for a racing run's write, or one that was answered with an error, to show. */
const SETTLE_MS = 500

const sameText = (a: string | undefined, b: string): boolean => a?.replaceAll('\r\n', '\n').trim() === b.trim()

export class Thread {
  constructor(
    private readonly api: Api,
    private readonly issue: number,
  ) {}

  private readonly viewer = once(() =>
    this.api.viewer({ to: 'find out who posts comments', needs: 'pull-requests: write' }),
  )

  private readonly list = (): Promise<Comment[]> =>
    this.api.comments({ to: 'list the comments', needs: 'pull-requests: write' }, this.issue)

  private readonly firstList = once(this.list)

  /** Oldest first. Anyone can copy a marker, so the author must be us too. */
  private async ours(kind: CommentKind, listing: Promise<Comment[]>): Promise<Comment[]> {
    const [login, comments] = await Promise.all([this.viewer(), listing])
    // GraphQL may name an app without the suffix that REST gives it.
    const isUs = ({ user }: Comment): boolean => user?.login === login || user?.login === `${login}[bot]`
    return comments
      .filter((comment) => isUs(comment) && comment.body?.startsWith(markerOf(kind)))
      .sort((a, b) => a.id - b.id)
  }

  private async hasOldContribution(): Promise<boolean> {
    return (await this.firstList()).some(
      ({ user, body }) => user?.type === 'Bot' && body?.startsWith(OLD_CONTRIBUTION_MARKER),
    )
  }

  async upsert(kind: CommentKind, compose: Compose): Promise<void> {
    const purpose: Purpose = { to: `post the ${kind} comment`, needs: 'pull-requests: write' }
    // A comment that another run has just deleted needs no more from us.
    const unlessGone = (thrown: ApiRefusal): undefined => {
      if (thrown.status !== 404) throw thrown
    }
    let hasCreated = false
    let doubt: ApiRefusal | undefined
    for (let round = 1; round <= MOST_ROUNDS; round++) {
      const ours = await this.ours(kind, round === 1 ? this.firstList() : this.list())
      const [oldest, ...copies] = ours
      // Never create twice: the first may be stored and not yet listed.
      if (!oldest && hasCreated) break
      if (!oldest && kind === 'contribution' && (await this.hasOldContribution())) return
      const text = await compose(ours.map(({ body = '' }) => body))
      const body = `${markerOf(kind)}\n${text}`
      if (!oldest) {
        if (text === undefined) return
        hasCreated = true
        await this.api
          .call(purpose, ({ issues }, repo) => issues.createComment({ ...repo, issue_number: this.issue, body }))
          .catch(async (thrown: ApiRefusal) => {
            if (!thrown.isInDoubt) throw thrown
            doubt = thrown
            await sleep(SETTLE_MS)
          })
        continue
      }
      const isStale = text !== undefined && !sameText(oldest.body, body)
      if (isStale)
        await this.api.call(purpose, ({ issues }, repo) =>
          issues.updateComment({ ...repo, comment_id: oldest.id, body }),
        )
      for (const { id } of copies) {
        await this.api
          .call(purpose, ({ issues }, repo) => issues.deleteComment({ ...repo, comment_id: id }))
          .catch(unlessGone)
      }
      // Visualizer runs add to one list, and GitHub has no compare-and-swap: see that our run is still there.
      if (!isStale || kind !== 'visualizer') return
      doubt = undefined
      await sleep(SETTLE_MS)
    }
    if (doubt) throw doubt
  }
}
