// The `init` command. test/examples/init.mjs runs what it writes.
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

async function init(dir, ...args) {
  const result = await runCli(dir, 'init', '--action', ACTION, ...args)
  return { ...result, dir, read: (file) => readFileSync(join(dir, file), 'utf8') }
}

test.each([
  ['nothing', { 'README.md': '' }, 'Replace this with your benchmark'],
  ['launchers', LAUNCHER, 'runners/launch_'],
  ["InferenceX's scripts", EVERYTHING, 'utils/process_result.py'],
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
