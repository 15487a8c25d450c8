// Our comments on one pull request: each at most once, however often and however concurrently we run.

import { setTimeout as sleep } from 'node:timers/promises'
import { MAX_COMMENT_SIZE } from '../limits.js'
import { once } from '../values.js'
import type { Api, ApiRefusal, Purpose } from './api.js'

interface Comment {
  id: number
  body?: string
  user: { login: string; type: string } | null
}

export interface OurComment {
  /** Its marker is made of this. */
  name: string
  /** The text that it should have, given those that it has now, shrunk to `limit` bytes. Nothing leaves the thread as it is. */
  text(bodies: string[], limit: number): Promise<string | undefined> | string | undefined
  /** The marker of another bot's comment that makes ours needless. */
  standIn?: string
  /** Whether each run adds to what the others wrote. */
  addsUp?: boolean
}

/** Posted comments are found by these for good: never change one. */
export const markerOf = (name: string): string => `<!-- sweep-matrix:${name} -->`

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
  private async ours(name: string, listing: Promise<Comment[]>): Promise<Comment[]> {
    const [login, comments] = await Promise.all([this.viewer(), listing])
    // GraphQL may name an app without the suffix that REST gives it.
    const isUs = ({ user }: Comment): boolean => user?.login === login || user?.login === `${login}[bot]`
    return comments
      .filter((comment) => isUs(comment) && comment.body?.startsWith(markerOf(name)))
      .sort((a, b) => a.id - b.id)
  }

  private async hasBotComment(marker: string): Promise<boolean> {
    return (await this.firstList()).some(({ user, body }) => user?.type === 'Bot' && body?.startsWith(marker))
  }

  async upsert({ name, text: compose, standIn, addsUp }: OurComment): Promise<void> {
    const purpose: Purpose = { to: `post the ${name} comment`, needs: 'pull-requests: write' }
    // A comment that another run has just deleted needs no more from us.
    const unlessGone = (thrown: ApiRefusal): undefined => {
      if (thrown.status !== 404) throw thrown
    }
    let hasCreated = false
    let doubt: ApiRefusal | undefined
    for (let round = 1; round <= MOST_ROUNDS; round++) {
      const ours = await this.ours(name, round === 1 ? this.firstList() : this.list())
      const [oldest, ...copies] = ours
      // Never create twice: the first may be stored and not yet listed.
      if (!oldest && hasCreated) break
      if (!oldest && standIn && (await this.hasBotComment(standIn))) return
      const text = await compose(
        ours.map(({ body = '' }) => body),
        MAX_COMMENT_SIZE - markerOf(name).length - 1,
      )
      const body = `${markerOf(name)}\n${text}`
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
      // GitHub has no compare-and-swap, so see that our part is still there.
      if (!isStale || !addsUp) return
      doubt = undefined
      await sleep(SETTLE_MS)
    }
    if (doubt) throw doubt
  }
}
