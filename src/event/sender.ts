// Anyone who can read the repository can start a workflow with a comment, an issue or a star, and an event's
// `author_association` says nothing of write access. So we look up what the sender may do.

import { say } from '../findings/text.js'
import type { Event } from './event.js'

/** `watch` is a star, and `gollum` an edit of the wiki. A fork's pull request has a check of its own. */
const READER_EVENTS = [
  'issue_comment',
  'pull_request_review',
  'pull_request_review_comment',
  'issues',
  'discussion',
  'discussion_comment',
  'fork',
  'watch',
  'gollum',
]

export interface SenderFacts {
  event: Event
  /** Missing if the API was not asked, or did not answer. */
  senderHasWriteAccess?: boolean
}

export const canReaderSend = ({ name }: Event): boolean => READER_EVENTS.includes(name)

/** Why the sender may not start jobs, as a clause for a message. Undefined if they may. */
export function explainMissingAccess({ event, senderHasWriteAccess }: SenderFacts): string | undefined {
  if (senderHasWriteAccess) return undefined
  const sender = event.payload.sender?.login ?? ''
  if (senderHasWriteAccess === undefined) return say`the access of ${sender} could not be checked`
  return say`${sender} lacks the write access that it takes to start jobs`
}
