import { isFork } from '../event/event.js'
import { asWarnings, type Finding, finding } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { type OurComment, Thread } from '../github/thread.js'
import { memoizeWeakly } from '../values.js'
import type { Context } from './context.js'

const threadOf = memoizeWeakly(({ api, pull }: Context) => api && pull && new Thread(api, pull.number))

/** Posts a comment, and gives the warnings if it could not. */
export async function post(context: Context, comment: OurComment): Promise<Finding[]> {
  const { pull, event } = context
  const thread = threadOf(context)
  if (!thread) {
    const fix = say`Pass a ${'token'} with ${'pull-requests: write'}, or set ${'comments: none'}.`
    return [finding('api-warning', {}, `Could not post the ${comment.name} comment: there is no token.`, fix)]
  }
  const isReadOnly = pull && isFork(pull) && event.name === 'pull_request'
  const note = isReadOnly ? say`A fork's token may write only on ${'pull_request_target'}.` : ''
  return thread.upsert(comment).then(
    () => [],
    (thrown) => asWarnings(thrown, note),
  )
}
