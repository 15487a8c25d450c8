// The commands that answer a maintainer's questions, and the flags of `changelog add` that name keys.
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { runCli } from './support/runner.mjs'
import {
  AGENTIC,
  addEntry,
  CHANGELOG,
  MASTER,
  MULTI,
  MULTI_AGENTIC,
  OTHER,
  OTHER_MASTER,
  replace,
  SCRIPT,
  SINGLE,
} from './support/sample.mjs'
import { planIn, sampleWith } from './support/scenarios.mjs'

const LAUNCHER = 'runners/launch_h200-east.sh'
const MORE_POINTS = { [MASTER]: replace('conc-start: 8, conc-end: 16', 'conc-start: 8, conc-end: 32') }

describe('keys', () => {
  const { dir } = sampleWith({
    [LAUNCHER]: 'source lib.sh\n',
    'runners/lib.sh': '',
    'runners/common.sh': 'srun "$@"\n',
  })
  symlinkSync('common.sh', join(dir, 'runners/launch_gb200-west.sh'))

  test.each([
    [[], [OTHER, SINGLE, MULTI, AGENTIC, MULTI_AGENTIC]],
    [
      ['*-agentic', OTHER],
      [AGENTIC, MULTI_AGENTIC, OTHER],
    ],
    [
      ['--image', 'VLLM'],
      [SINGLE, AGENTIC],
    ],
    [['--image', 'nothing'], []],
    [['--uses', SCRIPT], [SINGLE]],
    [['--uses', '1p2d.yaml'], [MULTI]],
    [
      ['--uses', 'lib.sh'],
      [SINGLE, AGENTIC],
    ],
    [
      ['--uses', `./${LAUNCHER}`],
      [SINGLE, AGENTIC],
    ],
    [['*-agentic', '--uses', 'runners/common.sh'], [MULTI_AGENTIC]],
  ])('%j', async (args, keys) => {
    const { code, stdout } = await runCli(dir, 'keys', ...args, '--format', 'json')
    expect([code, JSON.parse(stdout).map(({ key }) => key)]).toEqual([0, keys])
  })

  test('counts the jobs that an entry for the key would plan', async () => {
    const { jobs } = await planIn(sampleWith().write({ [CHANGELOG]: addEntry(SINGLE) }).dir)
    const [, line] = (await runCli(dir, 'keys', SINGLE)).stdout.split('\n')
    expect(line.split(/ +/)).toEqual([SINGLE, 'h200', String(jobs.length), 'example/vllm:v1.0', SCRIPT])
  })

  test.each([
    [[`${SINGLE}x`], `Did you mean \`${SINGLE}\``],
    [['h200'], 'Did you mean `*h200*`'],
    [['--uses', '1p3d.yaml'], 'Did you mean `1p2d.yaml`'],
  ])('refuses %j', async (args, words) => {
    expect(await runCli(dir, 'keys', ...args)).toMatchObject({ code: 1, stderr: expect.stringContaining(words) })
  })

  test('lists the sound keys beside one at fault', async () => {
    const broken = sampleWith({ [OTHER_MASTER]: replace('tp: 1', 'tp: x') })
    expect(await runCli(broken.dir, 'keys')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('4 keys'),
      stderr: expect.stringContaining(OTHER),
    })
  })
})

describe('explain', () => {
  test.each([
    ['are as on the base', {}],
    [`runs it: 7 benchmarks and 2 evals.*${CHANGELOG}:9`, { [CHANGELOG]: addEntry('heron-*-vllm') }],
    ['leaves out `config`', MORE_POINTS, '--select', 'changelog'],
    ['leaves out `scripts`', { [SCRIPT]: replace('0.90', '0.95') }],
    ['without giving it a new point', { [MASTER]: replace('conc-end: 16', 'conc-end: 8') }],
    ['a shared launch file selects no key', { [LAUNCHER]: 'srun\n' }],
    ['leave none of its jobs', { [CHANGELOG]: addEntry(SINGLE, { more: ['scenario-type: [agentic-coding]'] }) }],
    ['removes the key', { [MASTER]: replace(`${SINGLE}:`, `${SINGLE}-2:`) }],
    ['1 error must be fixed', { [CHANGELOG]: addEntry('nothing') }],
  ])('says: %s', async (words, edits, ...args) => {
    expect((await runCli(sampleWith().write(edits).dir, 'explain', SINGLE, ...args)).stdout).toMatch(new RegExp(words))
  })

  test('gives the place, the grid, the files and the last entries, the newest first', async () => {
    const { dir } = sampleWith({ [CHANGELOG]: addEntry('heron-*', { description: 'All of Heron' }) })
    const { code, stdout } = await runCli(dir, 'explain', SINGLE)
    expect(code).toBe(0)
    expect(stdout).toMatch(
      new RegExp(`${MASTER}:1\n.*8k1k +4 +8 +16 +32 +48.*${SCRIPT}.*All of Heron.*Add Heron on H200`, 's'),
    )
    expect(stdout).not.toContain('Add Wren')
    expect(await runCli(dir, 'explain', 'heron-*')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Name one'),
    })
  })
})

describe('changelog add', () => {
  const add = ({ dir }, ...args) => runCli(dir, 'changelog', 'add', '--description', 'Again', ...args)

  test('--keys names keys that have not changed, and keeps a pattern', async () => {
    const repository = sampleWith()
    expect((await add(repository, '--keys', 'nothing')).code).toBe(1)
    await add(repository, '--keys', `${OTHER},`, '*-agentic')
    expect(repository.read(CHANGELOG)).toContain('- "*-agentic"')
    expect((await planIn(repository.dir)).keys).toEqual([OTHER, AGENTIC, MULTI_AGENTIC])
  })

  test('--append-only runs the new point alone', async () => {
    const repository = sampleWith().write(MORE_POINTS)
    await add(repository, '--append-only')
    expect((await planIn(repository.dir)).jobs.map(({ conc }) => conc)).toEqual([32])
  })

  test('--append-only writes nothing where the plan would refuse it', async () => {
    const repository = sampleWith().write({ [MASTER]: replace('vllm:v1.0', 'vllm:v1.1') })
    expect(await add(repository, '--append-only')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('[append-only]'),
    })
    expect(repository.git('diff', '--', CHANGELOG)).toBe('')
  })
})
