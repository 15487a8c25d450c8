// The rule `changelog-layout`.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import { addEntry, CHANGELOG, MULTI, replace, SAMPLE } from '../support/sample.mjs'
import { chain } from '../support/scenarios.mjs'

const add = addEntry(MULTI)
const HELPER = 'utils/validate_perf_changelog.py'
const layoutFindings = async (edit, base) =>
  (await planOf({ [CHANGELOG]: edit }, { base: { [HELPER]: '', ...base } })).findings.filter(
    ({ rule }) => rule === 'changelog-layout',
  )

test.each([
  ['is above an old one', 1, (text) => add('').trimStart() + text],
  ['does not end with a newline', 11, (text) => add(text).trimEnd()],
  ['layout or a comment', 4, chain(replace('\n\n', '\n'), add)],
  ['layout or a comment', 1, (text) => `# New\n${add(text)}`],
  ['line end', 1, (text) => add(text).replaceAll('\n', '\r\n')],
  ['byte order mark', 1, (text) => `\ufeff${add(text)}`],
  ['also adds an entry', 1, chain(replace('pull/1', 'pull/111'), add)],
  ['has become a placeholder', 1, replace('pull/1', 'pull/XXX')],
  ['exactly one empty line', 8, (text) => text + add('').trimStart()],
  ['no entry is', 8, (text) => `${text}# New\n`],
])('warns: %s', async (words, line, edit) => {
  expect(await layoutFindings(edit)).toMatchObject([
    { level: 'warning', line, message: expect.stringContaining(words) },
  ])
})

test.each([
  ['an appended entry', add],
  ['a link fix', replace('pull/1', 'pull/111')],
  ['an edit, which is an error', replace('Add Heron', 'Drop Heron')],
  ['a base with no final newline', (text) => add(`${text}\n`), { [CHANGELOG]: SAMPLE[CHANGELOG].trimEnd() }],
])('passes %s', async (_, edit, base) => {
  expect(await layoutFindings(edit, base)).toEqual([])
})

test("warns of a field only if the repository's own model of an entry lacks it", async () => {
  const edit = addEntry(MULTI, { more: ['no-evals: true'] })
  const withModel = (fields) => ({ 'utils/matrix_logic/validation.py': `class ChangelogEntry(BaseModel):\n${fields}` })
  expect(await layoutFindings(edit, withModel(''))).toMatchObject([{ line: 12 }])
  expect(await layoutFindings(edit, withModel('    no_evals: bool = Field(alias="no-evals")'))).toEqual([])
  expect(await layoutFindings(edit)).toEqual([])
})

test('finds the helper in any folder', async () => {
  const moved = { [HELPER]: null, 'tools/workflows/validate_perf_changelog.py': '' }
  expect(await layoutFindings((text) => add('').trimStart() + text, moved)).toHaveLength(1)
})

test.each([
  ['an entry above an old one', (text) => add('').trimStart() + text],
  ['old entries in another layout', chain(replace('\n\n', '\n'), add)],
  ['a link fix beside a new entry', chain(replace('pull/1', 'pull/111'), add)],
])('without the helper, passes %s', async (_, edit) => {
  expect(await layoutFindings(edit, { [HELPER]: null })).toEqual([])
})

test.each([
  ['a link that is lost', replace('pull/1', 'pull/XXX')],
  ['the form of a new entry', chain(add, replace('["Run it again"]', 'Run it again'))],
])('without the helper, reports %s, and claims no refusal', async (_, edit) => {
  const findings = await layoutFindings(edit, { [HELPER]: null })
  expect(findings).toMatchObject([{ fix: expect.stringContaining('This repository has no merge helper') }])
})

test.each([
  ['TBD', '', ['pr-link']],
  ['https://github.com/example/bench/pull/PENDING', '', ['pr-link']],
  ['TBD', 'rules: { pr-link: off }', ['changelog-layout']],
])('the placeholder %s gets one finding, with the settings %j', async (link, settings, rules) => {
  const base = { [HELPER]: '', '.github/sweep-matrix.yaml': settings }
  const { findings } = await planOf({ [CHANGELOG]: addEntry(MULTI, { link }) }, { base })
  expect(findings.map(({ rule }) => rule)).toEqual(rules)
})
