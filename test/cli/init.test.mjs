// The `init` command. test/examples/init.mjs runs what it writes.
import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import * as recipeLayout from '../support/recipe-layout.mjs'
import { Repository } from '../support/repository.mjs'
import { runCli } from '../support/runner.mjs'
import { edited, MASTER, POLICY, replace, SAMPLE, SCRIPT, SETTINGS } from '../support/sample.mjs'

const SWEEP = '.github/workflows/sweep.yml'
const BENCHMARK = '.github/workflows/benchmark.yml'
const ACTION = 'example/sweep-matrix@v1.2.0'
const LAUNCHER = { 'runners/launch_h200-east.sh': 'srun\n' }
const EVERYTHING = {
  ...SAMPLE,
  ...LAUNCHER,
  'utils/process_result.py': '',
  'utils/collect_eval_results.py': '',
  'configs/ci-priority.yaml': POLICY,
}

const inSubfolder = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`inferencex-e2e/${path}`, text]))

async function init(dir, ...args) {
  const result = await runCli(dir, 'init', '--action', ACTION, ...args)
  return { ...result, dir, read: (file) => readFileSync(join(dir, file), 'utf8') }
}

test.each([
  ['nothing', { 'README.md': '' }, 'Replace this with your benchmark'],
  ['launchers', LAUNCHER, 'runners/launch_'],
  ["InferenceX's scripts", EVERYTHING, 'utils/process_result.py'],
  ['those in a subfolder', inSubfolder(EVERYTHING), 'utils/process_result.py'],
])('in a repository with %s, it writes short and safe workflows', async (_, files, words) => {
  const { code, stdout, read } = await init(Repository.create(files).dir)
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining('"check" a required check') })
  expect(read(BENCHMARK)).toContain(words)
  expect((read(SWEEP) + read(BENCHMARK)).split('\n').length).toBeLessThanOrEqual(220)

  const workflows = [SWEEP, BENCHMARK].map((file) => parse(read(file)))
  for (const { permissions } of workflows) expect(Object.values(permissions)).not.toContain('write')
  const jobs = workflows.flatMap((workflow) => Object.values(workflow.jobs))
  expect(jobs.filter((job) => job['runs-on'] && !job['timeout-minutes'])).toEqual([])
  const steps = jobs.flatMap((job) => job.steps ?? [])
  expect(steps.filter(({ run }) => run?.includes('${{'))).toEqual([])
  expect(new Set(steps.map(({ uses }) => uses).filter((uses) => uses?.includes('sweep')))).toEqual(new Set([ACTION]))

  const { check, ...otherJobs } = workflows[0].jobs
  expect(check).toMatchObject({ if: 'always()', needs: Object.keys(otherJobs) })
})

test('what it writes is valid, and sets the variables of the scripts', async () => {
  const files = { ...EVERYTHING, [SCRIPT]: 'serve $MODEL $EP_SIZE $RANDOM_RANGE_RATIO $RESULT_DIR $NOWHERE\n' }
  const { dir } = await init(Repository.create(files).dir)
  const { code, stderr } = await runCli(dir, 'validate', SCRIPT, SETTINGS)
  expect({ code, unset: stderr.match(/Nothing sets \S+/g) }).toEqual({ code: 0, unset: ['Nothing sets `NOWHERE`,'] })
})

test("it takes the default branch and the policy's labels from the repository, also in a subfolder", async () => {
  const repository = Repository.create(EVERYTHING)
  repository.git('branch', '-m', 'master')
  const { read } = await init(repository.dir, '-C', 'configs')
  const { on, concurrency } = parse(read(SWEEP))
  expect(on.push.branches).toEqual(['master'])
  expect(concurrency.group).toContain('"skip_queue"')
})

test('in a new repository, the default branch is the current one', async () => {
  const repository = new Repository()
  repository.git('init', '--initial-branch', 'trunk')
  const { read } = await init(repository.dir)
  expect(parse(read(SWEEP)).on.push.branches).toEqual(['trunk'])
})

test('a plan does not warn of what the workflow handles: shards and video jobs', async () => {
  const concs = Array.from({ length: 300 }, (_, index) => index + 1)
  const { dir } = Repository.create(SAMPLE).write(
    edited(SAMPLE, { [MASTER]: replace(/conc-start: 4, conc-end: 48/, `conc-list: [${concs}]`) }),
  )
  const videoDir = Repository.create(recipeLayout.SAMPLE).dir
  const everyKey = 'full-sweep --scenario-type fixed-seq-len video-generation'
  for (const [folder, rule] of [
    [dir, 'matrix-too-big'],
    [videoDir, 'unusual-kind'],
  ]) {
    const findings = async () => (await runCli(folder, 'plan', '--generate', everyKey)).stderr
    expect(await findings()).toContain(rule)
    await init(folder)
    expect(await findings()).not.toContain(rule)
  }
})

/** Runs the benchmark job's launch step and the one after it, for a single-node job. Lists what would be uploaded. */
async function launch(files, variables = {}) {
  const { dir, read } = await init(new Repository().write(files).dir)
  const { steps, defaults } = parse(read(BENCHMARK)).jobs.benchmark
  const [launchStep, resultStep, uploadStep] = steps.slice(2)
  const cwd = join(dir, defaults?.run['working-directory'] ?? '.')
  const env = { PATH: process.env.PATH, RUNNER_NAME: 'h200-east_0', RESULT_FILENAME: 'job', ...variables }
  const hasPassed = [launchStep, resultStep].every(
    ({ run }) => spawnSync('bash', ['-ec', run], { cwd, env, stdio: 'ignore' }).status === 0,
  )
  return { hasPassed, uploaded: hasPassed ? readdirSync(join(dir, uploadStep.with.path)) : [] }
}

test('a launcher in a subfolder runs there, with that as its workspace and with its settings', async () => {
  const files = inSubfolder({
    ...SAMPLE,
    'benchmarks/runtime_settings.sh': 'export PORT=80\n',
    'runners/launch_h200-east.sh': 'touch "$GITHUB_WORKSPACE/job-$IS_MULTINODE-$PORT.json" job.json\n',
  })
  expect(await launch(files)).toEqual({ hasPassed: true, uploaded: ['job-false-80.json', 'job.json'] })
})

test('in a subfolder, every upload and the eval collector are looked for there', async () => {
  const { read } = await init(Repository.create(inSubfolder(EVERYTHING)).dir)
  const uploads = parse(read(BENCHMARK)).jobs.benchmark.steps.flatMap((step) => step.with?.path?.split('\n') ?? [])
  expect(new Set(uploads.map((path) => path.split('/')[0]))).toEqual(new Set(['inferencex-e2e', '!**']))
  expect(read(SWEEP)).toContain('project/inferencex-e2e/utils/collect_eval_results.py')
})

test('a result may appear after its launcher has ended', async () => {
  const files = { 'runners/launch_h200-east.sh': '(sleep 0.5 && touch job.json) &\n' }
  expect(await launch(files)).toEqual({ hasPassed: true, uploaded: ['job.json'] })
})

test.each([
  ['meta_env.json', { hasPassed: false, uploaded: [] }],
  ['meta_env.json results_1.json', { hasPassed: true, uploaded: ['meta_env.json', 'results_1.json'] }],
])('an eval passes only with scores, even if no script checks them: %s', async (written, expected) => {
  expect(await launch({ 'runners/launch_h200-east.sh': `touch ${written}\n` }, { EVAL_ONLY: 'true' })).toEqual(expected)
})

test('--settings says where the settings go, and the workflow reads them there', async () => {
  const { dir, read } = await init(Repository.create(SAMPLE).dir, '-C', 'configs', '--settings', 'our sweep.yaml')
  expect(parse(read(SWEEP)).jobs.plan.steps[0].with.settings).toBe('configs/our sweep.yaml')
  expect(parse(read('configs/our sweep.yaml'))).toMatchObject({ version: 1 })
  expect(existsSync(join(dir, SETTINGS))).toBe(false)
})

test('it writes nothing if --settings is outside the repository', async () => {
  const { dir } = new Repository().write({ 'project/README.md': '' })
  const { code, stderr } = await init(join(dir, 'project'), '--settings', '../sweep.yaml')
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining('inside the repository') })
  expect(readdirSync(dir, { recursive: true })).toHaveLength(2)
})

test('it needs no git', async () => {
  const { code, read } = await init(new Repository().write(LAUNCHER).dir)
  expect(code).toBe(0)
  expect(parse(read(SWEEP)).on.push.branches).toEqual(['main'])
})

test.each([SWEEP, BENCHMARK, SETTINGS])('it writes nothing if %s exists', async (file) => {
  const { code, stderr, dir, read } = await init(Repository.create({ [file]: 'mine: [' }).dir)
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(file) })
  expect([SWEEP, BENCHMARK, SETTINGS].filter((path) => existsSync(join(dir, path)))).toEqual([file])
  expect(read(file)).toBe('mine: [')
})

test.each([[[]], [['--action', 'example/sweep-matrix']], [['--action', 'a/b@v1\nrun: c']]])(
  'the flags %j are wrong usage',
  async (flags) => {
    const { dir } = new Repository().write({ 'README.md': '' })
    expect((await runCli(dir, 'init', ...flags)).code).toBe(2)
    expect(readdirSync(dir)).toEqual(['README.md'])
  },
)
