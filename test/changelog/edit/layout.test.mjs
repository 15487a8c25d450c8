// Putting a branch's new entries at the end of the changelog, in the layout that the file uses.
import { expect, test } from 'vitest'
import { changelogOf, entryText, FIRST, MINE, pullLink, SECOND } from '../../support/changelog-text.mjs'
import { fixChangelog, refusalOf } from '../../support/fix-changelog.mjs'
import { OTHER, SINGLE } from '../../support/sample.mjs'

const indented = (text) => text.replace(/^(?=.)/gm, '  ')
const quirky = `- config-keys: [ ${SINGLE} ]\n  # Why\n  description:   ['It''s mine']\n  pr-link: XXX  # soon\n`

test.each([
  ['at the top', changelogOf(FIRST, SECOND), changelogOf(MINE, FIRST, SECOND), changelogOf(FIRST, SECOND, MINE)],
  [
    'below the preamble',
    `# Log\n${changelogOf(FIRST, SECOND)}`,
    `# Log\n${changelogOf(MINE, FIRST, SECOND)}`,
    `# Log\n${changelogOf(FIRST, SECOND, MINE)}`,
  ],
  [
    'as typed, with its comments',
    changelogOf(FIRST, SECOND),
    changelogOf(FIRST, quirky, SECOND),
    changelogOf(FIRST, SECOND, quirky),
  ],
  ['with no final newline', FIRST, FIRST + MINE.trimEnd(), changelogOf(FIRST, MINE)],
  ['after a base with none', FIRST.trimEnd(), changelogOf(FIRST, MINE), changelogOf(FIRST, MINE)],
  [
    'in a reformatted file',
    changelogOf(FIRST, SECOND),
    indented(FIRST + SECOND + MINE).replace('"First"', 'First'),
    changelogOf(FIRST, SECOND, MINE),
  ],
  ['in an indented base', indented(FIRST), changelogOf(FIRST, MINE), indented(changelogOf(FIRST, MINE))],
  [
    'saved with CRLF and a BOM',
    FIRST,
    `\ufeff${changelogOf(FIRST, MINE).replaceAll('\n', '\r\n')}`,
    changelogOf(FIRST, MINE),
  ],
  [
    'in a base with both',
    `\ufeff${FIRST.replaceAll('\n', '\r\n')}`,
    changelogOf(FIRST, MINE),
    `\ufeff${changelogOf(FIRST, MINE).replaceAll('\n', '\r\n')}`,
  ],
  ['before a closing mark', `${FIRST}...\n`, `${MINE}${FIRST}...\n`, `${changelogOf(FIRST, MINE)}...\n`],
  ['in an empty list', '[]\n', MINE, MINE],
  ['that repeats an old one', FIRST, changelogOf(FIRST, FIRST), changelogOf(FIRST, FIRST)],
  [
    'beside a link fix',
    changelogOf(FIRST, SECOND),
    changelogOf(MINE, FIRST.replace('/1', '/11'), SECOND),
    changelogOf(FIRST.replace('/1', '/11'), SECOND, MINE),
  ],
  ['with a closing comment', FIRST, `${MINE}${FIRST}# End\n`, changelogOf(FIRST, MINE, '# End\n')],
])('a new entry %s', async (_, base, shown, result) => {
  expect(await fixChangelog(base, shown)).toBe(result)
  expect(await fixChangelog(base, result)).toBe(result)
})

test.each([
  ['XXX', pullLink(9)],
  [`"${pullLink('XXX')}" # later`, `${pullLink(9)} # later`],
  ['', pullLink(9)],
  [pullLink(5), pullLink(5)],
])('--pr-link on %j', async (typed, result) => {
  const old = entryText(OTHER, 'XXX')
  const shown = changelogOf(old, entryText(SINGLE, 'XXX', typed))
  expect(await fixChangelog(old, shown, { prLink: pullLink(9) })).toBe(
    changelogOf(old, entryText(SINGLE, 'XXX', result)),
  )
})

test.each([
  [
    'edited',
    changelogOf(FIRST.replace('First', 'Last'), SECOND),
    changelogOf(FIRST, SECOND, FIRST.replace('First', 'Last')),
  ],
  ['removed', SECOND, changelogOf(FIRST, SECOND)],
  ['given a comment', changelogOf(FIRST, `# Note\n${SECOND}`), changelogOf(FIRST, SECOND, '# Note\n')],
  [
    'given one on its line',
    changelogOf(FIRST, SECOND.replace('/2', '/2 # Note')),
    changelogOf(FIRST, SECOND, '# Note\n'),
  ],
])('an old entry that was %s is refused, unless it is to be restored', async (_, shown, restored) => {
  expect(await refusalOf(changelogOf(FIRST, SECOND), shown)).toMatchObject({
    rule: 'old-entry-changed',
    fix: expect.stringContaining('--restore'),
  })
  expect(await fixChangelog(changelogOf(FIRST, SECOND), shown, { restore: true })).toBe(restored)
})

test.each([
  ['a placeholder', 'XXX'],
  ["the branch's", pullLink(9)],
])('an old link that became %s is refused, unless it is to be restored', async (_, link) => {
  const shown = changelogOf(FIRST.replace(pullLink(1), link), MINE)
  const options = { prLink: pullLink(9) }
  expect(await refusalOf(FIRST, shown, options)).toMatchObject({ rule: 'old-entry-changed', line: 1 })
  expect(await fixChangelog(FIRST, shown, { ...options, restore: true })).toBe(
    changelogOf(FIRST, MINE.replace('XXX', pullLink(9))),
  )
})
