// Runs a workflow under act, on this machine and offline: every action that the examples use is a local folder.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { TOKEN } from '../support/github.mjs'
import { CLEAN_ENV, Repository, scratch } from '../support/repository.mjs'
import { PROJECT } from '../support/runner.mjs'

const RUNNERS = ['ubuntu-latest', 'h200', 'gb200', 'mi355x', 'cluster:h200-east', 'cluster:gb200-west']

// act copies an action's whole folder for each use, so it gets only what a runner needs.
const ACTION = scratch()
for (const path of ['action.yml', 'dist/action']) cpSync(join(PROJECT, path), join(ACTION, path), { recursive: true })

// It says which commit was asked for, and fetches only for `fetch-depth: 0`. FAIL_JOBS lets a check fail the jobs.
// Like actions/checkout 6.1, it refuses a fork's commit on pull_request_target unless it is told not to.
const CHECKOUT = new Repository().write({
  'action.yml': `name: checkout stand-in
description: Prints its ref.
inputs:
  ref: { description: The commit. }
  fetch-depth: { description: 0 fetches the history. }
  allow-unsafe-pr-checkout: { description: Lets a fork's commit through on pull_request_target. }
  persist-credentials: { description: Not used. }
runs: { using: node24, main: index.cjs }
`,
  'index.cjs': `const { env } = process
const git = (...args) => require('node:child_process').execFileSync('git', args, { cwd: env.GITHUB_WORKSPACE })
const { head, base } = JSON.parse(require('node:fs').readFileSync(env.GITHUB_EVENT_PATH)).pull_request ?? {}
const isForks = env.GITHUB_EVENT_NAME === 'pull_request_target' && head.repo.full_name !== base.repo.full_name
if (isForks && env.INPUT_REF && env.INPUT_REF !== base.sha && env['INPUT_ALLOW-UNSAFE-PR-CHECKOUT'] !== 'true') {
  console.log("::error::Refusing a fork's commit without allow-unsafe-pr-checkout.")
  process.exitCode = 1
} else if (env['INPUT_FETCH-DEPTH'] === '0') {
  git('init', '-q')
  git('fetch', '-q', env.ORIGIN, env.GITHUB_SHA)
  git('checkout', '-qf', env.GITHUB_SHA)
} else {
  console.log('checkout:' + env.INPUT_REF)
  process.exitCode = env.FAIL_JOBS ? 1 : 0
}
`,
}).dir

// Both keep an artifact as the folder $ARTIFACTS/<run>/<id> <name>. FAIL_UPLOAD fails the job that uploads that name.
const artifactAction = (inputs, code) =>
  new Repository().write({
    'action.yml': JSON.stringify({
      ...{ name: 'artifact stand-in', description: 'Copies files.', runs: { using: 'node24', main: 'index.cjs' } },
      inputs: Object.fromEntries(inputs.map((name) => [name, { description: name }])),
    }),
    'index.cjs': `const [fs, { env }] = [require('node:fs'), process]
const run = env.ARTIFACTS + '/' + (env['INPUT_RUN-ID'] || env.GITHUB_RUN_ID)
const path = env.GITHUB_WORKSPACE + '/' + env.INPUT_PATH
${code}`,
  }).dir

const UPLOAD = artifactAction(
  ['name', 'path', 'if-no-files-found', 'overwrite'],
  `if (env.INPUT_NAME === env.FAIL_UPLOAD) process.exit(1)
fs.cpSync(path, run + '/' + process.pid + ' ' + env.INPUT_NAME + '/' + env.INPUT_PATH, { recursive: true })`,
)

const DOWNLOAD = artifactAction(
  ['run-id', 'artifact-ids', 'github-token', 'pattern', 'path'],
  `for (const [id, name] of fs.readdirSync(run).map((folder) => folder.split(' ')))
  if (env.INPUT_PATTERN ? name.startsWith(env.INPUT_PATTERN.slice(0, -1)) : env['INPUT_ARTIFACT-IDS'].split(',').includes(id))
    fs.cpSync(run + '/' + id + ' ' + name, path + '/' + name, { recursive: true })`,
)

const STAND_INS = {
  'OWNER/sweep-matrix@v1': ACTION,
  'actions/checkout@v6': CHECKOUT,
  'actions/checkout@v7': CHECKOUT,
  'actions/upload-artifact@v6': UPLOAD,
  'actions/download-artifact@v7': DOWNLOAD,
}

export async function run(program, args, cwd, env = {}) {
  const child = spawn(program, args, {
    cwd,
    env: { ...CLEAN_ENV, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: 300_000,
  })
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  return { code, output: stdout + stderr }
}

// act cannot evaluate an expression in fail-fast, which GitHub can.
const NOISE = /^Failed to parse 'fail-fast' option|::set-output::|^LocalRepositoryCache /

const parseLine = (line) => (line.startsWith('{') ? JSON.parse(line) : { msg: line })

/** Each job that started, in order, with what its steps printed. */
function jobsOf(lines) {
  const jobs = new Map()
  for (const { job, jobID, matrix, raw_output, msg, stepResult } of lines.filter((line) => line.step)) {
    const key = JSON.stringify([job, matrix])
    if (!jobs.has(key)) jobs.set(key, { id: jobID, name: job.trim(), printed: '', conclusion: 'success' })
    if (stepResult === 'failure') jobs.get(key).conclusion = 'failure'
    if (raw_output) jobs.get(key).printed += msg
  }
  return [...jobs.values()].map((job) => ({
    ...job,
    checkedOut: /^checkout:(.*)$/m.exec(job.printed)?.[1],
    echoed: [...job.printed.matchAll(/^(?:[\w-]+ )?(\{\n.*?^\})$/gms)].map(([, json]) => JSON.parse(json)),
  }))
}

/** `workspace` holds the workflows. It lacks the commits, so the action must read them from `github`. */
export async function act(workflow, { workspace, eventName, event, sha, github, env = {} }) {
  const home = scratch()
  const eventFile = join(home, 'event.json')
  writeFileSync(eventFile, JSON.stringify(event))
  const variables = {
    GITHUB_API_URL: github.url,
    GITHUB_GRAPHQL_URL: `${github.url}/graphql`,
    GITHUB_REPOSITORY: event.repository.full_name,
    GITHUB_RUN_ID: '1000',
    GITHUB_WORKFLOW_REF: `${event.repository.full_name}/.github/workflows/${workflow}@refs/heads/main`,
    // act's name for what becomes GITHUB_SHA.
    SHA_REF: sha,
    ...env,
  }
  const args = [
    [eventName, '--json', '-e', eventFile, '-W', `.github/workflows/${workflow}`, '-s', `GITHUB_TOKEN=${TOKEN}`],
    ['--action-offline-mode', '--no-skip-checkout', '--no-cache-server', '--container-daemon-socket', '-'],
    ['--cache-server-addr', '127.0.0.1', '--artifact-server-addr', '127.0.0.1'],
    Object.entries(STAND_INS).flatMap(([name, folder]) => ['--local-repository', `${name}=${folder}`]),
    RUNNERS.flatMap((label) => ['-P', `${label}=-self-hosted`]),
    Object.entries(variables).flatMap(([name, value]) => ['--env', `${name}=${value}`]),
  ].flat()
  const { code, output } = await run('act', args, workspace, { HOME: home, ACT_DISABLE_VERSION_CHECK: '1' })
  const lines = output
    .split('\n')
    .filter(Boolean)
    .map(parseLine)
    .filter(({ msg }) => !NOISE.test(msg))
  return {
    code,
    jobs: jobsOf(lines),
    // Where GitHub fails on an empty matrix, act tries it once, finds no runner and carries on.
    faults: lines
      .filter(({ level, msg }) => level === 'error' || /Skipping unsupported platform/.test(msg))
      .map(({ jobID, msg }) => `${jobID}: ${msg}`),
    log: lines.map(({ jobID = 'act', msg }) => `[${jobID}] ${msg.trimEnd().slice(0, 200)}`).join('\n'),
  }
}
