// Posts and updates our comments on one pull request. Each appears at most once, however often the action runs,
// and even when several runs post at the same time. A comment is recognized by a hidden marker on its first line.

import { setTimeout as sleep } from 'node:timers/promises'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { MAX_COMMENT_SIZE } from '../limits.js'
import { once } from '../values.js'
import type { Api, ApiRefusal, Purpose } from './api.js'
import { fetchOwnLogin } from './identity.js'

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
  /** Asked before each write: whether a newer run has a better text, so that this one must not be written. */
  isSuperseded?(isPosted: boolean): Promise<boolean>
  /** The marker of another bot's comment that says the same. If the pull request has that one, ours is not created. */
  equivalentMarker?: string
  /** Whether each run adds to what other runs wrote, so that an update must not be lost in a race. */
  isCumulative?: boolean
}

/** Every later release finds posted comments by this marker, so its form must never change. */
const buildCommentMarker = (name: string): string => `<!-- sweep-matrix:${name} -->`

/** Who posts with a workflow's own token. */
const WORKFLOW_BOT = 'github-actions[bot]'

const MAX_ROUNDS = 5
/** Time for a write to show in the list, be it a racing run's or one of ours that was answered with an error. */
const SETTLE_MS = 500

/** GitHub may change a comment's line ends, and the whitespace around it. */
function hasBody(comment: PostedComment, body: string): boolean {
  return comment.body?.replaceAll('\r\n', '\n').trim() === body.trim()
}

/** The comment's marker and text, given the copies that are posted now. Nothing if there is nothing to write. */
async function composeNewBody(comment: ManagedComment, posted: PostedComment[]): Promise<string | undefined> {
  const firstLine = `${buildCommentMarker(comment.name)}\n`
  const bodies = posted.map(({ body = '' }) => body)
  const text = await comment.text(bodies, MAX_COMMENT_SIZE - firstLine.length)
  if (text === undefined) return undefined
  const body = firstLine + text
  const [oldest] = posted
  if (oldest && hasBody(oldest, body)) return undefined
  return (await comment.isSuperseded?.(oldest !== undefined)) ? undefined : body
}

/**
 * For a token of which we know only that it is an app's. It is most likely the workflow's, unless another app has
 * posted the comment. That may have been us or not, so it is safe neither to edit that one nor to post a second.
 */
function presumeWorkflowBot(marked: PostedComment[]): string {
  const bots = marked.flatMap(({ user }) => (user?.type === 'Bot' ? [user.login] : []))
  if (bots.length === 0 || bots.includes(WORKFLOW_BOT)) return WORKFLOW_BOT
  const message = say`Could not find out whether the token is that of ${bots}, since GitHub's GraphQL API did not answer.`
  refuse('unreadable', {}, message, 'Run the job again later to update the comment.')
}

/** The comments of one pull request. */
export class CommentThread {
  /** The author of a comment that we have created. */
  private authorLogin?: string

  constructor(
    private readonly api: Api,
    private readonly pullNumber: number,
  ) {}

  private readonly fetchOurLogin = once(() => fetchOwnLogin(this.api))

  /** All our comments start from the same listing, which saves a request for each. */
  private readonly getFirstListing = once(() => this.listComments())

  /** Starts the reads that every `upsert` begins with, so that they can share a round trip with other requests. */
  prefetch(): void {
    // `upsert` reports a failure.
    void Promise.allSettled([this.fetchOurLogin(), this.getFirstListing()])
  }

  private listComments(): Promise<PostedComment[]> {
    return this.api.comments({ to: 'list the comments', needs: 'pull-requests: write' }, this.pullNumber)
  }

  /** The posted copies of one comment, oldest first. Anyone can copy a marker, so we must also be the author. */
  private async findCopies(name: string, listing: Promise<PostedComment[]>): Promise<PostedComment[]> {
    const [tokenLogin, comments] = await Promise.all([this.fetchOurLogin(), listing])
    const marked = comments.filter(({ body }) => body?.startsWith(buildCommentMarker(name)))
    const login = tokenLogin ?? this.authorLogin ?? presumeWorkflowBot(marked)
    // GraphQL may name an app without the `[bot]` suffix that REST gives it.
    const isByUs = ({ user }: PostedComment): boolean => user?.login === login || user?.login === `${login}[bot]`
    return marked.filter(isByUs).sort((a, b) => a.id - b.id)
  }

  private async hasBotComment(marker: string): Promise<boolean> {
    const comments = await this.getFirstListing()
    return comments.some(({ user, body }) => user?.type === 'Bot' && body?.startsWith(marker))
  }

  /** If the request fails but may still have been stored, as after a timeout, returns the error and does not throw. */
  private async create(purpose: Purpose, body: string): Promise<ApiRefusal | undefined> {
    try {
      const created = await this.api.call(purpose, ({ issues }, repo) =>
        issues.createComment({ ...repo, issue_number: this.pullNumber, body }),
      )
      this.authorLogin = created.user?.login
      return undefined
    } catch (thrown) {
      const refusal = thrown as ApiRefusal
      if (!refusal.mayHaveTakenEffect) throw refusal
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
        if (comment.equivalentMarker && (await this.hasBotComment(comment.equivalentMarker))) return
        const body = await composeNewBody(comment, copies)
        if (body === undefined) return
        hasCreated = true
        creationError = await this.create(purpose, body)
        continue
      }

      creationError = undefined
      const body = await composeNewBody(comment, copies)
      const needsUpdate = body !== undefined
      if (needsUpdate) await this.update(purpose, oldest, body)
      for (const duplicate of duplicates) await this.delete(purpose, duplicate)
      if (!needsUpdate || !comment.isCumulative) return
      // A racing run may overwrite this update, so wait, and check in the next round that our part is still there.
      await sleep(SETTLE_MS)
    }
    if (creationError) throw creationError
  }
}
