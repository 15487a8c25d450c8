// Fields that the schema does not know, declared in the settings or not.
import { expect, test } from 'vitest'
import { planOf, validationOf } from '../support/in-memory.mjs'
import { runCli } from '../support/runner.mjs'
import { addEntry, CHANGELOG, MASTER, OTHER, OTHER_MASTER, replace, SETTINGS, SINGLE } from '../support/sample.mjs'
import { chain, sampleWith } from '../support/scenarios.mjs'

test('undeclaring an extra field that a key still has is an error, if the field looks like a typo', async () => {
  const base = { [SETTINGS]: 'extra-fields: { config: [images] }', [OTHER_MASTER]: (text) => `${text}  images: 3\n` }
  expect((await planOf({ [SETTINGS]: null }, { base })).findings).toMatchObject([{ rule: 'unknown-field', key: OTHER }])
})

test('declared extra fields reach the jobs, at all four levels of a config', async () => {
  const plan = await planOf({
    [SETTINGS]: 'extra-fields: { config: [warmup], scenario: dataset, row: [warmup, seed], worker: [nic] }\n',
    [MASTER]: chain(
      replace('  disagg: true', '  disagg: true\n  warmup: 1'),
      replace(
        'search-space:\n          - conc-list: [64, 8]',
        'dataset: chat\n        search-space:\n          - conc-list: [64, 8]\n            warmup: 2\n            seed:',
      ),
      replace('num-worker: 2,', 'num-worker: 2, nic: ib0,'),
    ),
  })
  expect(plan.jobs[0]).toMatchObject({ warmup: 2, dataset: 'chat', decode: { nic: 'ib0' } })
  expect(plan.jobs[0]).not.toHaveProperty('seed')
})

const onRow = (text) => ({ [OTHER_MASTER]: replace('tp: 1,', `tp: 1, ${text},`) })
const planWithBase = (base) => planOf({ [CHANGELOG]: addEntry(OTHER) }, { base })

test('a new field is an error in the change that brings it in, and in validate', async () => {
  for (const { rules, stderr } of [await planOf(onRow('warmup: 3')), await validationOf(onRow('warmup: 3'))])
    expect({ rules, stderr }).toEqual({
      rules: ['unknown-field'],
      stderr: expect.stringContaining('`extra-fields.row`'),
    })
})

test('once the base has it, it is carried as a declared field is, with one warning', async () => {
  const edits = { [MASTER]: replace('{ tp: 4,', '{ warmup: 5, tp: 4,'), [CHANGELOG]: addEntry([SINGLE, OTHER]) }
  const plan = await planOf(edits, { base: onRow('warmup: 3') })
  const declared = await planOf(edits, { base: { ...onRow('warmup: 3'), [SETTINGS]: 'extra-fields: { row: warmup }' } })
  expect({ rules: plan.rules, rulesWhenDeclared: declared.rules, warmup: plan.jobs[0].warmup }).toEqual({
    rules: ['undeclared-field'],
    rulesWhenDeclared: [],
    warmup: 5,
  })
  expect(plan.jobs).toEqual(declared.jobs)
})

test('a comment or a value at the base does not count as the field being there', async () => {
  const base = { [MASTER]: replace('v1.0', 'warmup # warmup: 3') }
  expect((await planOf(onRow('warmup: 3'), { base })).rules).toEqual(['unknown-field'])
})

test.each([
  ['DP-Attn: true', 'Did you mean `dp-attn`'],
  ['spec_decoding: mtp', 'Did you mean `spec-decoding`'],
  ['dp-atn: true', 'Did you mean `dp-attn`'],
  ['dp-atnt: true', 'Did you mean `dp-attn`'],
  ['image: other', 'It belongs on the config'],
  ['KV_offloading: none', '`kv-offloading` belongs on'],
  ['num-worker: 2', 'belongs on a worker'],
  ['conc: 4', 'Jobs already get'],
])('%s stays an error, though the base has it', async (field, words) => {
  expect(await planWithBase(onRow(field))).toMatchObject({
    rules: ['unknown-field'],
    stderr: expect.stringContaining(words),
  })
})

test.each([
  ['a scenario type', { [OTHER_MASTER]: replace('fixed-seq-len', 'speech') }, true],
  ["an entry's scenario type", { [CHANGELOG]: addEntry(OTHER, { more: ['scenario-type: [speech]'] }) }, true],
  ['a field of a router', onRow('router: { name: a, version: b, port: 1 }'), true],
  ['a slip in an entry', { [CHANGELOG]: addEntry(OTHER, { more: ['no_evals: true'] }) }, false],
  ['a slip in a row', onRow('dp_attn: true'), false],
  ['a field that jobs get', onRow('priority: 1'), false],
])('no setting is advised for %s', async (_, edits, isForGenerator) => {
  const { code, stderr } = await planOf(edits)
  expect({
    code,
    advisesExtraFields: stderr.includes('extra-fields'),
    advisesJobsFrom: stderr.includes('jobs-from'),
  }).toEqual({ code: 1, advisesExtraFields: false, advisesJobsFrom: isForGenerator })
})

test('generate and the generator commands carry it too', async () => {
  const base = onRow('warmup: 3')
  expect((await planOf({}, { base, args: ['--generate', 'full-sweep'] })).rules).toEqual(['undeclared-field'])
  const { code, stdout, stderr } = await runCli(sampleWith(base).dir, 'full-sweep')
  expect({ code, warmup: JSON.parse(stdout)[0].warmup, rules: stderr.match(/\[.*\]$/gm) }).toEqual({
    code: 0,
    warmup: 3,
    rules: ['[undeclared-field]'],
  })
})
