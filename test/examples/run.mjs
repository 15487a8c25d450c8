// Lints the examples, and runs them as committed. Arguments narrow the checks: `npm run test:examples -- minimal`.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { chmodSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse, stringify } from 'yaml'
import { startGitHub } from '../support/github.mjs'
import * as recipeLayout from '../support/recipe-layout.mjs'
import { Repository, scratch } from '../support/repository.mjs'
import { PROJECT, plainEvent, pullRequestEvent, runAction, runCli } from '../support/runner.mjs'
import {
  addEntry,
  CHANGELOG,
  MASTER,
  MULTI,
  OTHER,
  OTHER_MASTER,
  replace,
  SAMPLE,
  SETTINGS,
} from '../support/sample.mjs'
import { act, run } from './act.mjs'
import { initChecks, initialize } from './init.mjs'
import { migrationChecks } from './migration.mjs'

const missing = ['act', 'actionlint'].filter((program) => spawnSync(program, ['--version']).error)
if (missing.length > 0) {
  console.error(`Not on PATH: ${missing.join(' and ')}. Install the makers' releases, or conda-forge's:
  micromamba create -y -p "$PWD/.tools" -c conda-forge act actionlint
  PATH="$PWD/.tools/bin:$PATH" npm run test:examples`)
  process.exit(1)
}

const example = (name) => readFileSync(join(PROJECT, 'examples', name), 'utf8')
const WORKFLOWS = readdirSync(join(PROJECT, 'examples')).filter((name) => name.endsWith('.yml'))
const installed = Repository.create(
  Object.fromEntries(WORKFLOWS.map((name) => [`.github/workflows/${name}`, example(name)])),
)

const HERON = { [CHANGELOG]: addEntry('heron-*') }
const WREN = { [CHANGELOG]: addEntry(OTHER) }
const NOTHING = { 'README.md': 'No key changes.\n' }

/** The sample lacks only a multi-node 1k1k job to fill every list of `search-space-config`. */
const EVERY_LIST = {
  ...HERON,
  [MASTER]: replace(
    '  kv-p2p-transfer: nixl\n  scenarios:\n    fixed-seq-len:\n',
    `$&      - isl: 1024
        osl: 1024
        search-space:
          - conc-list: [4, 8]
            prefill: { num-worker: 1, tp: 4, ep: 1, dp-attn: false }
            decode: { num-worker: 1, tp: 4, ep: 1, dp-attn: false }
`,
  ),
}

function pullRequest(files, { eventName = 'pull_request', sample = SAMPLE, ...options } = {}) {
  const repository = Repository.create(sample)
  const commits = repository.propose(files)
  const sha = eventName === 'pull_request' ? commits.merge : commits.base
  return { repository, eventName, event: pullRequestEvent(commits, options), sha, head: commits.merge }
}

function push(files) {
  const repository = Repository.create(SAMPLE)
  const before = repository.sha('HEAD')
  const after = repository.commit(files)
  const event = plainEvent({ ref: 'refs/heads/main', before, after })
  return { repository, eventName: 'push', event, sha: after, head: after }
}

function dispatch(files, inputs) {
  const repository = Repository.create(SAMPLE)
  const { base, head } = repository.propose(files)
  return { repository, eventName: 'workflow_dispatch', event: plainEvent({ inputs }), sha: base, head }
}

/** `body` makes the comment from the pull request's head. */
function comment(body, { by = 'MEMBER', ...options } = {}) {
  const repository = Repository.create(SAMPLE)
  const commits = repository.propose(WREN)
  const event = plainEvent({
    action: 'created',
    sender: { login: 'sender' },
    issue: { number: 7, pull_request: { url: 'pulls/7' } },
    comment: { body: body(commits.head), author_association: by },
  })
  const shown = [pullRequestEvent(commits, options), commits.merge]
  return {
    repository,
    eventName: 'issue_comment',
    event,
    shown,
    sha: commits.base,
    head: options.fork ? commits.head : commits.merge,
  }
}

/** A `python3` that prints these jobs in the generator's place. */
function generatorGiving(jobs) {
  const { dir } = new Repository().write({
    'jobs.json': JSON.stringify(jobs),
    python3: '#!/bin/sh\ncat "$(dirname "$0")/jobs.json"\n',
  })
  chmodSync(join(dir, 'python3'), 0o755)
  return {
    inputs: { 'jobs-from': join(dir, 'jobs.json'), select: 'changelog' },
    env: { PATH: `${dir}:${process.env.PATH}` },
  }
}

const fork = (options) => pullRequest(WREN, { eventName: 'pull_request_target', fork: true, ...options })

let lastLog = ''

/** Runs the workflow, and then the action alone with `inputs`, for the plan that the workflow should have run. */
async function play(
  workflow,
  { repository, head, shown, ...trigger },
  { inputs, env, workspace = installed.dir } = {},
) {
  const github = await startGitHub(repository)
  github.permissions.sender = 'write'
  if (shown) github.showPull(...shown)
  if (trigger.event.pull_request) github.showPull(trigger.event, head)
  try {
    const result = await act(workflow, { ...trigger, workspace, github, env: { ORIGIN: repository.dir, ...env } })
    lastLog = result.log
    const hasLinks = github.comments.some(({ body }) => body.includes('unofficialRun=1000'))
    const plan = await runAction({ ...trigger, workspace: scratch(), github, inputs: { ...inputs, comments: 'none' } })
    assert.equal(plan.code, 0, plan.stdout)
    const benchmarks = result.jobs.filter(({ checkedOut, echoed }) => checkedOut !== undefined || echoed.length > 0)
    return { ...result, benchmarks, hasLinks, plan, head }
  } finally {
    github.close()
  }
}

const byName = (jobs) => jobs.toSorted((a, b) => a.name.localeCompare(b.name))
const ids = (jobs) => jobs.map(({ id }) => id)

function assertClean({ code, faults }) {
  assert.deepEqual(faults, [])
  assert.equal(code, 0, 'act failed')
}

/** Each job of the plan ran once, with all its values and at the planned commit, and the links and a green check came last. */
function assertRanPlan(result, count, toMatrixJob = (job) => job) {
  const { benchmarks, jobs, plan, head } = result
  assertClean(result)
  assert.equal(plan.jobs.length, count)
  assert.deepEqual(byName(benchmarks.flatMap(({ echoed }) => echoed.map(toMatrixJob))), byName(plan.jobs))
  assert.deepEqual(new Set(benchmarks.map(({ checkedOut }) => checkedOut)), new Set([head]))
  assert.match(ids(jobs.slice(-2)).sort().join(), /check,links$/)
}

/** Only the plan and the check ran. The check is red if the plan has jobs that are held. */
function assertRanNone({ jobs }, reason, check = 'success') {
  const ended = jobs.map(({ conclusion }) => conclusion)
  assert.deepEqual(ended, ['success', check], `${ids(jobs)} ran`)
  assert.match(jobs[0].printed, reason)
  assert.match(jobs[1].id, /check$/)
}

const assertEveryKind = ({ plan }) => assert.equal(new Set(plan.jobs.map(({ kind }) => kind)).size, 8)

/** full.yml's jobs lack the four fields that `matrix` adds, so each is found in the plan by its other values. */
function assertFullRanPlan(result, count) {
  const sorted = (job) => JSON.stringify(job, (_, value) => (isMap(value) ? Object.entries(value).sort() : value))
  const isMap = (value) => value?.constructor === Object
  const planned = new Map(
    result.plan.jobs.map((job) => {
      const { 'config-key': _key, kind: _kind, gpus: _gpus, name: _name, ...values } = job
      return [sorted(job.kind === 'video' ? { ...values, gpus: job.gpus } : values), job]
    }),
  )
  assertRanPlan(result, count, (job) => planned.get(sorted(job)) ?? assert.fail(`not planned: ${sorted(job)}`))
  assert.match(result.jobs[0].name, /\/check-changelog$/)
  for (const { name, echoed } of result.benchmarks) {
    const prefix = echoed[0]['eval-only'] ? 'eval' : echoed[0].prefill ? 'multi-node' : 'single-node'
    assert.ok(name.includes(`/${prefix} `), `${name} should start with ${prefix}`)
  }
}

const playFull = (trigger, env) =>
  play('full.yml', trigger, { inputs: { 'require-label': true, reuse: 'command' }, env })

/** act ignores `concurrency`, so a workflow of one step prints the group. */
async function groupOf(workflow, trigger) {
  const { on, concurrency } = parse(workflow)
  const steps = [{ env: { GROUP: concurrency.group }, run: 'echo "$GROUP"' }]
  const probe = stringify({ on, jobs: { probe: { 'runs-on': 'ubuntu-latest', steps } } })
  const workspace = Repository.create({ '.github/workflows/probe.yml': probe }).dir
  return (await play('probe.yml', trigger, { workspace })).jobs[0].printed.trim()
}

/** An unrelated label, a title edit and a merge each get a group of their own. */
async function assertGroups(workflow) {
  const labeled = (label) => pullRequest(NOTHING, { action: 'labeled', label, labels: [label] })
  assert.equal(await groupOf(workflow, pullRequest(NOTHING)), 'sweep-7')
  assert.equal(await groupOf(workflow, labeled('Full-Sweep-Enabled')), 'sweep-7')
  assert.equal(await groupOf(workflow, labeled('documentation')), 'sweep-1000')
  const edited = (changes) => {
    const trigger = pullRequest(NOTHING, { action: 'edited' })
    return { ...trigger, event: { ...trigger.event, changes } }
  }
  assert.equal(await groupOf(workflow, edited({ base: { ref: { from: 'parent' } } })), 'sweep-7')
  assert.equal(await groupOf(workflow, edited({ title: { from: 'Old' } })), 'sweep-1000')
  assert.equal(await groupOf(workflow, push(NOTHING)), 'sweep-1000')
}

const checks = {
  ...Object.fromEntries(
    WORKFLOWS.map((name) => [
      `${name} passes actionlint`,
      async () => {
        const { code, output } = await run('actionlint', [`.github/workflows/${name}`], installed.dir)
        assert.equal(code, 0, output)
      },
    ]),
  ),

  'every workflow states its permissions, always runs its check, and puts no expression in a script'() {
    for (const name of WORKFLOWS) {
      const { permissions, jobs } = parse(example(name))
      assert.ok(permissions, `${name} has no permissions`)
      assert.match((jobs.check ?? jobs['fork-check']).if, /^always\(\)/)
      for (const job of Object.values(jobs))
        if (job['runs-on']?.includes('matrix')) assert.ok(job['timeout-minutes'], name)
      for (const step of Object.values(jobs).flatMap(({ steps = [] }) => steps))
        assert.doesNotMatch(step.run ?? '', /\$\{\{/, `${name} has an expression in a script`)
    }
  },

  async 'sweep-matrix.yaml is valid'() {
    const { dir } = new Repository().write({ ...SAMPLE, [SETTINGS]: example('sweep-matrix.yaml') })
    const { code, stderr } = await runCli(dir, 'validate')
    assert.equal(code, 0, stderr)
  },

  async 'minimal.yml runs every kind of job'() {
    const result = await play('minimal.yml', pullRequest(HERON))
    assertRanPlan(result, 18)
    assertEveryKind(result)
    assert.ok(result.hasLinks)
  },

  async 'minimal.yml runs nothing for an empty plan'() {
    assertRanNone(await play('minimal.yml', pullRequest(NOTHING)), /No jobs: no key changed/)
  },

  'full.yml is under 200 lines'() {
    assert.ok(example('full.yml').split('\n').length < 200)
  },

  async 'full.yml runs the canary, and then every list'() {
    const result = await playFull(pullRequest(EVERY_LIST, { labels: ['full-sweep-enabled'] }))
    assertFullRanPlan(result, 19)
    assertEveryKind(result)
    assert.equal(result.benchmarks[0].id, 'canary')
    assert.deepEqual(result.benchmarks[0].echoed, result.plan.json('canary-config'))
    assert.deepEqual(
      new Set([...ids(result.jobs), 'single-node-video']),
      new Set(Object.keys(parse(example('full.yml')).jobs)),
    )
    assert.ok(result.hasLinks)
  },

  async 'full.yml runs video jobs'() {
    const files = { [recipeLayout.CHANGELOG]: recipeLayout.runAll(recipeLayout.VIDEO) }
    assertFullRanPlan(
      await playFull(pullRequest(files, { sample: recipeLayout.SAMPLE, labels: ['full-sweep-enabled'] })),
      2,
    )
  },

  async 'full.yml stops at a failed canary'() {
    const result = await playFull(pullRequest(EVERY_LIST, { labels: ['full-sweep-enabled'] }), { FAIL_JOBS: '1' })
    assert.deepEqual(ids(result.benchmarks), ['canary'])
    assert.equal(result.jobs.find(({ id }) => id === 'check').conclusion, 'failure')
  },

  async 'full.yml runs after the merge, with no label and no canary'() {
    const result = await playFull(push(WREN))
    assertFullRanPlan(result, 3)
    assert.ok(!ids(result.jobs).includes('canary'))
  },

  async 'full.yml runs nothing without a sweep label'() {
    assertRanNone(await playFull(pullRequest(WREN)), /needs a sweep label/, 'failure')
  },

  async 'full.yml runs nothing for an empty plan'() {
    assertRanNone(await playFull(pullRequest(NOTHING, { labels: ['full-sweep-enabled'] })), /No jobs: no key changed/)
  },

  async 'full.yml fails on a length that it has no job for'() {
    const files = { ...WREN, [OTHER_MASTER]: replace('isl: 8192', 'isl: 2048') }
    const { code, jobs } = await playFull(pullRequest(files, { labels: ['full-sweep-enabled'] }))
    assert.equal(code, 1)
    assert.deepEqual(ids(jobs), ['check-changelog', 'check'])
    assert.match(jobs[0].printed, /no job for the length of wren/)
  },

  'full.yml cancels a sweep only for an event that replaces it': () => assertGroups(example('full.yml')),

  async 'init cancels a sweep only for an event that replaces it'() {
    await assertGroups(readFileSync(join(await initialize({}), '.github/workflows/sweep.yml'), 'utf8'))
  },

  async "own-generator.yml runs the generator's jobs, also of a kind that we do not know"() {
    const trigger = pullRequest(WREN)
    const { stdout } = await runCli(trigger.repository.dir, 'plan', '--format', 'search-space')
    const jobs = { ...JSON.parse(stdout), speech: [{ runner: 'h200', 'scenario-type': 'speech' }] }
    const result = await play('own-generator.yml', trigger, generatorGiving(jobs))
    assertRanPlan(result, 4)
    assert.match(result.log, /1 job only in yours/)
  },

  async 'own-generator.yml runs nothing without a new entry'() {
    assertRanNone(await play('own-generator.yml', pullRequest(NOTHING), generatorGiving([])), /holds none/)
  },

  ...initChecks,
  ...migrationChecks,

  async 'manual.yml sweeps another branch'() {
    const generate = `test-config --config-keys "wren-*" ${MULTI}`
    const files = { [OTHER_MASTER]: replace('sglang:v3.0', 'sglang:v3.1') }
    const trigger = dispatch(files, { generate, ref: 'topic', 'trim-conc': 'true' })
    assertRanPlan(
      await play('manual.yml', trigger, { inputs: { generate, 'head-ref': 'topic', 'trim-conc': true } }),
      4,
    )
  },

  async 'comment.yml sweeps for a maintainer, and not for a stranger'() {
    const inputs = { 'pull-request': '7' }
    const result = await play(
      'comment.yml',
      comment(() => '/sweep'),
      { inputs },
    )
    assertRanPlan(result, 3)
    assert.ok(result.hasLinks)
    assert.deepEqual(
      (
        await play(
          'comment.yml',
          comment(() => '/sweep', { by: 'NONE' }),
          { inputs },
        )
      ).jobs,
      [],
    )
  },

  async 'comment.yml sweeps a fork only at the head that the comment names'() {
    const inputs = { 'pull-request': '7' }
    assertRanNone(
      await play(
        'comment.yml',
        comment(() => '/sweep', { fork: true }),
        { inputs },
      ),
      /full id/,
      'failure',
    )
    const trigger = comment((sha) => `/sweep ${sha}`, { fork: true })
    assertRanPlan(await play('comment.yml', trigger, { inputs: { ...inputs, 'head-ref': trigger.head } }), 3)
  },

  async 'fork.yml runs an approved fork'() {
    const result = await play(
      'fork.yml',
      fork({ action: 'labeled', label: 'sweep-enabled', labels: ['sweep-enabled'] }),
    )
    assertRanPlan(result, 2)
    assert.ok(result.hasLinks)
  },

  async 'fork.yml is refused its checkout without allow-unsafe-pr-checkout'() {
    const text = replace(/.*allow-unsafe-pr-checkout: true\n/, '')(example('fork.yml'))
    const workspace = Repository.create({ '.github/workflows/fork.yml': text }).dir
    const trigger = fork({ action: 'labeled', label: 'sweep-enabled', labels: ['sweep-enabled'] })
    const { code, benchmarks, log } = await play('fork.yml', trigger, { workspace })
    assert.deepEqual([code, benchmarks], [1, []])
    assert.match(log, /Refusing a fork's commit/)
  },

  async 'fork.yml runs nothing after a further push'() {
    assertRanNone(await play('fork.yml', fork({ labels: ['sweep-enabled'] })), /Held: a fork runs only on/, 'failure')
  },
}

const words = process.argv.slice(2)
const chosen = Object.entries(checks).filter(([name]) => words.every((word) => name.includes(word)))
let failed = 0
for (const [name, check] of chosen) {
  lastLog = ''
  try {
    await check()
    console.log(`ok    ${name}`)
  } catch (error) {
    failed++
    console.log(`FAIL  ${name}\n${error.message.slice(0, 4000)}\n${lastLog.split('\n').slice(-40).join('\n')}`)
  }
}
console.log(`${chosen.length - failed} passed, ${failed} failed`)
process.exitCode = failed > 0 || chosen.length === 0 ? 1 : 0
