// The client for GitHub's API. Every request names its purpose, so that a failure becomes a finding with a way out.

import type { getOctokit } from '@actions/github'
import { finding, Refusal, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { once, valueAt } from '../values.js'
import {
  isQuotaSpent,
  isRateLimit,
  isTooSlow,
  mayHaveTakenEffect,
  type RequestFailure,
  type RetryPolicy,
  withRetries,
} from './retry.js'

type Octokit = ReturnType<typeof getOctokit>
type Rest = Octokit['rest']

export type Permission = 'actions: read' | 'contents: read' | 'pull-requests: read' | 'pull-requests: write'

/** What a request was for, in words that follow "Could not", and the permission that it needs. */
export interface Purpose {
  to: string
  needs: Permission
  /** Whether the step cannot go on without the answer. */
  isVital?: boolean
}

function suggestFix(failure: RequestFailure, needs: Permission): string {
  const status = failure.response?.status
  if (isRateLimit(failure)) return 'This is a rate limit: run the job again later.'
  if (status === 401) return say`The ${'token'} is wrong or has expired. Pass one with ${needs}.`
  if (/is locked/i.test(failure.message)) return 'Unlock the conversation.'
  if (mayHaveTakenEffect(failure) || status === 422) return say`Run the job again. It needs the permission ${needs}.`
  return say`Give the job the permission ${needs}.`
}

/** A failed request, as a finding that says what we tried, what GitHub answered and what to do. */
export class ApiRefusal extends Refusal {
  readonly status?: number
  /** Whether the request may have taken effect all the same, as after a timeout. */
  readonly mayHaveTakenEffect: boolean
  readonly isRateLimited: boolean
  readonly isQuotaSpent: boolean
  readonly isTooSlow: boolean

  constructor(failure: RequestFailure, { to, needs }: Purpose, token: string) {
    const status = failure.response?.status
    const answer = failure.message
      .replaceAll(token, '***')
      .replace(/ - https:.*/s, '')
      .replace(/\s+/g, ' ')
    const cause = failure.response
      ? `GitHub answered ${status}, ${say`${answer}`}`
      : say`no whole answer came from GitHub, ${answer}`
    super([finding('unreadable', {}, `Could not ${to}: ${cause}.`, suggestFix(failure, needs))])
    this.status = status
    this.mayHaveTakenEffect = mayHaveTakenEffect(failure)
    this.isRateLimited = isRateLimit(failure)
    this.isQuotaSpent = isQuotaSpent(failure)
    this.isTooSlow = isTooSlow(failure)
  }
}

/** GitHub limits how many requests may be open at once. */
const MAX_OPEN_REQUESTS = 8
/** Newer versions of the API lack `merge_commit_sha`, and one of them will become the default. */
const API_VERSION = '2022-11-28'

const isNotFound = ({ status }: ApiRefusal): boolean => status === 404 || status === 422

/** GraphQL reports errors with the status 200. Thrown like any other failure, a rate limit among them is waited for. */
function throwGraphqlErrors(response: NonNullable<RequestFailure['response']> & { data?: unknown }): void {
  const message = valueAt(response.data, 'errors', 0, 'message')
  if (message !== undefined) throw Object.assign(new Error(String(message)), { response })
}

/** What all requests of one step share: the token, the limit on open requests, and GitHub's rate limit. */
export class Connection {
  /** Set once a rate limit has outlasted our waiting. No request is sent after that. */
  rateLimitFailure?: ApiRefusal
  /** While GitHub asks us to wait: the time at which requests may be sent again. */
  resumeAt = 0
  readonly rateLimitStopper = new AbortController()
  private openRequests = 0
  private readonly waitingForSlot: (() => void)[] = []

  constructor(
    readonly token: string,
    readonly repo: { owner: string; repo: string },
    readonly graphqlUrl?: string,
  ) {}

  /** Runs `request` once fewer than the most allowed requests are open. */
  async withSlot<T>(request: () => Promise<T>): Promise<T> {
    if (this.openRequests < MAX_OPEN_REQUESTS) this.openRequests++
    else await new Promise<void>((resolve) => this.waitingForSlot.push(resolve))
    try {
      return await request()
    } finally {
      const next = this.waitingForSlot.shift()
      if (next) next()
      else this.openRequests--
    }
  }
}

/**
 * The requests of one phase of a step, such as planning, looking for earlier runs, or posting comments.
 * When a vital request fails, the phase's other requests are cancelled, and the other phases go on.
 */
export class Api {
  private vitalFailure?: ApiRefusal
  private readonly stopper = new AbortController()
  private sentRequests = 0

  /** `maxRequests` is the phase's budget, retries included. The whole repository has only 1,000 an hour. */
  constructor(
    readonly connection: Connection,
    private readonly maxRequests = Infinity,
  ) {}

  private get repo(): Connection['repo'] {
    return this.connection.repo
  }

  /** The failure that ended this phase, if one has. Every later request fails with it, unsent. */
  get stopped(): ApiRefusal | undefined {
    return this.connection.rateLimitFailure ?? this.vitalFailure
  }

  /** Loaded on first use: a step with a local clone and no comments needs none of it. */
  private readonly octokit = once(async (): Promise<Octokit> => {
    const { getOctokit } = await import('@actions/github')
    const { connection } = this
    // Octokit's own warnings would put a server's words in the log.
    const silent = (): void => {}
    const octokit = getOctokit(connection.token, { log: { debug: silent, info: silent, warn: silent, error: silent } })
    const stopSignal = AbortSignal.any([this.stopper.signal, connection.rateLimitStopper.signal])
    octokit.hook.wrap('request', (request, options) => {
      // A POST may have taken effect although it failed. A GraphQL query is one too, and brings its own policy.
      const policy: RetryPolicy = options.request?.retryPolicy ?? (options.method === 'POST' ? 'never' : 'always')
      return withRetries(policy, stopSignal, connection, async (signal) => {
        if (++this.sentRequests > this.maxRequests) {
          refuse('unreadable', {}, say`The limit of ${this.maxRequests} requests was reached before all was read.`, '')
        }
        // Edited in place, because Octokit's inner hooks are bound to this very object.
        options.request = { ...options.request, signal }
        options.headers['x-github-api-version'] = API_VERSION
        const response = await request(options)
        // Octokit turns a reply that breaks off into an empty one, which would look like "nothing there".
        if (response.status !== 204 && typeof response.data !== 'object') throw new Error('the reply broke off')
        if ('query' in options) throwGraphqlErrors(response)
        return response
      })
    })
    return octokit
  })

  /** Ends this phase, or after a rate limit all phases. Returns the first cause, so that users see only that one. */
  private stop(cause: ApiRefusal): ApiRefusal {
    if (cause.isRateLimited) {
      this.connection.rateLimitFailure ??= cause
      this.connection.rateLimitStopper.abort()
    } else {
      this.vitalFailure ??= cause
      this.stopper.abort()
    }
    return this.stopped ?? cause
  }

  /** `isExpected` tells the failures that the caller handles, and that therefore end no phase. */
  private send<T>(
    purpose: Purpose,
    request: (octokit: Octokit) => Promise<T>,
    isExpected?: (refusal: ApiRefusal) => boolean,
  ): Promise<T> {
    return this.connection.withSlot(async () => {
      try {
        return await request(await this.octokit())
      } catch (thrown) {
        if (thrown instanceof Refusal) throw thrown
        const refusal = this.stopped ?? new ApiRefusal(thrown as RequestFailure, purpose, this.connection.token)
        const endsPhase = (refusal.isRateLimited || purpose.isVital) && !isExpected?.(refusal)
        throw endsPhase ? this.stop(refusal) : refusal
      }
    })
  }

  /** Sends one REST request, and returns the reply's body. */
  async call<T>(purpose: Purpose, request: (rest: Rest, repo: Api['repo']) => Promise<{ data: T }>): Promise<T> {
    return (await this.send(purpose, ({ rest }) => request(rest, this.repo))).data
  }

  /** Like `call`, but returns undefined if GitHub answers that there is no such thing. */
  find<T>(purpose: Purpose, request: (rest: Rest, repo: Api['repo']) => Promise<{ data: T }>): Promise<T | undefined> {
    return this.send(purpose, async ({ rest }) => (await request(rest, this.repo)).data, isNotFound).catch(
      (thrown: ApiRefusal) => {
        if (thrown !== this.stopped && isNotFound(thrown)) return undefined
        throw thrown
      },
    )
  }

  /** All comments of a pull request, over as many pages as there are. */
  comments(purpose: Purpose, issue: number) {
    return this.send(purpose, ({ paginate, rest }) =>
      paginate(rest.issues.listComments, { ...this.repo, issue_number: issue, per_page: 100 }),
    )
  }

  /** Sends a GraphQL query, which may use the variables `$owner` and `$repo`. */
  query<T>(purpose: Purpose, query: string, retryPolicy: RetryPolicy = 'always'): Promise<T> {
    const sendQuery = ({ graphql }: Octokit): Promise<T> => {
      const { graphqlUrl } = this.connection
      const ask = graphqlUrl ? graphql.defaults({ url: graphqlUrl }) : graphql
      return ask<T>(query, { ...(query.includes('$owner') && this.repo), request: { retryPolicy } })
    }
    // When GraphQL's points are spent, REST still answers.
    return this.send(purpose, sendQuery, (refusal) => refusal.isQuotaSpent)
  }
}
