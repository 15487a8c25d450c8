// Uploads artifacts into this run, with GitHub's artifact library.

import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { ArtifactClient } from '@actions/artifact'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Copy } from '../reuse/gather.js'
import { once } from '../values.js'
import type { Connection } from './api.js'
import { findRateLimitWait, type RequestFailure } from './retry.js'

const MAX_COPIES_AT_ONCE = 8
const MAX_ATTEMPTS = 4
const RETRY_PAUSE_MS = 1000
/** GitHub's limit on requests is for an hour, so it ends within one. */
const MAX_RATE_LIMIT_WAIT_MS = 65 * 60 * 1000

const loadClient = once(async (): Promise<ArtifactClient> => {
  const { DefaultArtifactClient } = await import('./artifact-client.js')
  return new DefaultArtifactClient()
})

async function inTemporaryFolder(work: (folder: string) => Promise<void>): Promise<void> {
  const folder = await mkdtemp(join(process.env.RUNNER_TEMP ?? tmpdir(), 'sweep-matrix-'))
  try {
    await work(folder)
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}

async function uploadFolder(name: string, folder: string): Promise<void> {
  // Only files: the library would store a folder as an empty file of the same name.
  const entries = await readdir(folder, { recursive: true, withFileTypes: true })
  const paths = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name))
  try {
    await (await loadClient()).uploadArtifact(name, paths, folder)
  } catch (thrown) {
    const message = say`The artifact ${name} could not be uploaded: ${(thrown as Error).message}.`
    refuse('unreadable', {}, message, 'Run this job again. It copies only what is still missing.')
  }
}

/** Uploads an artifact that holds one text file. */
export function uploadText(name: string, fileName: string, text: string): Promise<void> {
  return inTemporaryFolder(async (folder) => {
    await writeFile(join(folder, fileName), text)
    await uploadFolder(name, folder)
  })
}

/** Each download costs one request to the API. When one meets a rate limit, all wait until it ends. */
async function download(connection: Connection, { artifact, fromRunId }: Copy, folder: string): Promise<void> {
  const { token, repo } = connection
  const findBy = { token, workflowRunId: fromRunId, repositoryOwner: repo.owner, repositoryName: repo.repo }
  const giveUpAt = Date.now() + MAX_RATE_LIMIT_WAIT_MS
  let attempts = 0
  while (true) {
    await sleep(Math.max(0, connection.resumeAt - Date.now()))
    try {
      await (await loadClient()).downloadArtifact(artifact.id, { path: folder, findBy })
      return
    } catch (thrown) {
      const failure = thrown as RequestFailure
      const wait = findRateLimitWait(failure)
      const status = failure.response?.status ?? 0
      if (wait !== undefined && Date.now() + wait < giveUpAt) {
        connection.resumeAt = Math.max(connection.resumeAt, Date.now() + Math.max(wait, RETRY_PAUSE_MS))
      } else if (status >= 500 && ++attempts < MAX_ATTEMPTS) {
        await sleep(RETRY_PAUSE_MS * attempts)
      } else {
        const cause = failure.message.replaceAll(token, '***')
        const message = `${say`The result ${artifact.name}`} could not be downloaded from run ${fromRunId}: ${say`${cause}`}.`
        const isGone = status === 404 || status === 410
        const fix = isGone ? 'Choose "Re-run all jobs", or push again, so that its job runs.' : 'Run this job again.'
        refuse(isGone ? 'lost-result' : 'unreadable', {}, message, fix)
      }
    }
  }
}

/** Copies artifacts of earlier runs into this one. After a failure it finishes the copies under way, and starts no more. */
export async function copyArtifacts(connection: Connection, copies: Copy[]): Promise<void> {
  const waiting = copies.toReversed()
  const failures: unknown[] = []
  async function copyInTurn(): Promise<void> {
    while (failures.length === 0) {
      const copy = waiting.pop()
      if (!copy) return
      await inTemporaryFolder(async (folder) => {
        await download(connection, copy, folder)
        await uploadFolder(copy.artifact.name, folder)
      }).catch((thrown) => failures.push(thrown))
    }
  }
  await Promise.all(Array.from({ length: MAX_COPIES_AT_ONCE }, copyInTurn))
  if (failures.length > 0) throw failures[0]
}
