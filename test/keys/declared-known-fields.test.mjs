// Declaring a field that sweep-matrix already knows, under `extra-fields`, changes nothing.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import { MASTER, OTHER_MASTER, replace, SETTINGS } from '../support/sample.mjs'

const writeOn = {
  config: (field) => ({ [OTHER_MASTER]: replace('  multinode', `  ${field}\n  multinode`) }),
  scenario: (field) => ({
    [OTHER_MASTER]: replace('        search-space:', `        ${field}\n        search-space:`),
  }),
  row: (field) => ({ [OTHER_MASTER]: replace('tp: 1,', `tp: 1, ${field},`) }),
  worker: (field) => ({ [MASTER]: replace('num-worker: 2,', `num-worker: 2, ${field},`) }),
}

async function planWith(level, name, value, { isDeclared }) {
  const base = isDeclared ? { [SETTINGS]: `extra-fields: { ${level}: [${name}] }` } : {}
  const { rules, findings, jobs } = await planOf(writeOn[level](`${name}: ${value}`), { base })
  return { rules, findings, jobs }
}

test.each([
  { level: 'row', name: 'cpu-power', value: true, rule: 'no-entry' },
  { level: 'worker', name: 'dwdp-size', value: 2, rule: 'no-entry' },
  { level: 'row', name: 'cpu-power', value: 'high', rule: 'invalid-value' },
  { level: 'row', name: 'require-power', value: 3, rule: 'invalid-value' },
  { level: 'row', name: 'gpus-per-worker', value: 'all', rule: 'invalid-value' },
  { level: 'config', name: 'power', value: true, rule: 'unknown-field' },
  { level: 'config', name: 'additional-settings', value: 5, rule: 'unknown-field' },
  { level: 'config', name: 'srt-recipe', value: 5, rule: 'unknown-field' },
  { level: 'config', name: 'eval-srt-recipe', value: 5, rule: 'unknown-field' },
  { level: 'scenario', name: 'tp', value: 2, rule: 'unknown-field' },
  { level: 'row', name: 'dwdp-size', value: 2, rule: 'unknown-field' },
  { level: 'worker', name: 'image', value: 'other', rule: 'unknown-field' },
])('$name: $value on a $level gives $rule, declared or not', async ({ level, name, value, rule }) => {
  const declared = await planWith(level, name, value, { isDeclared: true })
  expect(declared.rules).toEqual([rule])
  expect(declared).toEqual(await planWith(level, name, value, { isDeclared: false }))
})

test('`version`, which is known only inside maps such as `router`, can be declared', async () => {
  const { jobs } = await planWith('config', 'version', 3, { isDeclared: true })
  expect(jobs[0].version).toBe(3)
})
