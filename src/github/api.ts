import type { getOctokit } from '@actions/github'
import { finding, Refusal, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { once } from '../values.js'
import { type Brake, type Failure, isInDoubt, isRateLimit, withRetries } from './retry.js'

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

/** GraphQL tells of its limit in a reply that is otherwise a success. */
const isLimited = (failure: Failure): boolean => isRateLimit(failure) || /rate limit/i.test(failure.message)

function wayOut(failure: Failure, needs: Permission): string {
  const status = failure.response?.status
  if (isLimited(failure)) return 'This is a rate limit: run the job again later.'
  if (status === 401) return say`The ${'token'} is wrong or has expired. Pass one with ${needs}.`
  if (/is locked/i.test(failure.message)) return 'Unlock the conversation.'
  if (isInDoubt(failure) || status === 422) return say`Run the job again. It needs the permission ${needs}.`
  return say`Give the job the permission ${needs}.`
}

export class ApiRefusal extends Refusal {
  readonly status?: number
  readonly isInDoubt: boolean
  readonly isLimited: boolean

  constructor(failure: Failure, { to, needs }: Purpose, token: string) {
    const status = failure.response?.status
    const answer = failure.message
      .replaceAll(token, '***')
      .replace(/ - https:.*/s, '')
      .replace(/\s+/g, ' ')
    const cause = failure.response
      ? `GitHub answered ${status ?? 200}, ${say`${answer}`}`
      : say`no whole answer came from GitHub, ${answer}`
    super([finding('unreadable', {}, `Could not ${to}: ${cause}.`, wayOut(failure, needs))])
    this.status = status
    this.isInDoubt = isInDoubt(failure)
    this.isLimited = isLimited(failure)
  }
}

/** GitHub limits how many requests may be open at once. */
const MOST_AT_ONCE = 8
/** Later versions lack `merge_commit_sha`, and one of them will become the default. */
const API_VERSION = '2022-11-28'

const NOT_THERE: unknown[] = [404, 422]

export class Api {
  /** After a rate limit or a fatal error, every request fails with this one, unsent. */
  stopped?: ApiRefusal
  private stopper = new AbortController()
  private readonly brake: Brake = { signal: this.stopper.signal, resumeAt: 0 }
  private open = 0
  private budget?: { most: number; left: number }
  private readonly queued: (() => void)[] = []

  constructor(
    private readonly token: string,
    private readonly repo: { owner: string; repo: string },
    private readonly graphqlUrl?: string,
  ) {}

  /** Loaded on first use: a local clone with no comments needs none of it. */
  private readonly octokit = once(async (): Promise<Octokit> => {
    const { getOctokit } = await import('@actions/github')
    // Octokit's own warnings would put a server's words in the log.
    const silent = (): void => {}
    const octokit = getOctokit(this.token, { log: { debug: silent, info: silent, warn: silent, error: silent } })
    octokit.hook.wrap('request', (request, options) =>
      withRetries(options.method !== 'POST' || 'query' in options, this.brake, async (signal) => {
        if (this.budget && this.budget.left-- <= 0)
          refuse('unreadable', {}, say`The limit of ${this.budget.most} requests was reached before all was read.`, '')
        // The inner hooks are bound to this very object.
        options.request = { ...options.request, signal }
        options.headers['x-github-api-version'] = API_VERSION
        const response = await request(options)
        // Octokit turns a reply that breaks off into an empty one, which would read as "nothing there".
        if (response.status !== 204 && typeof response.data !== 'object') throw new Error('the reply broke off')
        return response
      }),
    )
    return octokit
  })

  /** Lets some work send only so many requests, retries included. */
  async within<T>(most: number, work: () => Promise<T>): Promise<T> {
    this.budget = { most, left: most }
    try {
      return await work()
    } finally {
      this.budget = undefined
    }
  }

  stop(cause: ApiRefusal): ApiRefusal {
    this.stopped ??= cause
    this.stopper.abort()
    return this.stopped
  }

  /** For a step that can do without what it failed to read. A rate limit stays in force. */
  resume(): void {
    if (this.stopped?.isLimited) return
    this.stopped = undefined
    this.stopper = new AbortController()
    this.brake.signal = this.stopper.signal
  }

  /** `answers` are the statuses that the caller expects, and that are no failure. */
  private async send<T>(
    purpose: Purpose,
    request: (octokit: Octokit) => Promise<T>,
    answers: unknown[] = [],
  ): Promise<T> {
    if (this.open < MOST_AT_ONCE) this.open++
    else await new Promise<void>((resolve) => this.queued.push(resolve))
    try {
      return await request(await this.octokit())
    } catch (thrown) {
      if (thrown instanceof Refusal) throw thrown
      const refusal = this.stopped ?? new ApiRefusal(thrown as Failure, purpose, this.token)
      throw refusal.isLimited || (purpose.isVital && !answers.includes(refusal.status)) ? this.stop(refusal) : refusal
    } finally {
      const next = this.queued.shift()
      if (next) next()
      else this.open--
    }
  }

  async call<T>(purpose: Purpose, request: (rest: Rest, repo: Api['repo']) => Promise<{ data: T }>): Promise<T> {
    return (await this.send(purpose, ({ rest }) => request(rest, this.repo))).data
  }

  /** Like `call`, where "there is no such thing" is an answer. */
  find<T>(purpose: Purpose, request: (rest: Rest, repo: Api['repo']) => Promise<{ data: T }>): Promise<T | undefined> {
    return this.send(purpose, async ({ rest }) => (await request(rest, this.repo)).data, NOT_THERE).catch(
      (thrown: ApiRefusal) => {
        if (thrown !== this.stopped && NOT_THERE.includes(thrown.status)) return undefined
        throw thrown
      },
    )
  }

  comments(purpose: Purpose, issue: number) {
    return this.send(purpose, ({ paginate, rest }) =>
      paginate(rest.issues.listComments, { ...this.repo, issue_number: issue, per_page: 100 }),
    )
  }

  /** The query may use the variables `$owner` and `$repo`. */
  query<T>(purpose: Purpose, query: string): Promise<T> {
    return this.send(purpose, ({ graphql }) => {
      const at = this.graphqlUrl ? graphql.defaults({ url: this.graphqlUrl }) : graphql
      return at<T>(query, query.includes('$owner') ? this.repo : {})
    })
  }

  /** Who the token is. `GET /user` refuses a workflow's token. */
  async viewer(purpose: Purpose): Promise<string> {
    return (await this.query<{ viewer: { login: string } }>(purpose, 'query { viewer { login } }')).viewer.login
  }
}
