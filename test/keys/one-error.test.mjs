// One cause is one error, however many fields, rows and keys it spoils.
import { expect, test } from 'vitest'
import { errorsOf, planOf, validationOf } from '../support/in-memory.mjs'
import { AGENTIC, CHANGELOG, KEYS, MASTER, MULTI, OTHER_MASTER, replace, SAMPLE, SINGLE } from '../support/sample.mjs'

const oldLayout = KEYS[AGENTIC].replaceAll('kv-offloading', 'offloading').replace('cluster:h200-east', 'h200')

test.each([
  [
    'an old layout in two keys',
    'unsupported-layout',
    oldLayout + oldLayout.replace(AGENTIC, `${AGENTIC}-b`).replace('dram-utilization: 0.8', 'duration: 60'),
  ],
  ['a field that no key has', 'missing-field', replace(/ {2}multinode: .*\n/g, '')],
  ['a typo for a required field', 'unknown-field', replace('image:', 'imgae:')],
  ['no space after a colon', 'unknown-field', replace('tp: 4,', 'tp:4,')],
  ['a new field in many rows', 'unknown-field', replace(/\{ tp/g, '{ warmup: 1, tp')],
  ['a new value in many rows', 'invalid-value', replace(/\{ tp/g, '{ spec-decoding: eagle, tp')],
  ['workers on a single-node key', 'conflicting-fields', KEYS[MULTI].replace('multinode: true', 'multinode: false')],
  ['no workers on a multi-node key', 'conflicting-fields', KEYS[SINGLE].replace('multinode: false', 'multinode: true')],
  ['a master file that was pasted twice', 'duplicate-key', (text) => text + text],
])('%s', async (_, rule, edit) => {
  for (const result of [await planOf({ [MASTER]: edit }), await validationOf({ [MASTER]: edit })]) {
    expect(errorsOf(result).map((error) => error.rule)).toEqual([rule])
  }
})

test('the error names the other keys and their lines', async () => {
  const { stderr } = await validationOf({ [MASTER]: replace(/ {2}precision: .*\n/g, '') })
  expect(stderr).toContain(`\`${SINGLE}\`: \`precision\` is missing. The same goes for \`${MULTI}\` (line 19),`)
})

test('an emptied changelog', async () => {
  expect((await planOf({ [CHANGELOG]: '' })).findings).toMatchObject([
    { rule: 'old-entry-changed', related: [{ line: 5 }] },
  ])
})

test('different mistakes stay apart', async () => {
  const edited = SAMPLE[OTHER_MASTER].replace('tp: 1', 'tp: 0').replace('image:', 'picture:')
  const errors = errorsOf(await planOf({ [OTHER_MASTER]: edited }))
  expect(errors.map(({ rule }) => rule).sort()).toEqual(['invalid-value', 'missing-field', 'unknown-field'])
})
