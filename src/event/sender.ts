// GitHub starts a workflow for a comment or a review by anyone who can read the repository, and an event's
// `author_association` says nothing of write access. So we look up what the sender may do.

import { say } from '../findings/text.js'
import type { Event } from './event.js'

const COMMENT_EVENTS = ['issue_comment', 'pull_request_review', 'pull_request_review_comment']

export interface SenderFacts {
  event: Event
  /** Missing if the API was not asked, or did not answer. */
  senderHasWriteAccess?: boolean
}

export const isCommentEvent = ({ name }: Event): boolean => COMMENT_EVENTS.includes(name)

/** Why the sender may not start jobs, as a clause for a message. Undefined if they may. */
export function explainMissingAccess({ event, senderHasWriteAccess }: SenderFacts): string | undefined {
  if (senderHasWriteAccess) return undefined
  const sender = event.payload.sender?.login ?? ''
  if (senderHasWriteAccess === undefined) return say`the access of ${sender} could not be checked`
  return say`${sender} lacks the write access that it takes to start jobs`
}
