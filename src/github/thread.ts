// Posts and updates our comments on one pull request. Each appears at most once, however often the action runs,
// and even when several runs post at the same time. A comment is recognized by a hidden marker on its first line.

import { setTimeout as sleep } from 'node:timers/promises'
import { MAX_COMMENT_SIZE } from '../limits.js'
import { once } from '../values.js'
import type { Api, ApiRefusal, Purpose } from './api.js'

interface PostedComment {
  id: number
  body?: string
  user: { login: string; type: string } | null
}

/** A comment that the action keeps up to date. */
export interface ManagedComment {
  /** Such as `plan`. It goes into the comment's marker. */
  name: string
  /**
   * Returns the text that the comment should have, in at most `limit` bytes, or nothing to leave it as it is.
   * `bodies` are the texts that it has now: none at first, and several if racing runs have each created a copy.
   */
  text(bodies: string[], limit: number): Promise<string | undefined> | string | undefined
  /** The marker of another bot's comment that says the same. If the pull request has that one, ours is not created. */
  standIn?: string
  /** Whether each run adds to what other runs wrote, so that an update must not be lost in a race. */
  addsUp?: boolean
}

/** Every later release finds posted comments by this marker, so its form must never change. */
export const buildCommentMarker = (name: string): string => `<!-- sweep-matrix:${name} -->`

const MAX_ROUNDS = 5
/** Time for a write to show in the list, be it a racing run's or one of ours that was answered with an error. */
const SETTLE_MS = 500

/** GitHub may change a comment's line ends, and the whitespace around it. */
function hasBody(comment: PostedComment, body: string): boolean {
  return comment.body?.replaceAll('\r\n', '\n').trim() === body.trim()
}

/** The comment's marker and text, given the copies that are posted now. Nothing if there is nothing to write. */
async function composeBody(comment: ManagedComment, posted: PostedComment[]): Promise<string | undefined> {
  const firstLine = `${buildCommentMarker(comment.name)}\n`
  const bodies = posted.map(({ body = '' }) => body)
  const text = await comment.text(bodies, MAX_COMMENT_SIZE - firstLine.length)
  return text === undefined ? undefined : firstLine + text
}

/** The comments of one pull request. */
export class CommentThread {
  constructor(
    private readonly api: Api,
    private readonly pullNumber: number,
  ) {}

  private readonly fetchOurLogin = once(() =>
    this.api.viewer({ to: 'find out who posts comments', needs: 'pull-requests: write' }),
  )

  /** All our comments start from the same listing, which saves a request for each. */
  private readonly getFirstListing = once(() => this.listComments())

  private listComments(): Promise<PostedComment[]> {
    return this.api.comments({ to: 'list the comments', needs: 'pull-requests: write' }, this.pullNumber)
  }

  /** The posted copies of one comment, oldest first. Anyone can copy a marker, so we must also be the author. */
  private async findCopies(name: string, listing: Promise<PostedComment[]>): Promise<PostedComment[]> {
    const [login, comments] = await Promise.all([this.fetchOurLogin(), listing])
    // GraphQL may name an app without the `[bot]` suffix that REST gives it.
    const isByUs = ({ user }: PostedComment): boolean => user?.login === login || user?.login === `${login}[bot]`
    return comments
      .filter((comment) => isByUs(comment) && comment.body?.startsWith(buildCommentMarker(name)))
      .sort((a, b) => a.id - b.id)
  }

  private async hasBotComment(marker: string): Promise<boolean> {
    const comments = await this.getFirstListing()
    return comments.some(({ user, body }) => user?.type === 'Bot' && body?.startsWith(marker))
  }

  /** If the request fails but may still have been stored, as after a timeout, returns the error and does not throw. */
  private async create(purpose: Purpose, body: string): Promise<ApiRefusal | undefined> {
    try {
      await this.api.call(purpose, ({ issues }, repo) =>
        issues.createComment({ ...repo, issue_number: this.pullNumber, body }),
      )
      return undefined
    } catch (thrown) {
      const refusal = thrown as ApiRefusal
      if (!refusal.isInDoubt) throw refusal
      await sleep(SETTLE_MS)
      return refusal
    }
  }

  private async update(purpose: Purpose, { id }: PostedComment, body: string): Promise<void> {
    await this.api.call(purpose, ({ issues }, repo) => issues.updateComment({ ...repo, comment_id: id, body }))
  }

  private async delete(purpose: Purpose, { id }: PostedComment): Promise<void> {
    try {
      await this.api.call(purpose, ({ issues }, repo) => issues.deleteComment({ ...repo, comment_id: id }))
    } catch (thrown) {
      // A 404 means that another run has just deleted it.
      if ((thrown as ApiRefusal).status !== 404) throw thrown
    }
  }

  /**
   * Creates the comment, or updates it if it exists. GitHub cannot do that atomically, so this works in rounds:
   * list the comments, write, and list again. If racing runs have each created a copy, all keep the oldest.
   */
  async upsert(comment: ManagedComment): Promise<void> {
    const purpose: Purpose = { to: `post the ${comment.name} comment`, needs: 'pull-requests: write' }
    let hasCreated = false
    // Reported only if the comment does not turn up after all.
    let creationError: ApiRefusal | undefined

    for (let round = 1; round <= MAX_ROUNDS; round++) {
      const copies = await this.findCopies(comment.name, round === 1 ? this.getFirstListing() : this.listComments())
      const [oldest, ...duplicates] = copies

      if (!oldest) {
        // Never create it twice: the first one may be stored and not yet listed.
        if (hasCreated) break
        if (comment.standIn && (await this.hasBotComment(comment.standIn))) return
        const body = await composeBody(comment, copies)
        if (body === undefined) return
        hasCreated = true
        creationError = await this.create(purpose, body)
        continue
      }

      creationError = undefined
      const body = await composeBody(comment, copies)
      const needsUpdate = body !== undefined && !hasBody(oldest, body)
      if (needsUpdate) await this.update(purpose, oldest, body)
      for (const duplicate of duplicates) await this.delete(purpose, duplicate)
      if (!needsUpdate || !comment.addsUp) return
      // A racing run may overwrite this update, so wait, and check in the next round that our part is still there.
      await sleep(SETTLE_MS)
    }
    if (creationError) throw creationError
  }
}
