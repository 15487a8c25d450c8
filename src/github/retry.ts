// When to ask GitHub again. Octokit's plugins do not fit: they repeat a POST that may have been stored,
// and pass over a 429 whose message they do not know.

import { setTimeout as sleep } from 'node:timers/promises'
import { Refusal } from '../findings/finding.js'

/** An error of Octokit's. One without a response is a dropped connection or a timeout. */
export interface Failure {
  message: string
  name: string
  response?: { status: number; headers: Record<string, string | number | undefined> }
}

const ATTEMPTS = 4
const TIMEOUT_MS = 10_000
const FIRST_PAUSE_MS = 250
const MOST_WAIT_MS = 60_000

export function isRateLimit({ response, message }: Failure): boolean {
  if (response?.status !== 403) return response?.status === 429
  return (
    'retry-after' in response.headers ||
    response.headers['x-ratelimit-remaining'] === '0' ||
    /rate limit/i.test(message)
  )
}

/** Whether a write may have taken effect in spite of the error. */
export const isInDoubt = ({ response }: Failure): boolean => !response || response.status >= 500

function rateLimitWait({ response }: Failure): number {
  const {
    'retry-after': after,
    'x-ratelimit-remaining': remaining,
    'x-ratelimit-reset': reset,
  } = response?.headers ?? {}
  const seconds = after ?? (remaining === '0' && reset ? Number(reset) - Date.now() / 1000 : undefined)
  // GitHub asks for a minute where it names no time.
  return Number.isFinite(Number(seconds)) ? Math.max(0, Number(seconds) * 1000) : MOST_WAIT_MS
}

/** Shared by all requests, so that when one meets a rate limit, the others wait too. */
export interface RateLimitPause {
  resumeAt: number
}

/** Tries a bounded number of times, and waits a minute at most. */
export async function withRetries<T>(
  isRepeatable: boolean,
  stop: AbortSignal,
  rateLimit: RateLimitPause,
  send: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  let waited = 0
  let timeouts = 0
  for (let attempt = 1; ; attempt++) {
    if (rateLimit.resumeAt > Date.now()) await sleep(rateLimit.resumeAt - Date.now(), undefined, { signal: stop })
    stop.throwIfAborted()
    const signal = AbortSignal.timeout(TIMEOUT_MS)
    try {
      return await send(AbortSignal.any([signal, stop]))
    } catch (thrown) {
      const failure = thrown as Failure
      if (signal.aborted) timeouts++
      const pause = isRepeatable && isInDoubt(failure) ? FIRST_PAUSE_MS * 2 ** (attempt - 1) : Infinity
      const wait = isRateLimit(failure) ? rateLimitWait(failure) : pause
      waited += wait
      if (thrown instanceof Refusal || stop.aborted || attempt === ATTEMPTS || timeouts === 2 || waited > MOST_WAIT_MS)
        throw thrown
      if (isRateLimit(failure)) rateLimit.resumeAt = Date.now() + wait
      else await sleep(wait, undefined, { signal: stop })
    }
  }
}
