// Reads what only the plan comment needs. Each kind has a phase of its own, so that a failure costs only its own lines.

import { resolveCommits } from '../event/commits.js'
import { isNullSha } from '../event/event.js'
import type { Repository } from '../revisions/repository.js'
import type { Comparison } from '../revisions/revision.js'
import type { Refs } from '../sweep/outcome.js'
import type { PushComparisons, ReviewReads } from '../sweep/review-stage.js'
import type { Context } from './context.js'

/** Without GraphQL each file takes a request, and the review must not use up what the repository's other runs need. */
const MAX_REQUESTS_PER_PHASE = 40

async function openComparison(repository: Repository, baseSha: string, headSha: string): Promise<Comparison> {
  const [base, head] = await Promise.all([repository.requireCommit(baseSha), repository.requireCommit(headSha)])
  return repository.compareCommits(base, head)
}

async function comparePushes(context: Context, previousSha: string): Promise<PushComparisons | undefined> {
  const { repository } = context.startPhase(MAX_REQUESTS_PER_PHASE)
  const [{ base, head }, previousHead] = await Promise.all([
    resolveCommits(context.event, context.inputs, repository, context.findTestMerge),
    repository.requireCommit(previousSha),
  ])
  if (!base) return undefined
  // GitHub does not keep the earlier test merge, so the earlier head is compared with the commit that it branched from.
  const openPrevious = async (): Promise<Comparison> => {
    const [branchPoint] = await Promise.all([
      repository.requireMergeBase(base, previousHead),
      repository.openRevision(previousHead),
    ])
    return repository.compareCommits(branchPoint, previousHead)
  }
  const [previous, current] = await Promise.all([openPrevious(), repository.compareCommits(base, head)])
  return { previousSha, previous, current }
}

/** Call this before the plan's own files are read, so that the requests for both go out together. */
export function startReviewReads(context: Context): ReviewReads {
  const { action, before } = context.event.payload
  const isPush = context.pull !== undefined && action === 'synchronize' && !context.inputs.generate
  return {
    // A force push can leave `before` unreadable.
    pushes: isPush && before && !isNullSha(before) ? comparePushes(context, before).catch(() => undefined) : undefined,
    reopenChange: ({ baseSha, headSha }: Refs) =>
      openComparison(context.startPhase(MAX_REQUESTS_PER_PHASE).repository, baseSha, headSha),
  }
}
