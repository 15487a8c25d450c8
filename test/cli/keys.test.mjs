// The `keys` command.
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runCli } from '../support/runner.mjs'
import {
  AGENTIC,
  addEntry,
  CHANGELOG,
  MULTI,
  MULTI_AGENTIC,
  OTHER,
  OTHER_MASTER,
  replace,
  SCRIPT,
  SINGLE,
} from '../support/sample.mjs'
import { planIn, sampleWith } from '../support/scenarios.mjs'

const LAUNCHER = 'runners/launch_h200-east.sh'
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
  expect({ code, keys: JSON.parse(stdout).map(({ key }) => key) }).toEqual({ code: 0, keys })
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

test('lists the valid keys even if another key has an error', async () => {
  const broken = sampleWith({ [OTHER_MASTER]: replace('tp: 1', 'tp: x') })
  expect(await runCli(broken.dir, 'keys')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('4 keys'),
    stderr: expect.stringContaining(OTHER),
  })
})
