// The `validate` command.
import { expect, test } from 'vitest'
import { Repository } from '../support/repository.mjs'
import { runCli } from '../support/runner.mjs'
import {
  CHANGELOG,
  KEYS,
  MASTER,
  OTHER,
  OTHER_MASTER,
  RUNNERS,
  replace,
  SAMPLE,
  SETTINGS,
  SINGLE,
} from '../support/sample.mjs'
import { chain } from '../support/scenarios.mjs'

const sampleFolder = (edits) => new Repository().write(SAMPLE).write(edits).dir
const places = ({ stderr }) => stderr.match(/^\S+ \w+/gm)
const faulty = {
  [MASTER]: replace('tp: 4,', 'tp: 0,'),
  [OTHER_MASTER]: replace('runner: mi355x', 'runner: mi355x-b'),
  [RUNNERS]: replace('[gb200-west_0]', '[]'),
  [CHANGELOG]: chain(replace('description', 'summary'), replace(OTHER, 'long-gone')),
}

test('passes clean files, with no git', async () => {
  expect(await runCli(sampleFolder({}), 'validate')).toEqual({
    code: 0,
    stdout: 'Checked 5 keys and 2 entries: 0 errors, 0 warnings.\n',
    stderr: '',
  })
})

test.each(['changelog-file', 'runners-file', 'priority-file', 'contribution-template'])(
  'finds a mistyped %s',
  async (name) => {
    expect(places(await runCli(sampleFolder({ [SETTINGS]: `${name}: typo.yaml` }), 'validate'))).toEqual([
      'typo.yaml:1: error',
    ])
  },
)

test('reports every file', async () => {
  const result = await runCli(sampleFolder(faulty), 'validate')
  expect({ code: result.code, places: places(result) }).toEqual({
    code: 1,
    places: [
      `${MASTER}:14: error`,
      `${RUNNERS}:3: error`,
      `${CHANGELOG}:1: error`,
      `${CHANGELOG}:2: error`,
      `${OTHER_MASTER}:7: warning`,
    ],
  })
})

test('checks only the files that a hook passes, each by the rules for its kind of file', async () => {
  const dir = sampleFolder({ ...faulty, [SETTINGS]: 'max-jobs: 5' })
  expect(await runCli(dir, 'validate', OTHER_MASTER, SETTINGS)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('1 key and 0 entries: 0 errors, 1 warning'),
  })
  expect(places(await runCli(dir, 'validate', RUNNERS))).toEqual([`${RUNNERS}:3: error`])
  expect((await runCli(sampleFolder({ [OTHER_MASTER]: KEYS[SINGLE] }), 'validate', OTHER_MASTER)).stderr).toContain(
    '[duplicate-key]',
  )
})
