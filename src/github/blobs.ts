// Files through the API. REST takes a request for each, and GraphQL gives many small ones at once.

import { setTimeout as sleep } from 'node:timers/promises'
import { say } from '../findings/text.js'
import { MAX_FILE_BYTES, MIB } from '../limits.js'
import { refuseSize } from '../revisions/revision.js'
import { blobId, type TreeFile } from '../revisions/store.js'
import { distinct } from '../values.js'
import type { Api, ApiRefusal, Purpose } from './api.js'

const MOST_FILES = 100
const MOST_BYTES = 2 * MIB
/** GraphQL cuts a longer text short. */
const LARGEST_FILE = MIB / 2
/** Time for the reads that belong together to be asked for. */
const GATHER_MS = 5

interface Wanted {
  file: TreeFile
  resolve(bytes: Promise<Uint8Array> | Uint8Array): void
  reject(reason: unknown): void
}

interface Answer {
  repository?: Record<string, { text?: string | null; isBinary?: boolean; isTruncated?: boolean } | null> | null
}

export const reading = (what: string | string[]): Purpose => ({
  to: say`read ${what}`,
  needs: 'contents: read',
  isVital: true,
})

export function blobReader(api: Api): (file: TreeFile) => Promise<Uint8Array> {
  const waiting: Wanted[] = []
  let isBusy = false
  let hasGraphql = true

  async function readOne({ id, path }: TreeFile): Promise<Uint8Array> {
    const { content } = await api.call(reading(path), ({ git }, repo) => git.getBlob({ ...repo, file_sha: id }))
    const bytes = Buffer.from(content, 'base64')
    return bytes.length > MAX_FILE_BYTES ? refuseSize(path) : bytes
  }

  async function ask(batch: Wanted[]): Promise<Answer> {
    if (batch.length === 1 || !hasGraphql) return {}
    const fields = batch.map(
      ({ file }, index) => `f${index}: object(oid: "${file.id}") { ... on Blob { text isBinary isTruncated } }`,
    )
    const query = `query($owner: String!, $repo: String!) { repository(owner: $owner, name: $repo) { ${fields.join(' ')} } }`
    const purpose = { ...reading(distinct(batch.map(({ file }) => file.path))), isVital: false }
    return api.query<Answer>(purpose, query).catch((thrown: ApiRefusal) => {
      // A server or token that refuses the query may still answer REST.
      if (thrown.isInDoubt || api.stopped) throw api.stop(thrown)
      hasGraphql = false
      return {}
    })
  }

  async function readBatch(batch: Wanted[]): Promise<void> {
    const { repository } = await ask(batch)
    for (const [index, { file, resolve }] of batch.entries()) {
      const { text, isBinary, isTruncated } = repository?.[`f${index}`] ?? {}
      const bytes = typeof text === 'string' && !isBinary && !isTruncated ? Buffer.from(text) : undefined
      // GraphQL gives text, which is other bytes where the file is not UTF-8.
      resolve(bytes && blobId(bytes, file.id.length) === file.id ? bytes : readOne(file))
    }
  }

  async function drain(): Promise<void> {
    isBusy = true
    while (waiting.length > 0) {
      await sleep(GATHER_MS)
      let size = 0
      const fitting = waiting.slice(0, MOST_FILES).filter(({ file }) => {
        size += file.size ?? 0
        return size <= MOST_BYTES
      })
      const batch = waiting.splice(0, fitting.length)
      await readBatch(batch).catch((thrown) => {
        for (const { reject } of [...batch, ...waiting.splice(0)]) reject(thrown)
      })
    }
    isBusy = false
  }

  return async (file) => {
    const { size = 0, path } = file
    if (size > MAX_FILE_BYTES) refuseSize(path)
    if (size > LARGEST_FILE) return readOne(file)
    return new Promise((resolve, reject) => {
      waiting.push({ file, resolve, reject })
      if (!isBusy) void drain()
    })
  }
}
