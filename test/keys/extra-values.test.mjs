// A team declares its own kinds of speculative decoding in the settings.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import { AGENTIC, addEntry, CHANGELOG, MASTER, replace, SETTINGS } from '../support/sample.mjs'

const DECLARED = 'extra-values: { spec-decoding: [eagle3] }'
const withValue = (value) => ({
  [MASTER]: replace('{ tp: 8, kv-offloading', `{ spec-decoding: ${value}, tp: 8, kv-offloading`),
  [CHANGELOG]: addEntry(AGENTIC),
})

test('the error gives the line for the settings, unless the value is a typo', async () => {
  expect((await planOf(withValue('eagle3'))).findings[0].fix).toContain(`\`${DECLARED}\``)
  expect((await planOf(withValue('mpt'))).findings[0].fix).toBe('The choices are `none`, `mtp` and `draft_model`.')
})

test.each(['eagle3', 'EAGLE3'])('a declared value, written as %s, goes into the job and its names', async (value) => {
  const { jobs, rules } = await planOf({ ...withValue(value), [SETTINGS]: DECLARED })
  expect(rules).toEqual([])
  expect(jobs[0]).toMatchObject({
    'spec-decoding': 'eagle3',
    'exp-name': 'heron_tp8_conc2_kvnone_spec-eagle3',
    name: expect.stringContaining('eagle3'),
  })
})

test('a script with the value in its name serves the row', async () => {
  const script = 'benchmarks/single_node/agentic/heron_fp8_h200_eagle3.sh'
  const base = { [MASTER]: withValue('eagle3')[MASTER], [SETTINGS]: DECLARED, [script]: 'serve\n' }
  expect((await planOf({ [script]: 'serve --new\n' }, { base, args: ['--select', 'scripts'] })).keys).toEqual([AGENTIC])
})

test('a value cannot be dropped from the settings while a key has it', async () => {
  const base = { [MASTER]: withValue('eagle3')[MASTER], [SETTINGS]: DECLARED }
  expect((await planOf({ [SETTINGS]: null }, { base })).rules).toEqual(['invalid-value'])
})

test('a value that could not be part of a file name is refused', async () => {
  const { findings } = await planOf({ [SETTINGS]: 'extra-values: { spec-decoding: [a/b] }' })
  expect(findings).toMatchObject([{ rule: 'invalid-value', file: SETTINGS }])
})
