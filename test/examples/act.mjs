// Runs a workflow under act, on this machine and offline: every action that the examples use is a local folder.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { startArtifactStorage } from '../support/artifact-storage.mjs'
import { TOKEN } from '../support/github.mjs'
import { CLEAN_ENV, Repository, scratch } from '../support/repository.mjs'
import { PROJECT } from '../support/runner.mjs'
import { addRun } from '../support/runs.mjs'

export const RUNNER_NAME = 'h200-east_0'
const RUNNERS = ['ubuntu-latest', 'h200', 'gb200', 'mi355x', 'cluster:h200-east', 'cluster:gb200-west']

// act copies an action's whole folder for each use, so it gets only what a runner needs.
const ACTION = scratch()
const isForRunner = (path) => path !== join(PROJECT, 'dist/cli')
for (const path of ['action.yml', 'dist']) {
  cpSync(join(PROJECT, path), join(ACTION, path), { recursive: true, filter: isForRunner })
}

/** An action whose code is a file of stand-ins/, which runs in place so that it finds its libraries. */
function standInAction(file, inputs) {
  const action = {
    name: file,
    description: 'A stand-in.',
    inputs: Object.fromEntries(inputs.map((name) => [name, { description: name }])),
    runs: { using: 'node24', main: 'index.cjs' },
  }
  const code = `require(${JSON.stringify(join(PROJECT, 'test/examples/stand-ins', file))})`
  return new Repository().write({ 'action.yml': JSON.stringify(action), 'index.cjs': code }).dir
}

const CHECKOUT_INPUTS = ['ref', 'path', 'fetch-depth', 'submodules', 'allow-unsafe-pr-checkout', 'persist-credentials']
const CHECKOUT = standInAction('checkout.cjs', CHECKOUT_INPUTS)
const UPLOAD = standInAction('upload-artifact.cjs', ['name', 'path', 'if-no-files-found', 'overwrite'])
const DOWNLOAD = standInAction('download-artifact.cjs', ['name', 'pattern', 'path', 'run-id', 'github-token'])

const STAND_INS = {
  'OWNER/sweep-matrix@v1': ACTION,
  'actions/checkout@v6': CHECKOUT,
  'actions/checkout@v7': CHECKOUT,
  'actions/upload-artifact@v6': UPLOAD,
  'actions/download-artifact@v7': DOWNLOAD,
}

/** `onLine` sees each line of standard output as it is printed. */
export async function run(program, args, cwd, env = {}, onLine = () => {}) {
  const child = spawn(program, args, {
    cwd,
    env: { ...CLEAN_ENV, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: 600_000,
  })
  let stdout = ''
  createInterface({ input: child.stdout }).on('line', (line) => {
    stdout += `${line}\n`
    onLine(line)
  })
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'close')])
  return { code, output: stdout + stderr }
}

// act cannot evaluate an expression in fail-fast, which GitHub can.
const NOISE = /^Failed to parse 'fail-fast' option|::set-output::|^LocalRepositoryCache |^flush:/

const parseLine = (line) => (line.startsWith('{') ? JSON.parse(line) : { msg: line })

const FLUSH_VARIABLES = {
  FLUSH_FOLDER: scratch(),
  BASH_ENV: join(PROJECT, 'test/examples/flush-on-failure.sh'),
  NODE_OPTIONS: `--require ${JSON.stringify(join(PROJECT, 'test/examples/flush-on-failure.cjs'))}`,
}

/** Lets a failing step end, once all that it printed has been read. flush-on-failure.sh says why it waits. */
function releaseFailingStep(line) {
  const name = /^flush:(\w+)/.exec(parseLine(line).msg)?.[1]
  if (name) rmSync(join(FLUSH_VARIABLES.FLUSH_FOLDER, name))
}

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

/** act has no API for runs. So each job that it starts or ends is written into `record`, a run of the stand-in API. */
function recordJobs(record) {
  const jobs = new Map()
  const failedJobs = new Set()
  return (line) => {
    const { job, matrix, step, stepResult, jobResult } = parseLine(line)
    const key = JSON.stringify([job, matrix])
    const now = new Date().toISOString().replace(/\.\d+/, '')
    if (step && !jobs.has(key)) {
      // act puts the workflow's name before a job's, and numbers the jobs of a matrix.
      const ownName = job.trim().split('/').at(-1)
      const name = ownName.endsWith(matrix?.name) ? ownName : ownName.replace(/-\d+$/, '')
      const id = record.run.id * 1000 + record.jobs.length
      const html_url = `${record.run.html_url}/job/${id}`
      jobs.set(key, { id, name, html_url, run_attempt: 1, labels: [], status: 'in_progress', conclusion: null })
      record.jobs.push(Object.assign(jobs.get(key), { runner_name: RUNNER_NAME, started_at: now }))
    }
    // act's own `jobResult` is that of the whole matrix.
    if (stepResult === 'failure') failedJobs.add(key)
    if (jobResult && jobs.has(key)) {
      const conclusion = failedJobs.has(key) ? 'failure' : 'success'
      Object.assign(jobs.get(key), { status: 'completed', conclusion, completed_at: now })
    }
  }
}

/** `workspace` holds the workflows. It lacks the commits, so the action must read them from `github`. */
export async function act(workflow, { workspace, eventName, event, sha, github, runId = 1000, env = {} }) {
  const storage = github.storage ?? (await startArtifactStorage(github))
  const newRun = {
    id: runId,
    path: `.github/workflows/${workflow}`,
    event: eventName,
    head_sha: event.pull_request?.head.sha ?? sha,
    status: 'in_progress',
  }
  const record = github.runs.find(({ run }) => run.id === runId) ?? addRun(github, newRun)
  const home = scratch()
  const eventFile = join(home, 'event.json')
  writeFileSync(eventFile, JSON.stringify(event))
  const variables = {
    GITHUB_API_URL: github.url,
    GITHUB_GRAPHQL_URL: `${github.url}/graphql`,
    GITHUB_REPOSITORY: event.repository.full_name,
    GITHUB_RUN_ID: runId,
    RUNNER_NAME,
    ...storage.envFor(runId),
    GITHUB_WORKFLOW_REF: `${event.repository.full_name}/.github/workflows/${workflow}@refs/heads/main`,
    // act's name for what becomes GITHUB_SHA.
    SHA_REF: sha,
    ...FLUSH_VARIABLES,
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
  // On several threads, act can crash with "concurrent map writes" when it runs called workflows side by side.
  const actEnv = { HOME: home, ACT_DISABLE_VERSION_CHECK: '1', GOMAXPROCS: '1' }
  const recordJob = recordJobs(record)
  const { code, output } = await run('act', args, workspace, actEnv, (line) => {
    recordJob(line)
    releaseFailingStep(line)
  })
  Object.assign(record.run, { status: 'completed', conclusion: code === 0 ? 'success' : 'failure' })
  const lines = output
    .split('\n')
    .filter(Boolean)
    .map(parseLine)
    .filter(({ msg }) => !NOISE.test(msg))
  return {
    code,
    jobs: jobsOf(lines),
    artifacts: record.artifacts,
    // Where GitHub fails on an empty matrix, act tries it once, finds no runner and carries on.
    faults: lines
      .filter(({ level, msg }) => level === 'error' || /Skipping unsupported platform/.test(msg))
      .map(({ jobID, msg }) => `${jobID}: ${msg}`),
    log: lines.map(({ jobID = 'act', msg }) => `[${jobID}] ${msg.trimEnd().slice(0, 200)}`).join('\n'),
  }
}
