// Telling an edited changelog entry from a new one, by pairing the base's entries with the head's.
import { describe, expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import { addEntry, CHANGELOG, entry, KEYS, MASTER, MULTI, OTHER, replace, SINGLE } from '../support/sample.mjs'
import { chain, NO_CHANGES } from '../support/scenarios.mjs'

const NOTHING = { jobs: [], findings: [], changes: NO_CHANGES }

test.each([
  'no-evals: false',
  'retired: no',
  'scenario-type: [agentic-coding, fixed-seq-len]',
  'eval-min-prefill-ep: 1',
])('%s on an old entry is no edit', async (line) => {
  expect(await planOf({ [CHANGELOG]: (text) => `${text}  ${line}\n` })).toMatchObject(NOTHING)
})

describe('entries are paired by what they say', () => {
  const log = (...entries) => ({ [CHANGELOG]: entries.join('') })
  const one = (key, description, link = 'XXX') => entry(key, { description, link })
  const tuned = one(OTHER, 'Tune: batch')

  test.each([
    ['one of two equal ones is removed', [tuned, one(SINGLE, 'a'), tuned], [tuned, one(SINGLE, 'a')], []],
    [
      'the twin with the placeholder is removed',
      [tuned, one(OTHER, 'Tune: batch', 'x/pull/3')],
      [one(OTHER, 'Tune: batch', 'x/pull/3')],
      [],
    ],
    ['pr_link is mended', [tuned.replace('pr-link', 'pr_link')], [tuned], []],
    ['a link is added', [tuned.replace(/ +pr-link.*\n/, '')], [tuned], []],
    ['config_keys is mended', [tuned.replace('config-keys', 'config_keys')], [tuned], []],
    [
      'a description is quoted',
      [tuned.replace('"Tune: batch"', 'Tune: batch')],
      [one(OTHER, 'Tune: batch', 'pull/3')],
      [],
    ],
    [
      'a new one stands before the mended one',
      [tuned.replace(/ +description.*\n/, '')],
      [one(SINGLE, 'a'), tuned],
      [SINGLE],
    ],
    ['the new one has the same key', [`${tuned}  by: me\n`], [one(OTHER, 'More'), tuned], [OTHER]],
  ])('%s', async (_, before, after, keys) => {
    expect(await planOf(log(...after), { base: log(...before) })).toMatchObject({ code: 0, keys })
  })

  test('a new entry is not taken for a faulty one that was removed', async () => {
    const plan = await planOf(log(one(OTHER, 'More')), { base: log(`${tuned}  by: me\n`) })
    expect(plan.rules).toContain('old-entry-changed')
  })

  test.each([
    ['heron-fp8-h200-agentic', 'Did you mean `heron-fp8-gb200-dynamo-agentic`? This change edits it'],
    ['wren-fp4-mi355x-sglng', `Did you mean \`${OTHER}\``],
    [MULTI, '`retired: true`'],
  ])('the hint for %s', async (typed, hint) => {
    const edits = {
      [MASTER]: chain(replace(KEYS[MULTI], ''), replace('[16, 32]', '[16]')),
      [CHANGELOG]: addEntry(typed),
    }
    expect((await planOf(edits)).stderr).toContain(hint)
  })
})
