// Which changelog entries count as new.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import { CHANGELOG, entry, MULTI, OTHER, SAMPLE } from '../support/sample.mjs'

const [first, second] = SAMPLE[CHANGELOG].split('\n\n').map((text) => `${text.trim()}\n`)
const added = entry(MULTI)

test.each([
  ['at the top', added + first + second, ['changelog-layout']],
  ['in the middle', first + added + second, ['changelog-layout']],
  ['beside a link fix', `${first.replace('pull/1', 'pull/11')}\n${second}${added}`, ['changelog-layout']],
  [
    'beside old entries in another order and layout',
    second + first.replace(/\["(Add .*)"\]/, '$1  # why') + added,
    ['changelog-layout'],
  ],
])('%s', async (_, text, rules) => {
  const base = { 'utils/validate_perf_changelog.py': '' }
  expect(await planOf({ [CHANGELOG]: text }, { base })).toMatchObject({
    keys: [MULTI],
    rules,
    entries: [{ 'config-keys': [MULTI] }],
  })
})

test('a repeat of an old entry is new', async () => {
  expect((await planOf({ [CHANGELOG]: first + second + second })).keys).toEqual([OTHER])
  const relinked = await planOf({ [CHANGELOG]: first + second.replace('pull/2', 'pull/7') + second })
  expect(relinked.entries).toMatchObject([{ 'pr-link': expect.stringMatching(/7$/) }])
})

test('a single string counts as a list with one item', async () => {
  const plan = await planOf({
    [CHANGELOG]: (text) =>
      `${text}- { config-keys: ${MULTI}, description: Again, pr-link: "https://example.com/a/b/pull/7" }`,
  })
  expect(plan.entries).toMatchObject([
    { 'config-keys': [MULTI], description: ['Again'], 'evals-only': false, 'all-evals': false, 'append-only': false },
  ])
})

test('with no change, the plan is empty and says why', async () => {
  expect(await planOf({})).toMatchObject({
    code: 0,
    jobs: [],
    reason: 'No jobs: no key changed, and no changelog entry is new.',
  })
})
