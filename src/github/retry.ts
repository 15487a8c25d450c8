// Decides whether and when to repeat a failed request to GitHub. Octokit's plugins for this do not fit: they repeat
// a POST that may already have been stored, and they ignore a 429 whose message they do not recognize.

import { setTimeout as sleep } from 'node:timers/promises'
import { Refusal } from '../findings/finding.js'

/** An error that Octokit throws. Without a response, the connection was dropped or the request timed out. */
export interface RequestFailure {
  message: string
  name: string
  response?: { status: number; headers: Record<string, string | number | undefined> }
}

/** Shared by all requests, so that when one meets a rate limit, the others wait too. */
export interface RateLimitPause {
  /** The time, as `Date.now()` gives it, before which no request may be sent. */
  resumeAt: number
}

/**
 * After which failures, besides a rate limit, a request is sent again:
 * - `never`: it may have been stored, as a new comment may.
 * - `unless-too-slow`: after a timeout, the caller would rather ask for less.
 * - `always`: after any server error or lost reply.
 */
export type RetryPolicy = 'never' | 'unless-too-slow' | 'always'

const MAX_ATTEMPTS = 4
const MAX_TIMEOUTS = 2
const TIMEOUT_MS = 10_000
/** The wait after a server error, which doubles with each attempt. */
const FIRST_BACKOFF_MS = 250
/** For all the waits of one request together. */
const MAX_TOTAL_WAIT_MS = 60_000
/** GitHub asks for a minute when a rate limit names no time. */
const DEFAULT_RATE_LIMIT_WAIT_MS = 60_000

/** Whether the hour's allowance is used up. GraphQL and REST each have their own. */
export const isQuotaSpent = ({ response }: RequestFailure): boolean =>
  response?.headers['x-ratelimit-remaining'] === '0'

/**
 * GitHub reports a rate limit with 429, with a 403 that must be told apart from a missing permission, or with a
 * GraphQL error that has the status 200.
 */
export function isRateLimit(failure: RequestFailure): boolean {
  const { response, message } = failure
  if (response?.status === 429) return true
  if (response?.status !== 403 && response?.status !== 200) return false
  if ('retry-after' in response.headers || isQuotaSpent(failure)) return true
  // A GraphQL limit that is not the secondary one, which REST shares, and that names no time is not worth a wait.
  return (response.status === 200 ? /secondary rate limit/i : /rate limit/i).test(message)
}

/** GitHub gives up on a request after ten seconds, with 502 or 504. We may give up just before it does. */
export function isTooSlow({ name, response }: RequestFailure): boolean {
  return name === 'TimeoutError' || response?.status === 502 || response?.status === 504
}

/** Whether the request may have taken effect in spite of the error: no answer came, or the server failed. */
export const mayHaveTakenEffect = ({ response }: RequestFailure): boolean => !response || response.status >= 500

/** The seconds that a rate limit's headers ask us to wait. NaN if they do not say. */
function readRequestedSeconds(failure: RequestFailure): number {
  const headers = failure.response?.headers ?? {}
  if (headers['retry-after'] !== undefined) return Number(headers['retry-after'])
  const resetTime = headers['x-ratelimit-reset']
  if (isQuotaSpent(failure) && resetTime) return Number(resetTime) - Date.now() / 1000
  return Number.NaN
}

/** How many milliseconds a rate limit asks us to wait. Undefined if the failure is not a rate limit. */
export function findRateLimitWait(failure: RequestFailure): number | undefined {
  if (!isRateLimit(failure)) return undefined
  const seconds = readRequestedSeconds(failure)
  return Number.isFinite(seconds) ? Math.max(0, seconds * 1000) : DEFAULT_RATE_LIMIT_WAIT_MS
}

/** How long to wait before the next attempt. Returns nothing if the request must not be repeated. */
function chooseWaitMs(failure: RequestFailure, attempt: number, policy: RetryPolicy): number | undefined {
  // A request that was rate-limited had no effect, so even a POST can be sent again.
  if (isRateLimit(failure)) return findRateLimitWait(failure)
  if (policy === 'never' || (policy === 'unless-too-slow' && isTooSlow(failure))) return undefined
  return mayHaveTakenEffect(failure) ? FIRST_BACKOFF_MS * 2 ** (attempt - 1) : undefined
}

/**
 * Calls `send` until it succeeds, a few times at most, and otherwise throws its last error.
 * `stop` cancels the request and any wait.
 */
export async function withRetries<T>(
  policy: RetryPolicy,
  stop: AbortSignal,
  rateLimit: RateLimitPause,
  send: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  let totalWaitMs = 0
  let timeoutCount = 0
  for (let attempt = 1; ; attempt++) {
    const pauseMs = rateLimit.resumeAt - Date.now()
    if (pauseMs > 0) await sleep(pauseMs, undefined, { signal: stop })
    stop.throwIfAborted()
    const timeout = AbortSignal.timeout(TIMEOUT_MS)
    try {
      return await send(AbortSignal.any([timeout, stop]))
    } catch (thrown) {
      // These failures are our own doing, so another attempt would end the same way.
      if (thrown instanceof Refusal || stop.aborted) throw thrown
      // Octokit wraps a timeout in an error that looks like any lost connection.
      const failure: RequestFailure = timeout.aborted ? timeout.reason : thrown
      if (timeout.aborted) timeoutCount++
      if (attempt === MAX_ATTEMPTS || timeoutCount === MAX_TIMEOUTS) throw failure

      const waitMs = chooseWaitMs(failure, attempt, policy)
      if (waitMs === undefined || totalWaitMs + waitMs > MAX_TOTAL_WAIT_MS) throw failure
      totalWaitMs += waitMs
      if (isRateLimit(failure)) rateLimit.resumeAt = Date.now() + waitMs
      else await sleep(waitMs, undefined, { signal: stop })
    }
  }
}
