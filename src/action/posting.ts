// Posts one of our comments on the pull request. A failure to post is only a warning: the jobs can run without it.

import { isFork } from '../event/event.js'
import { asWarnings, type Finding, finding } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { CommentThread, type ManagedComment } from '../github/thread.js'
import { memoizeWeakly } from '../values.js'
import type { Context } from './context.js'

/** One thread for each step, so that its comments share one listing of those that exist. */
const openThread = memoizeWeakly((context: Context): CommentThread | undefined => {
  const { api } = context.startPhase()
  return api && context.pull && new CommentThread(api, context.pull.number)
})

/** Starts to look for our comments, so that posting them later takes one round trip less. */
export function prefetchComments(context: Context): void {
  openThread(context)?.prefetch()
}

/** Creates or updates the comment. Returns warnings if it could not. */
export async function postComment(context: Context, comment: ManagedComment): Promise<Finding[]> {
  const thread = openThread(context)
  if (!thread) {
    const fix = say`Pass a ${'token'} with ${'pull-requests: write'}, or set ${'comments: none'}.`
    return [finding('api-warning', {}, `Could not post the ${comment.name} comment: there is no token.`, fix)]
  }
  try {
    await thread.upsert(comment)
    return []
  } catch (thrown) {
    const { pull, event } = context
    const hasReadOnlyToken = pull && isFork(pull) && event.name === 'pull_request'
    return asWarnings(thrown, hasReadOnlyToken ? say`A fork's token may write only on ${'pull_request_target'}.` : '')
  }
}
