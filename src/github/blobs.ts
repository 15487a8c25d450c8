// Reads the contents of files through GitHub's API. REST takes a request for each file, which would soon hit the
// rate limit, so small files are fetched in batches through GraphQL, with REST for those that GraphQL cannot give.

import { setTimeout as sleep } from 'node:timers/promises'
import { say } from '../findings/text.js'
import { MAX_FILE_BYTES, MIB } from '../limits.js'
import { refuseLargeFile } from '../revisions/revision.js'
import { computeBlobId, type TreeFile } from '../revisions/store.js'
import { distinct } from '../values.js'
import type { Api, ApiRefusal, Purpose } from './api.js'

const MAX_BATCH_FILES = 100
const MAX_BATCH_BYTES = 2 * MIB
/** GraphQL truncates the text of a larger file. */
const MAX_GRAPHQL_FILE_BYTES = MIB / 2
/** How long to wait before sending a batch, so that reads that start at about the same time can join it. */
const BATCH_DELAY_MS = 5

/** A file that a caller is waiting for. */
interface PendingRead {
  file: TreeFile
  resolve(bytes: Promise<Uint8Array> | Uint8Array): void
  reject(reason: unknown): void
}

interface GraphqlBlob {
  text?: string | null
  isBinary?: boolean
  isTruncated?: boolean
}

interface BatchReply {
  /** Each file's blob, under the alias that the query gave it. */
  repository?: Record<string, GraphqlBlob | null> | null
}

/** The purpose of a request for a commit, a tree or files, without which no plan can be made. */
export function purposeOfReading(what: string | string[]): Purpose {
  return { to: say`read ${what}`, needs: 'contents: read', isVital: true }
}

const getAlias = (indexInBatch: number): string => `f${indexInBatch}`

function buildBatchQuery(files: TreeFile[]): string {
  const fields = files.map(
    ({ id }, index) => `${getAlias(index)}: object(oid: "${id}") { ... on Blob { text isBinary isTruncated } }`,
  )
  return `query($owner: String!, $repo: String!) { repository(owner: $owner, name: $repo) { ${fields.join(' ')} } }`
}

/** GraphQL gives text, which loses bytes if the file is not UTF-8. So the text counts only if it has the file's id. */
function extractExactBytes(blob: GraphqlBlob | null | undefined, file: TreeFile): Uint8Array | undefined {
  if (typeof blob?.text !== 'string' || blob.isBinary || blob.isTruncated) return undefined
  const bytes = Buffer.from(blob.text)
  return computeBlobId(bytes, file.id.length) === file.id ? bytes : undefined
}

async function readThroughRest(api: Api, { id, path }: TreeFile): Promise<Uint8Array> {
  const { content } = await api.call(purposeOfReading(path), ({ git }, repo) => git.getBlob({ ...repo, file_sha: id }))
  const bytes = Buffer.from(content, 'base64')
  if (bytes.length > MAX_FILE_BYTES) refuseLargeFile(path)
  return bytes
}

/** Removes from the front of the queue as many reads as one query may ask for. */
function takeBatch(queue: PendingRead[]): PendingRead[] {
  let fileCount = 0
  let byteCount = 0
  for (const { file } of queue) {
    byteCount += file.size ?? 0
    if (fileCount === MAX_BATCH_FILES || byteCount > MAX_BATCH_BYTES) break
    fileCount++
  }
  return queue.splice(0, fileCount)
}

/** Returns a function that reads one file. Calls that are made close together share a request. */
export function createBlobReader(api: Api): (file: TreeFile) => Promise<Uint8Array> {
  const queue: PendingRead[] = []
  let isDraining = false
  let canUseGraphql = true

  /** An empty reply leaves every file to REST. */
  async function queryBatch(files: TreeFile[]): Promise<BatchReply> {
    if (files.length === 1 || !canUseGraphql) return {}
    const purpose = { ...purposeOfReading(distinct(files.map(({ path }) => path))), isVital: false }
    return api.query<BatchReply>(purpose, buildBatchQuery(files)).catch((thrown: ApiRefusal) => {
      // If GitHub is down or the phase has ended, a request for each file would only make it worse.
      if (thrown.isInDoubt || api.stopped) throw api.stop(thrown)
      // A server or a token that refuses GraphQL may still answer REST.
      canUseGraphql = false
      return {}
    })
  }

  async function readBatch(batch: PendingRead[]): Promise<void> {
    const { repository } = await queryBatch(batch.map(({ file }) => file))
    for (const [index, { file, resolve }] of batch.entries()) {
      resolve(extractExactBytes(repository?.[getAlias(index)], file) ?? readThroughRest(api, file))
    }
  }

  /** Sends one batch at a time until the queue is empty. A failure rejects every read that is still waiting. */
  async function drainQueue(): Promise<void> {
    isDraining = true
    while (queue.length > 0) {
      await sleep(BATCH_DELAY_MS)
      const batch = takeBatch(queue)
      try {
        await readBatch(batch)
      } catch (thrown) {
        for (const { reject } of [...batch, ...queue.splice(0)]) reject(thrown)
      }
    }
    isDraining = false
  }

  return async (file) => {
    const size = file.size ?? 0
    if (size > MAX_FILE_BYTES) refuseLargeFile(file.path)
    if (size > MAX_GRAPHQL_FILE_BYTES) return readThroughRest(api, file)
    return new Promise((resolve, reject) => {
      queue.push({ file, resolve, reject })
      if (!isDraining) void drainQueue()
    })
  }
}
