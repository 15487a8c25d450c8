// Random merges of two changelogs, left on disk in each way that a user might. If `changelog fix` succeeds, it has
// kept each of the branch's entries, has turned no real link into a placeholder, and has given the branch's link to
// no other entry. Keys and words come from small sets, so that entries often look alike.
import { spawnSync } from 'node:child_process'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { Refusal } from '../../src/findings/finding.ts'
import { changelogOf, entryText, FIRST, pullLink } from '../support/changelog-text.mjs'
import { fixChangelog } from '../support/fix-changelog.mjs'
import { Repository } from '../support/repository.mjs'
import { holds, tally } from './seeded.mjs'

const OWN_LINK = pullLink(99)
const WAYS_TO_LEAVE = [
  'markers',
  'diff3',
  'union',
  'our hunks',
  'their hunks',
  'no markers',
  'ours',
  'theirs',
  'ours reformatted',
]
const folder = new Repository()

const draft = fc.record({
  key: fc.constantFrom('a', 'b', 'c'),
  words: fc.constantFrom('One', 'Two', 'Three'),
  isLinked: fc.boolean(),
})
const story = fc.record({
  old: fc.array(fc.record({ entry: draft, onMain: fc.constantFrom('keep', 'keep', 'link', 'reword', 'remove') }), {
    maxLength: 3,
  }),
  gained: fc.array(draft, { maxLength: 2 }),
  own: fc.array(draft, { minLength: 1, maxLength: 2 }),
  left: fc.constantFrom(...WAYS_TO_LEAVE),
  prLink: fc.constantFrom(undefined, OWN_LINK),
  duplicate: fc.constantFrom(undefined, 'keep'),
})

const entryOf = (key, words, isLinked = false) => ({ key, words, isLinked })
const mainMovesAnEntry = {
  old: [
    { entry: entryOf('b', 'Three'), onMain: 'remove' },
    { entry: entryOf('a', 'Three', true), onMain: 'keep' },
  ],
  gained: [entryOf('b', 'Three')],
  own: [entryOf('a', 'One')],
}
/** Stories that the generator gives less than once in a thousand times. */
const RARE_STORIES = [
  { ...mainMovesAnEntry, left: 'markers' },
  { ...mainMovesAnEntry, left: 'our hunks' },
  {
    old: [],
    gained: [entryOf('c', 'Two'), entryOf('a', 'Two')],
    own: [entryOf('a', 'One'), entryOf('c', 'Two')],
    left: 'union',
  },
]

const withLink = (entry, link) => ({ ...entry, link: entry.isLinked ? link : 'XXX' })
const textOf = (entries) => changelogOf(FIRST, ...entries.map(({ key, words, link }) => entryText(key, words, link)))

function editOnMain(entry, action, index) {
  if (action === 'link') return [{ ...entry, link: pullLink(30 + index) }]
  if (action === 'reword') return [{ ...entry, words: 'Other' }]
  return action === 'remove' ? [] : [entry]
}

/** The file as git, and then the user, left it. */
function leave(how, texts) {
  if (how === 'ours' || how === 'theirs') return texts[how]
  if (how === 'ours reformatted') return texts.ours.replaceAll('"', "'")
  const flags =
    { diff3: ['--diff3'], union: ['--union'], 'our hunks': ['--ours'], 'their hunks': ['--theirs'] }[how] ?? []
  const args = ['merge-file', '-p', ...flags, 'ours', 'ancestor', 'theirs']
  const merged = spawnSync('git', args, { cwd: folder.write(texts).dir, encoding: 'utf8' }).stdout
  return how === 'no markers' ? merged.replace(/^[<=>]{7}.*\n/gm, '') : merged
}

test("changelog fix gives main's entries as they are and then each of the branch's, or refuses", async () => {
  const seen = tally()
  const property = fc.asyncProperty(story, async ({ left, prLink, duplicate, ...drafts }) => {
    const old = drafts.old.map(({ entry }, index) => withLink(entry, pullLink(10 + index)))
    const gained = drafts.gained.map((entry, index) => withLink(entry, pullLink(20 + index)))
    const own = drafts.own.map((entry) => withLink(entry, OWN_LINK))
    const onMain = [...old.flatMap((entry, index) => editOnMain(entry, drafts.old[index].onMain, index)), ...gained]
    const texts = { ancestor: textOf(old), ours: textOf([...old, ...own]), theirs: textOf(onMain) }
    const gitsResult = left === 'no markers' ? leave('markers', texts) : undefined
    const options = { versions: { ancestor: texts.ancestor, incoming: texts.ours }, gitsResult, prLink, duplicate }

    const fixed = await fixChangelog(texts.theirs, leave(left, texts), options).catch((thrown) => {
      if (!(thrown instanceof Refusal)) throw thrown
    })
    seen.add(fixed === undefined ? 'refused' : left)
    if (fixed === undefined) return
    expect(fixed.slice(0, texts.theirs.length)).toBe(texts.theirs)
    const expected = textOf([...onMain, ...own.map((entry) => ({ ...entry, link: prLink ?? entry.link }))])
    expect(parse(fixed)).toEqual(parse(expected))
  })
  await holds(
    property,
    600,
    RARE_STORIES.map((rare) => [rare]),
  )
  expect(seen.rarerThan(15, [...WAYS_TO_LEAVE, 'refused'])).toEqual([])
  expect(seen.counts.refused).toBeLessThan(80)
})

test('a key that is added while the markers are deleted is kept, or the fix is refused', async () => {
  const seen = tally()
  const drafts = fc.array(draft, { minLength: 1, maxLength: 2 })
  const property = fc.asyncProperty(drafts, drafts, async (ownDrafts, gainedDrafts) => {
    const [first, ...others] = ownDrafts.map((entry) => withLink(entry, OWN_LINK))
    const own = [{ ...first, key: 'mine' }, ...others]
    const gained = gainedDrafts.map((entry, index) => withLink(entry, pullLink(20 + index)))
    const texts = { ancestor: textOf([]), ours: textOf(own), theirs: textOf(gained) }
    const { key } = gained[0]
    const shown = leave('no markers', texts).replace('- mine', `- mine\n    - ${key}`)
    const versions = { ancestor: texts.ancestor, incoming: texts.ours }
    const options = { versions, gitsResult: leave('markers', texts), duplicate: 'keep' }

    const fixed = await fixChangelog(texts.theirs, shown, options).catch((thrown) => {
      if (!(thrown instanceof Refusal)) throw thrown
    })
    seen.add(fixed === undefined ? 'refused' : 'kept')
    if (fixed !== undefined) expect(fixed).toContain(`- mine\n    - ${key}`)
  })
  await holds(property, 200)
  expect(seen.counts.refused).toBeGreaterThan(0)
})
