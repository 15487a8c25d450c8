// Resolving a merge conflict in the changelog without losing either side's entries.
import { describe, expect, test } from 'vitest'
import { changelogOf, entryText, FIRST, MINE, pullLink, SECOND, THEIRS } from '../../support/changelog-text.mjs'
import { fixChangelog, refusalOf } from '../../support/fix-changelog.mjs'
import { MULTI, OTHER, SINGLE } from '../../support/sample.mjs'

const withMarkers = (ours, theirs) => `<<<<<<< HEAD\n${ours}=======\n${theirs}>>>>>>> main\n`
const main = changelogOf(FIRST, THEIRS)
const versions = { ancestor: FIRST, incoming: changelogOf(FIRST, MINE) }
const first = '- config-keys:\n'
const mine = MINE.replace(/.*\n/, '')
const theirs = THEIRS.replace(/.*\n/, '')
const conflict = `${FIRST}\n${first}${withMarkers(mine, theirs)}`

test.each([
  ['its markers', conflict, versions],
  ['markers that were committed', conflict, undefined],
  ['the diff3 style', conflict.replace('=======', '||||||| old\n======='), versions],
  ['its markers deleted', `${FIRST}\n${first}${mine}${theirs}`, versions],
  ['its markers cleared', conflict.replace(/^[<=>]{7}.*/gm, ''), versions],
  ['one marker deleted', conflict.replace('=======\n', ''), versions],
  ['our side taken whole', versions.incoming, versions],
  ['their side taken whole', main, versions],
  ['their side and a blank line', `${main}\n`, versions],
  ['an emptied file', '', versions],
  ["main's entry pasted twice", changelogOf(main, MINE, THEIRS), versions],
])('a conflict is resolved from %s', async (_, shown, known) => {
  expect(await fixChangelog(main, shown, { versions: known, gitsResult: conflict })).toBe(
    changelogOf(FIRST, THEIRS, MINE),
  )
})

test.each([
  ['another entry', entryText(MULTI, 'More'), [MINE, entryText(MULTI, 'More')]],
  ['the entry in other words', entryText(SINGLE, 'Better'), [entryText(SINGLE, 'Better')]],
])('a conflict that was resolved as their side and %s loses nothing', async (_, typed, entries) => {
  expect(await fixChangelog(main, changelogOf(main, typed), { versions })).toBe(changelogOf(FIRST, THEIRS, ...entries))
})

test('the result keeps what was typed between the markers', async () => {
  const shown = conflict.replace('Mine', 'Better')
  expect(await fixChangelog(main, shown, { versions })).toBe(changelogOf(FIRST, THEIRS, entryText(SINGLE, 'Better')))
  expect(await refusalOf(main, shown.replace('=======\n', ''), { versions })).toMatchObject({
    rule: 'conflict-marker',
    line: 17,
  })
})

test('an error has the line number that the user sees, conflict markers included', async () => {
  const shown = `${FIRST}\n${first}${withMarkers(mine, theirs.replace('main"', 'main'))}`
  expect(await refusalOf(main, shown)).toMatchObject({ rule: 'yaml-syntax', line: 16 })
})

const merge = (ancestor, incoming, upstream, options) =>
  fixChangelog(upstream, withMarkers(incoming, upstream), { versions: { ancestor, incoming }, ...options })
const old = changelogOf(FIRST, SECOND)
const reworded = SECOND.replace('Second', 'Other')
const relinked = SECOND.replace('/2', '/22')
const withComment = (entry, comment) => entry.replace('\n', `\n    ${comment}\n`)

test.each([
  ['main edits an entry', [old, MINE], [FIRST, reworded], [FIRST, reworded, MINE]],
  ['main removes an entry', [old, MINE], [FIRST, THEIRS], [FIRST, THEIRS, MINE]],
  ['both make the same edit', [FIRST, reworded, MINE], [FIRST, reworded], [FIRST, reworded, MINE]],
  ['the branch corrects a link', [FIRST, relinked], [old, THEIRS], [FIRST, relinked, THEIRS]],
  ['both have one entry', [old, THEIRS, MINE], [old, THEIRS], [old, THEIRS, MINE]],
  [
    'two pull requests say the same',
    [old, THEIRS.replace('/3', '/4')],
    [old, THEIRS],
    [old, THEIRS, THEIRS.replace('/3', '/4')],
  ],
  [
    'both have comments',
    [old, `# Mine\n${MINE}`],
    [old, `# Main\n${THEIRS}`],
    [old, `# Main\n${THEIRS}`, withComment(MINE, '# Mine')],
  ],
])('a three-way merge where %s', async (_, incoming, upstream, result) => {
  const expected = changelogOf(...result)
  const options = { versions: { ancestor: old, incoming: changelogOf(...incoming) } }
  expect(await merge(old, changelogOf(...incoming), changelogOf(...upstream))).toBe(expected)
  expect(await fixChangelog(changelogOf(...upstream), expected, options)).toBe(expected)
})

test.each([
  ['reword it', SECOND.replace('Second', 'Third'), reworded, [reworded, SECOND.replace('Second', 'Third')]],
  ['correct its link', SECOND.replace('/2', '/23'), relinked, [relinked]],
  ['reword it and correct its link', relinked, reworded, [reworded]],
])(
  'an old entry is refused if the two sides %s, unless it is to be restored',
  async (_, incoming, upstream, restored) => {
    await expect(merge(SECOND, incoming, upstream)).rejects.toThrow('Both sides changed')
    expect(await merge(SECOND, incoming, upstream, { restore: true })).toBe(changelogOf(...restored))
  },
)

describe("where the base has gained an entry with the words of the branch's", () => {
  const twin = entryText(SINGLE, 'Mine', pullLink(4))
  const resolve = (options, gained = twin) => merge(old, changelogOf(old, MINE), changelogOf(old, gained), options)

  test.each([
    [{}, twin],
    [{ prLink: pullLink(9) }, twin],
    [{ prLink: pullLink(9) }, MINE],
  ])('it does not guess: case %#', async (options, gained) => {
    await expect(resolve(options, gained)).rejects.toThrow('with the same words')
  })

  test.each([
    [{ duplicate: 'drop', prLink: pullLink(9) }, [twin]],
    [{ duplicate: 'keep', prLink: pullLink(9) }, [twin, entryText(SINGLE, 'Mine', pullLink(9))]],
    [{ prLink: pullLink(4) }, [twin]],
  ])('%j decides', async (options, entries) => {
    expect(await resolve(options)).toBe(changelogOf(old, ...entries))
  })

  test("a later commit of a rebase edits the branch's entry, and not the base's", async () => {
    const base = changelogOf(old, MINE)
    const linked = entryText(SINGLE, 'Mine', pullLink(9))
    const rebase = {
      forkPoint: old,
      ancestor: base,
      current: changelogOf(base, MINE),
      incoming: changelogOf(old, linked),
    }
    expect(await fixChangelog(base, rebase.current, { versions: rebase })).toBe(changelogOf(base, linked))
  })
})

test("main's entry does not get the branch's link when the pieces of a conflict are mixed up", async () => {
  const linked = entryText(SINGLE, 'Mine', pullLink(9))
  const options = { versions: { ancestor: FIRST, incoming: changelogOf(FIRST, linked) } }
  expect(await fixChangelog(main, main.replace('/3', '/9'), options)).toBe(changelogOf(main, linked))
})

describe('an edit that is made only of the lines of neighbouring entries', () => {
  const wider = MINE.replace(SINGLE, `${SINGLE}\n    - ${OTHER}`)
  const second = entryText(OTHER, 'Mine')
  const widened = conflict.replace(mine, wider.replace(first, ''))

  test.each([
    ['a key, between the markers', widened, [wider]],
    ['a key, in the resolved file', changelogOf(main, wider), [wider]],
    ['an entry, between the markers', conflict.replace('=======', `\n${second}=======`), [MINE, second]],
  ])('is kept: %s', async (_, shown, entries) => {
    expect(await fixChangelog(main, shown, { versions })).toBe(changelogOf(main, ...entries))
  })

  test.each([
    ["a key, on the branch's side taken whole", changelogOf(FIRST, wider)],
    ["an entry, on the branch's side taken whole", changelogOf(FIRST, MINE, second)],
    ['a key, with the markers deleted', widened.replace(/^[<=>]{7}.*\n/gm, '')],
  ])('is refused where git may have made it: %s', async (_, shown) => {
    expect(await refusalOf(main, shown, { versions, gitsResult: conflict })).toMatchObject({
      message: expect.stringContaining('lines of several entries'),
    })
  })
})

test('an entry that a conflict cuts short is no edit', async () => {
  const flag = '  evals-only: true\n'
  const shown = main + withMarkers(`\n${MINE}`, flag)
  expect(await fixChangelog(main + flag, shown, { versions })).toBe(changelogOf(main + flag, MINE))
})

test('two entries that deleting the markers has made into a valid one come apart again', async () => {
  const twin = entryText(SINGLE, 'From main')
  const joined = MINE.replace('"Mine"', '"Mine"\n    - "From main"')
  const gitsResult = changelogOf(
    FIRST,
    MINE.replace('    - "Mine"\n', withMarkers('    - "Mine"\n', '    - "From main"\n')),
  )
  expect(await fixChangelog(changelogOf(FIRST, twin), changelogOf(FIRST, joined), { versions, gitsResult })).toBe(
    changelogOf(FIRST, twin, MINE),
  )
})

test.each(['"#12"', '12', 'github.com/example/bench/pull/12'])('the link %s does not become XXX', async (link) => {
  const shown = changelogOf(FIRST, entryText(SINGLE, 'Mine', link))
  expect(await fixChangelog(FIRST, shown)).toBe(shown)
})

describe('with no ancestor', () => {
  const unlinked = entryText(OTHER, 'Second')

  test.each([
    ['main has edited an entry', [FIRST, unlinked, MINE], [FIRST, reworded]],
    ['main has removed an entry', [old, MINE], [FIRST]],
    ['main has given an entry its link', [FIRST, unlinked, MINE], [old]],
  ])('it refuses where %s', async (_, incoming, upstream) => {
    const branch = changelogOf(...incoming)
    const base = changelogOf(...upstream)
    const refusal = { rule: 'conflict-marker', message: expect.stringContaining('no record') }
    expect(await refusalOf(base, withMarkers(branch, base))).toMatchObject(refusal)
    expect(await refusalOf(base, base, { versions: { incoming: branch } })).toMatchObject(refusal)
  })

  test("an entry with the pull request's link is the branch's", async () => {
    const linked = entryText(SINGLE, 'Mine', pullLink(9))
    const shown = `${FIRST}\n${withMarkers(linked, THEIRS)}`
    expect(await fixChangelog(main, shown, { prLink: pullLink(9) })).toBe(changelogOf(main, linked))
  })
})
