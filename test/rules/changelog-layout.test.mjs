// The rule `changelog-layout`.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import { addEntry, CHANGELOG, MULTI, replace, SAMPLE } from '../support/sample.mjs'
import { chain } from '../support/scenarios.mjs'

const add = addEntry(MULTI)
const layoutFindings = async (edit, base) =>
  (await planOf({ [CHANGELOG]: edit }, { base })).findings.filter(({ rule }) => rule === 'changelog-layout')

test.each([
  ['is above an old one', 1, (text) => add('').trimStart() + text],
  ['does not end with a newline', 11, (text) => add(text).trimEnd()],
  ['layout or a comment', 4, chain(replace('\n\n', '\n'), add)],
  ['layout or a comment', 1, (text) => `# New\n${add(text)}`],
  ['line end', 1, (text) => add(text).replaceAll('\n', '\r\n')],
  ['byte order mark', 1, (text) => `\ufeff${add(text)}`],
])('warns: %s', async (words, line, edit) => {
  expect(await layoutFindings(edit)).toMatchObject([
    { level: 'warning', line, message: expect.stringContaining(words) },
  ])
})

test.each([
  ['an appended entry', add],
  ['a link fix', chain(replace('pull/1', 'pull/111'), add)],
  ['a link fix and no blank line', chain(replace('pull/1', 'pull/111'), (text) => text + add('').trimStart())],
  ['an edit, which is an error', replace('Add Heron', 'Drop Heron')],
  ['a base with no final newline', (text) => add(`${text}\n`), { [CHANGELOG]: SAMPLE[CHANGELOG].trimEnd() }],
])('passes %s', async (_, edit, base) => {
  expect(await layoutFindings(edit, base)).toEqual([])
})
