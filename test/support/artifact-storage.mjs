// A stand-in for GitHub's artifact storage on loopback, as far as the library `@actions/artifact` uses it.
// It stores uploads in the runs of the stand-in API, and like GitHub it refuses a name twice and a job's 501st artifact.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { strToU8, unzipSync, zipSync } from 'fflate'

const MAX_ARTIFACTS_PER_JOB = 500

const toBase64 = (value) => Buffer.from(JSON.stringify(value)).toString('base64url')

/**
 * The result has `envFor(runId, job)`, the variables with which a step reaches the storage, and `readFiles(artifact)`.
 * `mostCopiesAtOnce` is the most artifacts that were between the start of a download and the end of an upload.
 * An artifact that nobody uploaded holds one file, `result.json`, with the artifact's id.
 */
export async function startArtifactStorage(github) {
  const zips = new Map()
  const uploads = new Map()
  const uploadsByJob = new Map()
  const namesBeingCopied = new Set()
  let lastId = 700_000

  const artifactsOf = (runId) => github.runs.find(({ run }) => String(run.id) === runId).artifacts
  const findArtifact = (id) => github.runs.flatMap(({ artifacts }) => artifacts).find((artifact) => artifact.id === id)
  const zipOf = (id) => zips.get(id) ?? zipSync({ 'result.json': strToU8(JSON.stringify({ artifact: id })) })
  const refusal = (status, msg) => ({ status, body: { msg } })

  const calls = {
    CreateArtifact({ workflow_run_backend_id: runId, workflow_job_run_backend_id: job, name }) {
      if (artifactsOf(runId).some((artifact) => artifact.name === name)) return refusal(409, 'the name is taken')
      const jobKey = `${runId} ${job}`
      uploadsByJob.set(jobKey, (uploadsByJob.get(jobKey) ?? 0) + 1)
      if (uploadsByJob.get(jobKey) > MAX_ARTIFACTS_PER_JOB) return refusal(400, 'the job has too many artifacts')
      uploads.set(`${runId}/${name}`, [])
      return { body: { ok: true, signed_upload_url: `${storage.url}/upload/${runId}/${encodeURIComponent(name)}` } }
    },
    FinalizeArtifact({ workflow_run_backend_id: runId, name }) {
      const id = ++lastId
      zips.set(id, Buffer.concat(uploads.get(`${runId}/${name}`)))
      artifactsOf(runId).push({ id, name, expired: false, created_at: new Date().toISOString().replace(/\.\d+/, '') })
      namesBeingCopied.delete(name)
      return { body: { ok: true, artifact_id: String(id) } }
    },
    ListArtifacts({ workflow_run_backend_id: runId, name_filter: name, id_filter: id }) {
      const asked = artifactsOf(runId).filter(
        (one) => one.name === (name ?? one.name) && one.id === Number(id ?? one.id),
      )
      const artifacts = asked.map((artifact) => ({
        workflow_run_backend_id: runId,
        workflow_job_run_backend_id: 'job',
        database_id: String(artifact.id),
        name: artifact.name,
        size: String(zipOf(artifact.id).length),
        created_at: artifact.created_at,
      }))
      return { body: { artifacts } }
    },
    GetSignedArtifactURL({ workflow_run_backend_id: runId, name }) {
      return { body: { signed_url: storage.urlOf(artifactsOf(runId).find((artifact) => artifact.name === name).id) } }
    },
    DeleteArtifact({ workflow_run_backend_id: runId, name }) {
      const artifacts = artifactsOf(runId)
      const index = artifacts.findIndex((artifact) => artifact.name === name)
      return { body: { ok: true, artifact_id: String(artifacts.splice(index, 1)[0].id) } }
    },
  }

  const server = createServer(async (request, response) => {
    const sent = await buffer(request)
    const { pathname, searchParams } = new URL(request.url, storage.url)
    const [, area, ...rest] = decodeURIComponent(pathname).split('/')
    if (area === 'download') {
      const artifact = findArtifact(Number(rest[0]))
      namesBeingCopied.add(artifact.name)
      // A plan reads the lists of `gather` too, and copies none of them.
      if (artifact.name.startsWith('sweep-matrix-gathered')) namesBeingCopied.delete(artifact.name)
      storage.mostCopiesAtOnce = Math.max(storage.mostCopiesAtOnce, namesBeingCopied.size)
      response.writeHead(200, { 'content-type': 'application/zip' }).end(zipOf(artifact.id))
    } else if (area === 'upload') {
      if (searchParams.get('comp') !== 'blocklist') uploads.get(rest.join('/')).push(sent)
      response.writeHead(201).end()
    } else {
      const { status = 200, body } = calls[rest.at(-1)](JSON.parse(sent))
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
    }
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')

  const storage = {
    url: `http://127.0.0.1:${server.address().port}`,
    mostCopiesAtOnce: 0,
    urlOf: (id) => `${storage.url}/download/${id}/artifact.zip`,
    envFor: (runId, job = 'job') => ({
      ACTIONS_RESULTS_URL: storage.url,
      ACTIONS_RUNTIME_TOKEN: `${toBase64({ alg: 'none' })}.${toBase64({ scp: `Actions.Results:${runId}:${job}` })}.`,
    }),
    readFiles: ({ id }) =>
      Object.fromEntries(
        Object.entries(unzipSync(zipOf(id))).map(([path, bytes]) => [path, Buffer.from(bytes).toString()]),
      ),
    /** Gives an artifact other files, by path. */
    writeFiles({ id }, files) {
      zips.set(id, zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)]))))
    },
  }
  github.storage = storage
  return storage
}
