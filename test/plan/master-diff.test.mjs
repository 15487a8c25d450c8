// Which keys count as changed when a master file or the runners file is edited.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import {
  AGENTIC,
  addEntry,
  CHANGELOG,
  KEYS,
  MASTER,
  MULTI,
  OTHER,
  OTHER_MASTER,
  RUNNERS,
  replace,
} from '../support/sample.mjs'
import { NO_CHANGES } from '../support/scenarios.mjs'

const newImage = replace('sglang:v3.0', 'sglang:v3.1')

test('a key with new points and no entry runs all its jobs, after those of the entries, with a warning', async () => {
  const plan = await planOf({ [OTHER_MASTER]: replace('[16, 64]', '[16, 64, 128]'), [CHANGELOG]: addEntry(MULTI) })
  expect(plan).toMatchObject({ keys: [MULTI, OTHER], rules: ['no-entry'], changes: { modified: [OTHER] } })
  expect(plan.jobs.filter(({ kind }) => kind === 'single-node').map(({ conc }) => conc)).toEqual([16, 64, 128])
})

test.each([
  ['changelog', [MULTI]],
  ['config', [OTHER]],
])('select: %s', async (select, keys) => {
  const plan = await planOf({ [OTHER_MASTER]: newImage, [CHANGELOG]: addEntry(MULTI) }, { args: ['--select', select] })
  expect(plan).toMatchObject({ keys, changes: { modified: [OTHER] } })
})

test('a key that only loses points, or is removed, is listed and does not run', async () => {
  const plan = await planOf({ [OTHER_MASTER]: replace('[16, 64]', '[16]'), [MASTER]: replace(KEYS[MULTI], '') })
  expect(plan).toMatchObject({ jobs: [], findings: [], changes: { added: [], removed: [MULTI], modified: [OTHER] } })
  expect(plan.reason).toContain('only lose points')
})

test('an edit to a cluster record changes the keys that offload', async () => {
  expect((await planOf({ [RUNNERS]: replace('1_000_000', '2_000_000') })).changes).toEqual({
    ...NO_CHANGES,
    modified: [AGENTIC],
  })
})

test('an empty additional-settings is not a change', async () => {
  const plan = await planOf({ [MASTER]: replace('num-worker: 2,', 'num-worker: 2, additional-settings: [],') })
  expect(plan.changes.modified).toEqual([])
})

test('an edit to an anchor changes every key that uses it', async () => {
  const base = {
    [OTHER_MASTER]: `${KEYS[OTHER].replace(':\n', ': &wren\n')}copy:\n  <<: *wren\n  model: other\npinned:\n  <<: *wren\n  image: pinned\n`,
  }
  expect((await planOf({ [OTHER_MASTER]: newImage }, { base })).changes.modified).toEqual(['copy', OTHER])
})
