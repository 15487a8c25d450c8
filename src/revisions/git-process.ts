// Runs git in a local clone, read-only. A failure is not thrown, since the caller may get the same data from GitHub's
// API. Its reason is kept for the error message, in case that fails too.

import { execFile } from 'node:child_process'
import { say } from '../findings/text.js'

const GIT_ENVIRONMENT = {
  // Never write to a user's clone: do not refresh the index, and do not fetch what a partial clone lacks.
  GIT_OPTIONAL_LOCKS: '0',
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: '',
  // Read the commits as GitHub has them, whatever `git replace` was told.
  GIT_NO_REPLACE_OBJECTS: '1',
  // We recognize git's errors by their English text.
  LC_ALL: 'C',
}

const KNOWN_ERRORS = [
  {
    pattern: /dubious ownership|unsafe repository/,
    fix: say`Another user owns the clone: run as that user, or add it to git's ${'safe.directory'}.`,
  },
  {
    pattern: /promisor|lazy fetch/,
    fix: say`This is a partial clone, and nothing is fetched into it: run ${'git fetch --refetch --no-filter'}.`,
  },
]

/** Git in the clone at `cwd`. */
export class Git {
  /** Why git last failed, with the fix if we know one. It is ready to be shown to users. */
  lastFailure?: string

  constructor(readonly cwd: string) {}

  /** The options with which every git process must be started. */
  get processOptions(): { cwd: string; env: NodeJS.ProcessEnv } {
    return { cwd: this.cwd, env: { ...process.env, ...GIT_ENVIRONMENT } }
  }

  recordStartFailure(error: Error): void {
    this.lastFailure = say`git could not be started: ${error.message}. Install it, and put it on the ${'PATH'}.`
  }

  /** Keeps the reason for a failure, if this output of git holds one. */
  recordStderr(stderr: string): void {
    const lines = stderr.split('\n')
    const reason = lines.find((line) => line.startsWith('fatal: ')) ?? lines.find((line) => line.includes('lazy fetch'))
    if (!reason) return
    const message = say`git said ${reason}.`
    const known = KNOWN_ERRORS.find(({ pattern }) => pattern.test(stderr))
    this.lastFailure = known ? `${message} ${known.fix}` : message
  }

  /**
   * Returns what git prints, or undefined if it fails.
   * Pass only fixed words and commit ids. Git could take a ref that a user typed for an option.
   */
  run(...args: string[]): Promise<string | undefined> {
    return new Promise((resolve) => {
      execFile('git', args, { ...this.processOptions, maxBuffer: Infinity }, (error, stdout, stderr) => {
        if (error?.syscall) this.recordStartFailure(error)
        else if (error) this.recordStderr(stderr)
        resolve(error ? undefined : stdout)
      })
    })
  }
}
