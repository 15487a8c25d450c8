// Stands in for actions/download-artifact, with the same library. A `pattern` may have `*` and one `{a,b}`.
const { join } = require('node:path')
const client = require('@actions/artifact').default

const { env } = process
const [repositoryOwner, repositoryName] = env.GITHUB_REPOSITORY.split('/')
const token = env['INPUT_GITHUB-TOKEN']
const workflowRunId = Number(env['INPUT_RUN-ID'] || env.GITHUB_RUN_ID)
const options = token ? { findBy: { token, workflowRunId, repositoryOwner, repositoryName } } : {}
const choices = (env.INPUT_NAME || env.INPUT_PATTERN).replace(/^\{(.*)\}$/, '$1').split(',')
const wanted = new RegExp(`^(?:${choices.join('|').replaceAll('*', '.*')})$`)

async function download() {
  const { artifacts } = await client.listArtifacts({ latest: true, ...options })
  const chosen = artifacts.filter(({ name }) => wanted.test(name))
  for (const { id, name } of chosen) {
    // Only one of several artifacts gets a folder of its own.
    const path = join(env.INPUT_PATH || '.', chosen.length > 1 ? name : '')
    await client.downloadArtifact(id, { path, ...options })
  }
}

download()
