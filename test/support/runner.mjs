// Runs the committed bundles as GitHub's runner and a shell do.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { DIGEST_FILE, digestOfSources } from '../../scripts/sources.mjs'
import { TOKEN } from './github.mjs'
import { CLEAN_ENV, scratch } from './repository.mjs'
import { WORKFLOW } from './runs.mjs'

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url))
export const ACTION = join(PROJECT, 'dist/action/index.js')
export const CLI = join(PROJECT, 'dist/cli/index.js')
export const PULL_URL = 'https://github.com/example/bench/pull/7'

const REPOSITORY = { full_name: 'example/bench', name: 'bench', owner: { login: 'example' }, default_branch: 'main' }

let isBundleFresh

/** Checked at the first run and not on import, so that tests in memory need no bundle. */
export function assertFreshBundle() {
  const digestFile = join(PROJECT, DIGEST_FILE)
  isBundleFresh ??= existsSync(digestFile) && readFileSync(digestFile, 'utf8') === digestOfSources(PROJECT)
  if (!isBundleFresh) throw new Error('dist/ was built from other sources. Run "npm run bundle".')
}

export async function runNode(args, cwd, env = {}) {
  assertFreshBundle()
  const child = spawn(process.execPath, args, { cwd, env: { ...CLEAN_ENV, ...env }, stdio: ['ignore', 'pipe', 'pipe'] })
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  return { code, stdout, stderr }
}

export const runCli = (cwd, ...args) => runNode([CLI, ...args], cwd)

/** Pull request 7. `rest` replaces fields of the pull request itself. */
export function pullRequestEvent(
  { base, head },
  { action = 'synchronize', labels = [], label, fork = false, baseRef = 'main', ...rest } = {},
) {
  return {
    action,
    number: 7,
    ...(label && { label: { name: label } }),
    sender: { login: 'sender' },
    repository: REPOSITORY,
    pull_request: {
      number: 7,
      state: 'open',
      draft: false,
      html_url: PULL_URL,
      labels: labels.map((name) => ({ name })),
      base: { ref: baseRef, sha: base, repo: REPOSITORY },
      head: { ref: 'topic', sha: head, repo: fork ? { full_name: 'fork/bench' } : REPOSITORY },
      ...rest,
    },
  }
}

export const plainEvent = (fields = {}) => ({ repository: REPOSITORY, ...fields })

/** Outputs as the runner reads its file: a name, a delimiter, and lines up to that delimiter. */
function readOutputs(file) {
  const outputs = {}
  const lines = readFileSync(file, 'utf8').split(/\r?\n/)
  while (lines.length > 1) {
    const [name, delimiter] = lines.shift().split('<<')
    outputs[name] = lines
      .splice(0, lines.indexOf(delimiter) + 1)
      .slice(0, -1)
      .join('\n')
  }
  return outputs
}

/** The environment of one step. Without `github`, there is no token and the API's address is a closed loopback port. */
export function stepEnv({ workspace, eventName = 'pull_request', event, sha, github, inputs = {}, env = {} }) {
  const temp = scratch()
  const file = (name, content = '') => {
    writeFileSync(join(temp, name), content)
    return join(temp, name)
  }
  const url = github?.url ?? 'http://127.0.0.1:1'
  const given = Object.entries({ ...(github && { token: TOKEN }), ...inputs })
  return {
    GITHUB_API_URL: url,
    GITHUB_GRAPHQL_URL: `${url}/graphql`,
    GITHUB_REPOSITORY: REPOSITORY.full_name,
    GITHUB_EVENT_NAME: eventName,
    GITHUB_EVENT_PATH: file('event.json', JSON.stringify(event)),
    GITHUB_SHA: sha,
    GITHUB_RUN_ID: '1000',
    GITHUB_RUN_ATTEMPT: '1',
    GITHUB_WORKFLOW_REF: `${REPOSITORY.full_name}/${WORKFLOW}@refs/pull/7/merge`,
    GITHUB_OUTPUT: file('output'),
    GITHUB_STEP_SUMMARY: file('summary'),
    GITHUB_WORKSPACE: workspace,
    RUNNER_TEMP: temp,
    ...Object.fromEntries(given.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, String(value)])),
    ...env,
  }
}

export async function runAction(step) {
  const env = stepEnv(step)
  const result = await runNode([ACTION], step.workspace, env)
  const outputs = readOutputs(env.GITHUB_OUTPUT)
  return {
    ...result,
    outputs,
    json: (name) => JSON.parse(outputs[name]),
    jobs: JSON.parse(outputs.matrix).include,
    plan: JSON.parse(readFileSync(outputs['plan-file'], 'utf8')),
    summary: readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8'),
  }
}
