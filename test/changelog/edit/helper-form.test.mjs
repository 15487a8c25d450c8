// Entries that we accept and InferenceX's merge helper does not: each gets `changelog-layout`, and is repaired.
import { expect, test } from 'vitest'
import { pullLink } from '../../support/changelog-text.mjs'
import { fixChangelog } from '../../support/fix-changelog.mjs'
import { planOf } from '../../support/in-memory.mjs'
import { CHANGELOG, SAMPLE, SINGLE } from '../../support/sample.mjs'

const base = SAMPLE[CHANGELOG]
const START = `- config-keys: [${SINGLE}]\n`
const WORDS = '  description: [Again]\n'
const LINK = `  pr-link: ${pullLink(7)}\n`
const GOOD = START + WORDS + LINK
// While `pr-link` is on, it alone reports a placeholder.
const settings = { '.github/sweep-matrix.yaml': 'rules: { pr-link: off }' }
const warningsOf = async (text) =>
  (await planOf({ [CHANGELOG]: text }, { base: settings })).findings.filter(({ rule }) => rule === 'changelog-layout')

test.each([
  ['is one text', `${START}  description: Again # why\n${LINK}`, `${START}  description:\n    - Again # why\n${LINK}`],
  ['is one text', `- config-keys: ${SINGLE}\n${WORDS}${LINK}`, `- config-keys:\n    - ${SINGLE}\n${WORDS}${LINK}`],
  [
    'is one text',
    `${START}  description: |\n    A\n    B\n${LINK}`,
    `${START}  description:\n    - |\n      A\n      B\n${LINK}`,
  ],
  ['does not start with', `- description: [Again]\n  config-keys: [${SINGLE}]\n${LINK}`, GOOD],
  ['does not start with', `- { config-keys: [${SINGLE}], description: [Again], pr-link: "${pullLink(7)}" }\n`, GOOD],
  ['does not start with', `-\n  "config-keys": [${SINGLE}]\n${WORDS}${LINK}`, GOOD],
  ['has no value', `${GOOD}  evals-only:\n`, GOOD],
  [
    'is not spelled',
    `${START}  scenario-type: [Fixed-Seq-Len]\n${WORDS}${LINK}`,
    `${START}  scenario-type: ["fixed-seq-len"]\n${WORDS}${LINK}`,
  ],
  ['a tab', GOOD.replace('Again', '"A\tB"'), GOOD.replace('Again', '"A\\tB"')],
  ['a tab', GOOD.replace('[Again]', '[Again]\t# why'), GOOD.replace('[Again]', '[Again] # why')],
  ['control character', GOOD.replace('Again', 'A\u0092s'), GOOD.replace('Again', '"A\\u0092s"')],
  ['PyYAML', GOOD.replace('Again', '2026-01-31'), GOOD.replace('Again', '"2026-01-31"')],
  ['PyYAML', GOOD.replace('Again', 'Why? Because'), GOOD.replace('Again', '"Why? Because"')],
  ['takes fields', `${START}  <<: { description: [Again] }\n${LINK}`, GOOD.replace('Again', '"Again"')],
  ['link is', GOOD.replace('/7', '/7/files'), GOOD],
  ['link is', GOOD.replace(pullLink(7), 'TBD # soon'), GOOD.replace(pullLink(7), 'XXX # soon')],
  ['not on one line', GOOD.replace('pr-link: ', 'pr-link:\n    '), GOOD],
  ['exactly one empty line', `\n${GOOD}`, GOOD],
  ['exactly one empty line', `# Why\n${GOOD}`, `${START}    # Why\n${WORDS}${LINK}`],
  ['exactly one empty line', GOOD + GOOD, `${GOOD}\n${GOOD}`],
  ['exactly one empty line', `${GOOD}\n\n${GOOD}`, `${GOOD}\n${GOOD}`],
  ['ends with an empty line', `${GOOD}\n`, GOOD],
  ['carriage return', GOOD.replaceAll('\n', '\r\n'), GOOD],
])('%s: case %#', async (words, typed, repaired) => {
  expect(await warningsOf(`${base}\n${typed}`)).toMatchObject([{ message: expect.stringContaining(words) }])
  const fixed = await fixChangelog(base, `${base}\n${typed}`)
  expect(fixed.slice(base.length)).toBe(`\n${repaired}`)
  expect(await warningsOf(fixed)).toEqual([])
})

test.each([
  GOOD.replace(pullLink(7), 'XXX'),
  GOOD.replace(pullLink(7), `'${pullLink('XXX')}' # soon`),
  `${GOOD}  evals-only: "true"\n  scenario-type:\n`,
  `${GOOD}# Between\n\n${GOOD}`,
  GOOD.replace('Again', '"2026-01-31", 🚀 and é'),
])('what the helper takes gets no warning: case %#', async (typed) => {
  expect(await warningsOf(`${base}\n${typed}`)).toEqual([])
})
