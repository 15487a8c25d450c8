// Changelog entries that retire keys or skip evals, in the recipe layout.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import { CHANGELOG, FIXED, KEYS, MASTER, SAMPLE, VIDEO } from '../support/recipe-layout.mjs'
import { addEntry, replace } from '../support/sample.mjs'

const plan = (edits, options) => planOf(edits, { files: SAMPLE, ...options })
const master = (...pairs) => ({
  [MASTER]: (text) => {
    let edited = text
    for (let index = 0; index < pairs.length; index += 2) edited = replace(pairs[index], pairs[index + 1])(edited)
    return edited
  },
})
const retire = (keys) => ({ [CHANGELOG]: addEntry(keys, { more: ['retired: true'] }) })
const gone = master(KEYS[VIDEO], '')

test('a retired key runs nothing', async () => {
  expect(await plan({ ...gone, ...retire('lark-*') })).toMatchObject({
    ...{ jobs: [], keys: [], findings: [], changes: { removed: [VIDEO] } },
    ...{ entries: [{ retired: true }], reason: 'No jobs: the new entries only retire keys.' },
  })
})

test.each([
  ['conflicting-fields', [VIDEO, FIXED]],
  ['unknown-key', [VIDEO, 'never']],
])('%s for retiring %s', async (rule, keys) => {
  expect((await plan({ ...gone, ...retire(keys) })).rules).toEqual([rule])
})

test.each(['--all-evals', '--evals-only'])('no-evals excludes %s', async (flag) => {
  const edits = { [CHANGELOG]: addEntry(FIXED, { more: ['no-evals: true'] }) }
  expect((await plan(edits, { args: [flag] })).rules).toEqual(['conflicting-fields'])
})
