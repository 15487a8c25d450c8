// Changelog entries that retire keys or skip evals, in the recipe layout.
import { expect, test } from 'vitest'
import { CHANGELOG, FIXED, KEYS, VIDEO } from '../support/recipe-layout.mjs'
import { masterEdit, planEdits } from '../support/recipe-layout-plans.mjs'
import { addEntry } from '../support/sample.mjs'

const retire = (keys) => ({ [CHANGELOG]: addEntry(keys, { more: ['retired: true'] }) })
const withoutVideoKey = masterEdit(KEYS[VIDEO], '')

test('a retired key runs nothing', async () => {
  expect(await planEdits({ ...withoutVideoKey, ...retire('lark-*') })).toMatchObject({
    jobs: [],
    keys: [],
    findings: [],
    changes: { removed: [VIDEO] },
    entries: [{ retired: true }],
    reason: 'No jobs: the new entries only retire keys.',
  })
})

test.each([
  ['conflicting-fields', [VIDEO, FIXED]],
  ['unknown-key', [VIDEO, 'never']],
])('%s for retiring %s', async (rule, keys) => {
  expect((await planEdits({ ...withoutVideoKey, ...retire(keys) })).rules).toEqual([rule])
})

test.each(['--all-evals', '--evals-only'])('no-evals excludes %s', async (flag) => {
  const edits = { [CHANGELOG]: addEntry(FIXED, { more: ['no-evals: true'] }) }
  expect((await planEdits(edits, { args: [flag] })).rules).toEqual(['conflicting-fields'])
})
