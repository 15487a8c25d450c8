// Tells the reuse stage what it may reuse, and gives it a phase of its own in which to ask GitHub.

import type { ReuseRequest } from '../reuse/stage.js'
import { findBaseBranch, type ReuseMode } from '../reuse/target.js'
import type { TicketPayload } from '../sweep/ticket.js'
import type { Context } from './context.js'

/** Reuse only saves work, so it may not use up the requests that the repository's other runs need. */
const MAX_REUSE_REQUESTS = 60

/**
 * The name of the base that is hashed into each job's id. It is normally the base branch. With another `base-ref`, the
 * comparison may miss a part of the change, so the commit is added and jobs are reused only against that same commit.
 */
export function nameBaseForIds({ event, pull, inputs }: Context, baseSha: string): string {
  const branch = findBaseBranch(event)
  const usualRefs = pull ? [branch, `origin/${branch}`, pull.base.sha] : [event.payload.before]
  return inputs.baseRef === undefined || usualRefs.includes(inputs.baseRef) ? branch : `${branch} ${baseSha}`
}

/** Undefined if reuse is off. Of the modes that the input `reuse` names, only the `allowedModes` are used. */
export function createReuseRequest(
  context: Context,
  payload: TicketPayload,
  allowedModes: ReuseMode[],
): ReuseRequest | undefined {
  const { reuse } = payload.inputs
  if (!reuse) return undefined
  const { github, repository } = context.startPhase(MAX_REUSE_REQUESTS)
  const modes = reuse.modes.filter((mode) => allowedModes.includes(mode))
  const earlierRuns = {
    modes,
    event: context.event,
    thisRunId: Number(context.runId),
    now: Date.now(),
    github,
    repository,
  }
  return { baseBranch: reuse.baseBranch, earlierRuns }
}
