// Reads commits and file contents from a local clone through one long-lived `git cat-file --batch`, because starting
// a process costs more than most reads. We write one name per line, and git answers in the same order.

import { type ChildProcess, spawn } from 'node:child_process'
import type { Socket } from 'node:net'
import { MAX_FILE_BYTES } from '../limits.js'
import type { Git } from './git-process.js'

export interface GitObject {
  id: string
  /** Absent if the object is larger than the limit for a file. */
  bytes?: Buffer
}

interface PendingRead {
  name: string
  resolve(object?: GitObject): void
}

/** The line before an object's bytes: `<id> blob 1234`. Any other line, such as `<name> missing`, means not found. */
const OBJECT_HEADER = /^([\da-f]+) \w+ (\d+)\n$/

export class ObjectReader {
  private child?: ChildProcess
  /** Oldest first, which is the order of git's answers. */
  private readonly pending: PendingRead[] = []

  constructor(private readonly git: Git) {}

  /** `name` is an object id, or anything that git resolves to one. Returns undefined if the clone lacks it. */
  read(name: string): Promise<GitObject | undefined> {
    // A line break would make two requests of one, and every later answer would go to the wrong reader.
    if (/[\0\r\n]/.test(name)) return Promise.resolve(undefined)
    return new Promise((resolve) => {
      this.pending.push({ name, resolve })
      this.sendRequest(name)
    })
  }

  private sendRequest(name: string): void {
    this.child ??= this.startProcess()
    this.keepNodeRunningWhileBusy()
    this.child.stdin?.write(`${name}\n`)
  }

  private resolveOldest(object?: GitObject): void {
    this.pending.shift()?.resolve(object)
    this.keepNodeRunningWhileBusy()
  }

  /** Node may exit while no read is pending, so nobody has to close the reader. Git ends when its input closes. */
  private keepNodeRunningWhileBusy(): void {
    const { child } = this
    if (!child) return
    const pipes = [child.stdin, child.stdout, child.stderr] as (Socket | undefined)[]
    for (const handle of [child, ...pipes]) {
      if (this.pending.length > 0) handle?.ref()
      else handle?.unref()
    }
  }

  /**
   * Ends a process, answers the read that it was working on, and sends the other reads to a new process.
   * Git exits at an object that a partial clone lacks, and we stop it at one that is too large.
   */
  private restart(child: ChildProcess, answer?: GitObject): void {
    if (this.child !== child) return
    this.child = undefined
    child.stdout?.destroy()
    child.kill()
    this.resolveOldest(answer)
    for (const { name } of this.pending) this.sendRequest(name)
  }

  private startProcess(): ChildProcess {
    const child = spawn('git', ['cat-file', '--batch'], this.git.processOptions)
    child.on('error', (error: NodeJS.ErrnoException) => {
      if (error.syscall) this.git.recordStartFailure(error)
      this.restart(child)
    })
    child.on('close', () => this.restart(child))
    child.stderr.on('data', (chunk: Buffer) => this.git.recordStderr(chunk.toString()))
    // A write fails if git has exited, and the `close` handler deals with that.
    child.stdin.on('error', () => {})
    child.stdout.on('data', this.createOutputListener(child))
    return child
  }

  /** Collects the chunks that a process prints, and resolves a read for each complete answer. */
  private createOutputListener(child: ChildProcess): (chunk: Buffer) => void {
    let chunks: Buffer[] = []
    let missingBytes = 0
    return (chunk) => {
      chunks.push(chunk)
      missingBytes -= chunk.length
      // Join the chunks only once the object is complete, or a large one would be copied again for each chunk.
      if (missingBytes > 0 || this.child !== child) return
      let output = Buffer.concat(chunks)
      while (output.includes('\n')) {
        const headerEnd = output.indexOf('\n') + 1
        const [, id, size] = OBJECT_HEADER.exec(output.toString('latin1', 0, headerEnd)) ?? []
        if (id && Number(size) > MAX_FILE_BYTES) {
          this.restart(child, { id })
          return
        }
        // A line break follows the object's bytes.
        const answerEnd = id ? headerEnd + Number(size) + 1 : headerEnd
        missingBytes = answerEnd - output.length
        if (missingBytes > 0) break
        this.resolveOldest(id ? { id, bytes: output.subarray(headerEnd, answerEnd - 1) } : undefined)
        output = output.subarray(answerEnd)
      }
      chunks = [output]
    }
  }
}
