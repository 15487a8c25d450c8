// Changing a rule's level in the settings.
import { describe, expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import { CHANGELOG, MASTER, OTHER_MASTER, replace, SCRIPT, SETTINGS } from '../support/sample.mjs'

const withRow = (text) => ({ [OTHER_MASTER]: replace('tp: 1, conc-list: [16, 64]', text) })

test.each([
  ['off', 0, []],
  ['Off', 0, []],
  ['"warning"', 0, ['warning']],
  ['error', 1, ['error']],
])('a rule set to %s', async (level, code, levels) => {
  const plan = await planOf(withRow('tp: 2, conc-list: [1]'), {
    base: { [SETTINGS]: `rules:\n  no-entry: ${level}\n` },
  })
  expect({ code: plan.code, levels: plan.findings.map((one) => one.level), jobs: plan.jobs.length }).toEqual({
    code,
    levels,
    jobs: 1 - code,
  })
})

describe('rule levels apply before one finding hides another', () => {
  test('an error that is lowered to a warning hides no other warning', async () => {
    const base = { [SETTINGS]: 'rules: { old-entry-changed: off, no-entry: error }' }
    const edits = { [CHANGELOG]: replace('Add Heron', 'Add the heron'), [OTHER_MASTER]: replace('v3.0', 'v4') }
    expect(await planOf(edits, { base })).toMatchObject({ code: 1, rules: ['no-entry'] })
  })

  test.each([
    ['{}', ['no-entry']],
    ['{ no-entry: off }', ['launch-file-not-run']],
    ['{ launch-file-not-run: error }', ['launch-file-not-run', 'no-entry']],
  ])('with %s', async (levels, rules) => {
    const edits = { [MASTER]: replace('v1.0', 'v2'), [SCRIPT]: replace('0.90', '0.8') }
    expect(
      (await planOf(edits, { base: { [SETTINGS]: `rules: ${levels}` }, args: ['--select', 'changelog'] })).rules,
    ).toEqual(rules)
  })
})
