import { type ChildProcess, execFile, spawn } from 'node:child_process'
import type { Socket } from 'node:net'
import { say } from '../findings/text.js'
import { MAX_FILE_BYTES } from '../limits.js'

export interface GitObject {
  id: string
  /** Absent if the object is past the size limit. */
  bytes?: Buffer
}

// Never write to a user's clone: no index refresh, and no fetch of what a partial clone lacks.
const READ_ONLY = {
  GIT_OPTIONAL_LOCKS: '0',
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: '',
  GIT_NO_REPLACE_OBJECTS: '1',
  // Its reasons are told by their English words.
  LC_ALL: 'C',
}

const WAYS_OUT: [RegExp, string][] = [
  [
    /dubious ownership|unsafe repository/,
    say`Another user owns the clone: run as that user, or add it to git's ${'safe.directory'}.`,
  ],
  [
    /promisor|lazy fetch/,
    say`This is a partial clone, and nothing is fetched into it: run ${'git fetch --refetch --no-filter'}.`,
  ],
]

/** One clone, and what git has last said against it. */
export class Git {
  trouble?: string

  constructor(readonly cwd: string) {}

  note(said: string, error?: NodeJS.ErrnoException): void {
    const lines = said.split('\n')
    const reason = lines.find((line) => line.startsWith('fatal: ')) ?? lines.find((line) => line.includes('lazy fetch'))
    const wayOut = WAYS_OUT.find(([pattern]) => pattern.test(said))?.[1] ?? ''
    if (error?.syscall)
      this.trouble = say`git could not be started: ${error.message}. Install it, and put it on the ${'PATH'}.`
    else if (reason) this.trouble = `${say`git said ${reason}.`} ${wayOut}`.trim()
  }

  /** What git prints, or undefined if it fails. Arguments are our own words and commit ids, never a user's ref. */
  run(...args: string[]): Promise<string | undefined> {
    const options = { cwd: this.cwd, env: { ...process.env, ...READ_ONLY }, maxBuffer: Infinity }
    return new Promise((resolve) =>
      execFile('git', args, options, (error, stdout, stderr) => {
        if (error) this.note(stderr, { ...error, message: error.message, code: undefined })
        resolve(error ? undefined : stdout)
      }),
    )
  }
}

/** Resolves refs and reads objects through one `git cat-file`: a process costs more than most reads. */
export class ObjectReader {
  private child?: ChildProcess
  private readonly waiting: { name: string; resolve(object?: GitObject): void }[] = []

  constructor(private readonly git: Git) {}

  read(name: string): Promise<GitObject | undefined> {
    // A line break would ask a second question, and shift every answer after it.
    if (/[\0\r\n]/.test(name)) return Promise.resolve(undefined)
    return new Promise((resolve) => {
      this.waiting.push({ name, resolve })
      this.ask(name)
    })
  }

  private ask(name: string): void {
    this.child ??= this.start()
    this.keepAlive()
    this.child.stdin?.write(`${name}\n`)
  }

  /** An idle reader does not keep Node running; git ends when its input closes. */
  private keepAlive(): void {
    for (const handle of [
      this.child,
      this.child?.stdin as Socket,
      this.child?.stdout as Socket,
      this.child?.stderr as Socket,
    ]) {
      if (this.waiting.length > 0) handle?.ref()
      else handle?.unref()
    }
  }

  private answer(object?: GitObject): void {
    this.waiting.shift()?.resolve(object)
    this.keepAlive()
  }

  /** Git dies on an object that a partial clone lacks, and we stop it at one that is too big. */
  private restart(child: ChildProcess, answer?: GitObject): void {
    if (this.child !== child) return
    this.child = undefined
    child.stdout?.destroy()
    child.kill()
    this.answer(answer)
    for (const { name } of this.waiting) this.ask(name)
  }

  private start(): ChildProcess {
    const env = { ...process.env, ...READ_ONLY }
    const child = spawn('git', ['cat-file', '--batch'], { cwd: this.git.cwd, env })
    let chunks: Buffer[] = []
    let missingBytes = 0
    child.on('error', (error) => {
      this.git.note('', error)
      this.restart(child)
    })
    child.on('close', () => this.restart(child))
    child.stderr.on('data', (said: Buffer) => this.git.note(said.toString()))
    child.stdin.on('error', () => {})
    child.stdout.on('data', (chunk: Buffer) => {
      chunks.push(chunk)
      missingBytes -= chunk.length
      if (missingBytes > 0 || this.child !== child) return
      let rest = Buffer.concat(chunks)
      for (let start = rest.indexOf('\n') + 1; start > 0; start = rest.indexOf('\n') + 1) {
        const [, id, size] = /^([\da-f]+) \w+ (\d+)\n$/.exec(rest.toString('latin1', 0, start)) ?? []
        if (id && Number(size) > MAX_FILE_BYTES) return this.restart(child, { id })
        const end = id ? start + Number(size) + 1 : start
        missingBytes = end - rest.length
        if (missingBytes > 0) break
        this.answer(id ? { id, bytes: rest.subarray(start, end - 1) } : undefined)
        rest = rest.subarray(end)
      }
      chunks = [rest]
    })
    return child
  }
}
