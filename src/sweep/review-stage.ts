// The review stage of a sweep. Some parts of a review need files that the plan does not: the pull request as it was
// before the latest push, and the scripts that may call a shared one. If those cannot be read, the part is left out.

import type { NamedJob } from '../matrix/listing.js'
import { type Change, readChange } from '../plan/change.js'
import type { PlannedJobs, PlanRequest } from '../plan/select-jobs.js'
import type { LastPush } from '../review/last-push.js'
import { type Review, reviewChange, reviewGeneratedJobs } from '../review/review.js'
import type { ReadOptionally } from '../review/shared-scripts.js'
import type { Comparison } from '../revisions/revision.js'
import type { Refs } from './outcome.js'

/** A pull request's change before its latest push, and after it. */
export interface PushComparisons {
  previousSha: string
  previous: Comparison
  current: Comparison
}

/** What only the review reads. These requests are separate from the plan's, so that a failure does not stop the plan. */
export interface ReviewReads {
  /** Gives nothing if the earlier head cannot be read. */
  pushes?: Promise<PushComparisons | undefined>
  /** Opens the plan's two revisions again, for those separate requests. */
  reopenChange(refs: Refs): Promise<Comparison>
}

export interface ReviewRequest extends PlanRequest {
  refs: Refs
  reviewReads?: ReviewReads
}

/** Compares the change as it is now with the one before the push. */
type LastPushReviewer = (change: Change) => Promise<LastPush | undefined>

async function readPreviousPush({
  reviewReads,
  settings,
  select,
}: ReviewRequest): Promise<LastPushReviewer | undefined> {
  const pushes = await reviewReads?.pushes
  if (!pushes) return undefined
  const [previous, { reviewLastPush }] = await Promise.all([
    readChange(pushes.previous, settings, { isLenient: true }),
    import('../review/last-push.js'),
  ])
  const { previousSha, current } = pushes
  return (change) => reviewLastPush(previous, { ...change, comparison: current }, { previousSha, select })
}

/** Starts to read the previous push while the other stages run. Returns the function that finishes the review. */
export function startReview(request: ReviewRequest): (planned: PlannedJobs, jobs: NamedJob[]) => Promise<Review> {
  const { reviewReads, refs } = request
  const previousPush = readPreviousPush(request).catch(() => undefined)
  const readOptionally: ReadOptionally | undefined =
    reviewReads &&
    ((work) =>
      reviewReads
        .reopenChange(refs)
        .then(work)
        .catch(() => undefined))

  return async ({ change, plan }, jobs) => {
    if (!change) return reviewGeneratedJobs(jobs)
    const [review, lastPush] = await Promise.all([
      reviewChange(change, plan, jobs, readOptionally),
      previousPush.then((compareWith) => compareWith?.(change)).catch(() => undefined),
    ])
    return { ...review, lastPush }
  }
}
