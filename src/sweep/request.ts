// What the action or the command line asks of `sweep()`.

import type { GateDecision } from '../event/gate.js'
import type { QueueContext } from '../matrix/priority.js'
import type { Policy } from '../project/priority-policy.js'
import type { ReuseRequest } from '../reuse/stage.js'
import type { ReviewRequest } from './review-stage.js'

export interface SweepRequest extends ReviewRequest {
  /** Whether the event may start jobs. A held plan is still worked out, so that it can be shown. */
  gate: GateDecision
  /** The priority policy, if the repository has one, and what it scores jobs by. */
  policy?: Policy
  queue: QueueContext
  /** Give only this shard's jobs. Shards count from 1. */
  shard?: number
  /**
   * How much to check. `all` is the default. `errors` skips the review and every rule that only warns.
   * `none` also skips the other rules, for a later call whose plan the planning call has checked.
   */
  checks?: 'all' | 'errors' | 'none'
  /** The pull request's address, which a new changelog entry should link to. */
  pullUrl?: string
  /** Absent if jobs need no ids and nothing is reused. */
  reuse?: ReuseRequest
}
