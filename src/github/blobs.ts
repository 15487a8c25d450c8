// Reads the contents of files through GitHub's API. REST takes a request for each file, which would soon hit the
// rate limit, so small files are fetched in batches through GraphQL, with REST for those that GraphQL cannot give.

import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { MAX_FILE_BYTES, MIB } from '../limits.js'
import { refuseLargeFile } from '../revisions/revision.js'
import { computeBlobId, type TreeFile } from '../revisions/store.js'
import { chunk, distinct } from '../values.js'
import type { Api, ApiRefusal, Purpose } from './api.js'
import type { RetryPolicy } from './retry.js'

const MAX_BATCH_FILES = 100
const MAX_BATCH_BYTES = 2 * MIB
/** GraphQL truncates the text of a larger file. */
const MAX_GRAPHQL_FILE_BYTES = MIB / 2
/** How long to wait before sending a batch, so that reads that start at about the same time can join it. */
const BATCH_DELAY_MS = 5
/** A batch that takes GitHub too long is asked for again in this many parts. If those are too slow, REST takes over. */
const PARTS_OF_SLOW_BATCH = 8
/** Half of the requests that all the repository's runs have in an hour. */
const MAX_REST_READS = 500

/** A file that a caller is waiting for. */
interface PendingRead {
  file: TreeFile
  resolve(bytes: Promise<Uint8Array> | Uint8Array): void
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

function queryBatch(api: Api, files: TreeFile[]): Promise<BatchReply> {
  // Not vital, since REST can give the same files.
  const purpose = { ...purposeOfReading(distinct(files.map(({ path }) => path))), isVital: false }
  return api.query(purpose, buildBatchQuery(files), 'unless-too-slow')
}

/** GraphQL gives text, which loses bytes if the file is not UTF-8. So the text counts only if it has the file's id. */
function extractExactBytes(blob: GraphqlBlob | null | undefined, file: TreeFile): Uint8Array | undefined {
  if (typeof blob?.text !== 'string' || blob.isBinary || blob.isTruncated) return undefined
  const bytes = Buffer.from(blob.text)
  return computeBlobId(bytes, file.id.length) === file.id ? bytes : undefined
}

async function readThroughRest(api: Api, { id, path }: TreeFile, retryPolicy: RetryPolicy): Promise<Uint8Array> {
  const { content } = await api.call(purposeOfReading(path), ({ git }, repo) =>
    git.getBlob({ ...repo, file_sha: id, request: { retryPolicy } }),
  )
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

const splitBatch = (batch: PendingRead[]): PendingRead[][] =>
  chunk(batch, Math.ceil(batch.length / PARTS_OF_SLOW_BATCH))

/** Returns a function that reads one file. Calls that are made close together share a request. */
export function createBlobReader(api: Api): (file: TreeFile) => Promise<Uint8Array> {
  const queue: PendingRead[] = []
  let canUseGraphql = true
  let restReadCount = 0
  let restRetryPolicy: RetryPolicy = 'always'

  async function readAlone(file: TreeFile): Promise<Uint8Array> {
    if (++restReadCount <= MAX_REST_READS) return readThroughRest(api, file, restRetryPolicy)
    const message = say`GitHub's GraphQL API did not give the files, and over ${MAX_REST_READS} are too many to ask for one by one.`
    refuse('unreadable', {}, message, say`Run the job again later, or check out with ${'fetch-depth: 0'}.`)
  }

  /** Never fails. What GraphQL does not give is left to REST, whose failure then reaches the caller. */
  async function readBatch(batch: PendingRead[], maySplit: boolean): Promise<void> {
    const files = batch.map(({ file }) => file)
    let reply: BatchReply | undefined
    try {
      if (canUseGraphql && files.length > 1) reply = await queryBatch(api, files)
    } catch (thrown) {
      const { isTooSlow, status } = thrown as ApiRefusal
      if (maySplit && isTooSlow) {
        for (const part of splitBatch(batch)) void readBatch(part, false)
        return
      }
      canUseGraphql = false
      // These files have now gone unanswered twice. If REST is silent too, GitHub is down, and the step should end.
      if (isTooSlow && status === undefined) restRetryPolicy = 'unless-too-slow'
    }
    for (const [index, { file, resolve }] of batch.entries()) {
      resolve(extractExactBytes(reply?.repository?.[getAlias(index)], file) ?? readAlone(file))
    }
  }

  function sendQueue(): void {
    while (queue.length > 0) void readBatch(takeBatch(queue), true)
  }

  return async (file) => {
    const size = file.size ?? 0
    if (size > MAX_FILE_BYTES) refuseLargeFile(file.path)
    if (size > MAX_GRAPHQL_FILE_BYTES) return readAlone(file)
    if (queue.length === 0) setTimeout(sendQueue, BATCH_DELAY_MS)
    return new Promise((resolve) => queue.push({ file, resolve }))
  }
}
