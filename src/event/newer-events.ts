// Compares the pull request of an event with what the API says now, to tell whether a newer event has overtaken it.
// The API can lag behind the event, so the state from just before the event does not count as newer.

import { type Event, getChangedLabel, listLabelNames, type PullRequest } from './event.js'

/** Whether a later push has replaced the head of the event's `pull`. */
export function hasNewerHead({ payload }: Event, pull: PullRequest, current: PullRequest): boolean {
  // Only a push's event has `before`. For a label that is added right after a push, the times show the lag.
  const isLagging =
    current.head.sha === payload.before || Date.parse(current.updated_at ?? '') < Date.parse(pull.updated_at ?? '')
  return current.head.sha !== pull.head.sha && !isLagging
}

/** Whether the pull request has been given another base branch since the event. */
export function hasNewerBase({ payload }: Event, pull: PullRequest, current: PullRequest): boolean {
  return current.base.ref !== pull.base.ref && current.base.ref !== payload.changes?.base?.ref?.from
}

/** The normalized names of the labels that have been added since the event. */
export function listNewerLabels(event: Event, pull: PullRequest, current: PullRequest): string[] {
  const knownLabels = [...listLabelNames(pull), getChangedLabel(event)]
  return listLabelNames(current).filter((name) => !knownLabels.includes(name))
}
