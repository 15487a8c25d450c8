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
])('%s on an old entry is not an edit', async (line) => {
  expect(await planOf({ [CHANGELOG]: (text) => `${text}  ${line}\n` })).toMatchObject(NOTHING)
})

describe('entries are paired by their keys and description', () => {
  const changelogOf = (...entries) => ({ [CHANGELOG]: entries.join('') })
  const entryText = (key, description, link = 'XXX') => entry(key, { description, link })
  const tuned = entryText(OTHER, 'Tune: batch')

  test.each([
    ['one of two equal ones is removed', [tuned, entryText(SINGLE, 'a'), tuned], [tuned, entryText(SINGLE, 'a')], []],
    [
      'the twin with the placeholder is removed',
      [tuned, entryText(OTHER, 'Tune: batch', 'x/pull/3')],
      [entryText(OTHER, 'Tune: batch', 'x/pull/3')],
      [],
    ],
    ['pr_link is fixed', [tuned.replace('pr-link', 'pr_link')], [tuned], []],
    ['a link is added', [tuned.replace(/ +pr-link.*\n/, '')], [tuned], []],
    ['config_keys is fixed', [tuned.replace('config-keys', 'config_keys')], [tuned], []],
    [
      'a description is quoted',
      [tuned.replace('"Tune: batch"', 'Tune: batch')],
      [entryText(OTHER, 'Tune: batch', 'pull/3')],
      [],
    ],
    [
      'a new one comes before the fixed one',
      [tuned.replace(/ +description.*\n/, '')],
      [entryText(SINGLE, 'a'), tuned],
      [SINGLE],
    ],
    ['the new one has the same key', [`${tuned}  by: me\n`], [entryText(OTHER, 'More'), tuned], [OTHER]],
  ])('%s', async (_, before, after, keys) => {
    expect(await planOf(changelogOf(...after), { base: changelogOf(...before) })).toMatchObject({ code: 0, keys })
  })

  test('a new entry is not mistaken for an invalid one that was removed', async () => {
    const plan = await planOf(changelogOf(entryText(OTHER, 'More')), { base: changelogOf(`${tuned}  by: me\n`) })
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
