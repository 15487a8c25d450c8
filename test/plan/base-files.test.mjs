// Planning a change whose base revision has broken files.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import {
  AGENTIC,
  addEntry,
  CHANGELOG,
  entry,
  KEYS,
  MASTER,
  MULTI,
  OTHER,
  OTHER_MASTER,
  RUNNERS,
  replace,
  SAMPLE,
  SINGLE,
} from '../support/sample.mjs'
import { chain, NO_CHANGES } from '../support/scenarios.mjs'

test('a faulty key or old entry that the change leaves alone stops nothing', async () => {
  const base = {
    [MASTER]: chain(replace('tp: 4,', 'tp: 0,'), replace('[16, 32]', '[16, 32')),
    [CHANGELOG]: replace('pr-link', 'link'),
  }
  expect(await planOf({ [CHANGELOG]: addEntry(MULTI) }, { base })).toMatchObject({ keys: [MULTI], findings: [] })
  expect((await planOf({ [CHANGELOG]: addEntry(SINGLE) }, { base })).rules).toEqual(['invalid-value'])
})

test('a repaired key is modified, and all its points are new', async () => {
  const plan = await planOf({ [OTHER_MASTER]: KEYS[OTHER] }, { base: { [OTHER_MASTER]: replace('tp: 1', 'tp: 0') } })
  expect({ modified: plan.changes.modified, jobs: plan.jobs.length }).toEqual({ modified: [OTHER], jobs: 3 })
})

test.each([
  ['inside a key', replace('[16, 32]', '[16, 32')],
  ['at the margin', (text) => `<<<<<<< HEAD\n${text}`],
])('a master file that is broken %s starts no sweep, and entries still select', async (_, damage) => {
  const repaired = SAMPLE[MASTER].replace('vllm:v1.0', 'vllm:v1.1').replace(KEYS[AGENTIC], '')
  const edits = { [MASTER]: repaired, [OTHER_MASTER]: KEYS[OTHER] + KEYS[AGENTIC], [CHANGELOG]: addEntry(MULTI) }
  expect(await planOf(edits, { base: { [MASTER]: damage } })).toMatchObject({
    keys: [MULTI],
    changes: NO_CHANGES,
    rules: ['broken-base'],
  })
})

test.each([
  ['does not parse', replace('- config-keys: ["wren', 'config-keys: ["wren')],
  ['has lost a dash', replace('- config-keys: ["wren', '  config-keys: ["wren')],
])('a changelog that %s has no new entry', async (_, damage) => {
  const plan = await planOf({ [CHANGELOG]: SAMPLE[CHANGELOG] }, { base: { [CHANGELOG]: damage } })
  expect(plan).toMatchObject({ code: 0, jobs: [], rules: ['broken-base'] })
})

test('a changelog that gets its right name back has no new entry', async () => {
  const base = { [CHANGELOG]: null, 'perf-changelog.yml': SAMPLE[CHANGELOG] }
  expect(await planOf({ [CHANGELOG]: SAMPLE[CHANGELOG], 'perf-changelog.yml': null }, { base })).toMatchObject({
    jobs: [],
    findings: [],
  })
})

test('an invalid old entry can be fixed without counting as new', async () => {
  const base = { [CHANGELOG]: replace('config-keys: ["wren', 'config_keys: ["wren') }
  expect(await planOf({ [CHANGELOG]: SAMPLE[CHANGELOG] + entry(MULTI) }, { base })).toMatchObject({
    keys: [MULTI],
    findings: [],
  })
})

test('a repaired runners file changes no key', async () => {
  const plan = await planOf({ [RUNNERS]: SAMPLE[RUNNERS] }, { base: { [RUNNERS]: 'labels: [' } })
  expect(plan).toMatchObject({ changes: NO_CHANGES, rules: ['broken-base'] })
})
