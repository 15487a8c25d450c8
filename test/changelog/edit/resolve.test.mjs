// Resolving a merge conflict in the changelog without losing either side's entries.
import { expect, test } from 'vitest'
import { changelogOf, entryText, FIRST, MINE, pullLink, SECOND, THEIRS } from '../../support/changelog-text.mjs'
import { fixChangelog, refusalOf } from '../../support/fix-changelog.mjs'
import { MULTI, SINGLE } from '../../support/sample.mjs'

const withMarkers = (ours, theirs) => `<<<<<<< HEAD\n${ours}=======\n${theirs}>>>>>>> main\n`
const stages = { ancestor: FIRST, ours: changelogOf(FIRST, MINE), theirs: changelogOf(FIRST, THEIRS) }
const [first, mine, theirs] = ['- config-keys:\n', MINE.replace(/.*\n/, ''), THEIRS.replace(/.*\n/, '')]
const conflict = `${FIRST}\n${first}${withMarkers(mine, theirs)}`

test.each([
  ['its markers', conflict, stages],
  ['markers that were committed', conflict, {}],
  ['the diff3 style', conflict.replace('=======', '||||||| old\n======='), stages],
  ['its markers deleted', `${FIRST}\n${first}${mine}${theirs}`, stages],
  ['one marker deleted', conflict.replace('=======\n', ''), stages],
  ['our side taken whole', stages.ours, stages],
  ['their side taken whole', stages.theirs, stages],
  ['their side and a blank line', `${stages.theirs}\n`, stages],
])('a conflict is resolved from %s', async (_, shown, known) => {
  expect(await fixChangelog(stages.theirs, shown, { stages: known })).toBe(changelogOf(FIRST, THEIRS, MINE))
})

test.each([
  ['another entry', entryText(MULTI, 'More'), [entryText(MULTI, 'More'), MINE]],
  ['the entry in other words', entryText(SINGLE, 'Better'), [entryText(SINGLE, 'Better')]],
])('a conflict that was resolved as their side and %s loses nothing', async (_, typed, entries) => {
  expect(await fixChangelog(stages.theirs, changelogOf(stages.theirs, typed), { stages })).toBe(
    changelogOf(FIRST, THEIRS, ...entries),
  )
})

test('the result keeps what was typed between the markers', async () => {
  const shown = conflict.replace('Mine', 'Better')
  expect(await fixChangelog(stages.theirs, shown, { stages })).toBe(
    changelogOf(FIRST, THEIRS, entryText(SINGLE, 'Better')),
  )
  expect(await refusalOf(stages.theirs, shown.replace('=======\n', ''), { stages })).toMatchObject({
    rule: 'conflict-marker',
    line: 17,
  })
})

test('an error has the line number that the user sees, conflict markers included', async () => {
  const shown = `${FIRST}\n${first}${withMarkers(mine, theirs.replace('main"', 'main'))}`
  expect(await refusalOf(stages.theirs, shown)).toMatchObject({ rule: 'yaml-syntax', line: 16 })
})

const resolveMerge = (ancestor, ours, upstream, options) =>
  fixChangelog(upstream, withMarkers(ours, upstream), { stages: { ancestor, ours, theirs: upstream }, ...options })
const [reworded, relinked] = [SECOND.replace('Second', 'Other'), SECOND.replace('/2', '/22')]

test.each([
  [
    'main edits an entry',
    changelogOf(FIRST, SECOND, MINE),
    changelogOf(FIRST, reworded),
    changelogOf(FIRST, reworded, MINE),
  ],
  [
    'main removes an entry',
    changelogOf(FIRST, SECOND, MINE),
    changelogOf(FIRST, THEIRS),
    changelogOf(FIRST, THEIRS, MINE),
  ],
  [
    'the branch fixes the link of one that main edits',
    changelogOf(FIRST, relinked),
    changelogOf(FIRST, reworded),
    changelogOf(FIRST, reworded.replace('/2', '/22')),
  ],
  [
    "main has gained the branch's entry",
    changelogOf(FIRST, SECOND, MINE),
    changelogOf(FIRST, SECOND, entryText(SINGLE, 'Mine', pullLink(4))),
    changelogOf(FIRST, SECOND, entryText(SINGLE, 'Mine', pullLink(4))),
  ],
  [
    'two pull requests say the same',
    changelogOf(FIRST, SECOND, THEIRS.replace('/3', '/4')),
    changelogOf(FIRST, SECOND, THEIRS),
    changelogOf(FIRST, SECOND, THEIRS, THEIRS.replace('/3', '/4')),
  ],
  [
    'both have comments',
    changelogOf(FIRST, SECOND, `# Mine\n${MINE}`),
    changelogOf(FIRST, SECOND, `# Main\n${THEIRS}`),
    changelogOf(FIRST, SECOND, `# Main\n${THEIRS}`, `# Mine\n${MINE}`),
  ],
])('a three-way merge where %s', async (_, ours, upstream, result) => {
  expect(await resolveMerge(changelogOf(FIRST, SECOND), ours, upstream)).toBe(result)
})

test('a conflict is refused if both sides reword the same entry', async () => {
  await expect(resolveMerge(SECOND, SECOND.replace('Second', 'Third'), reworded)).rejects.toThrow('Both sides changed')
})
