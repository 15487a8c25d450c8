// Resolving a merge conflict in the changelog without losing either side's entries.
import { expect, test } from 'vitest'
import { readBase } from '../../../src/changelog/edit/layout.ts'
import { resolve } from '../../../src/changelog/edit/resolve.ts'
import { sourceOf } from '../../../src/project/source.ts'
import { snapshotOf } from '../../support/in-memory.mjs'
import { CHANGELOG, MULTI, OTHER, SINGLE } from '../../support/sample.mjs'

const link = (number) => `https://github.com/example/bench/pull/${number}`
const block = (key, words, to = 'XXX') =>
  `- config-keys:\n    - ${key}\n  description:\n    - "${words}"\n  pr-link: ${to}\n`
const file = (...blocks) => blocks.join('\n')
const [A, B] = [block(SINGLE, 'First', link(1)), block(OTHER, 'Second', link(2))]
const THEIRS = block(OTHER, 'From main', link(3))
const MINE = block(SINGLE, 'Mine')

async function fixed(base, shown, { stages = {}, ...options } = {}) {
  const sources = Object.entries(stages).map(([name, text]) => [name, sourceOf(CHANGELOG, text)])
  const situation = {
    base: await readBase(await snapshotOf({ [CHANGELOG]: base }), CHANGELOG),
    shown: sourceOf(CHANGELOG, shown),
    stages: Object.fromEntries(sources),
    upstream: 'theirs',
  }
  return resolve(situation, options).bytes
}
const refusal = (...args) => fixed(...args).catch(({ findings }) => findings[0])
const marked = (ours, theirs) => `<<<<<<< HEAD\n${ours}=======\n${theirs}>>>>>>> main\n`
const stages = { ancestor: A, ours: file(A, MINE), theirs: file(A, THEIRS) }
const [first, mine, theirs] = ['- config-keys:\n', MINE.replace(/.*\n/, ''), THEIRS.replace(/.*\n/, '')]
const conflict = `${A}\n${first}${marked(mine, theirs)}`

test.each([
  ['its markers', conflict, stages],
  ['markers that were committed', conflict, {}],
  ['the diff3 style', conflict.replace('=======', '||||||| old\n======='), stages],
  ['its markers deleted', `${A}\n${first}${mine}${theirs}`, stages],
  ['one marker deleted', conflict.replace('=======\n', ''), stages],
  ['our side taken whole', stages.ours, stages],
  ['their side taken whole', stages.theirs, stages],
  ['their side and a blank line', `${stages.theirs}\n`, stages],
])('is resolved from %s', async (_, shown, known) => {
  expect(await fixed(stages.theirs, shown, { stages: known })).toBe(file(A, THEIRS, MINE))
})

test.each([
  ['another entry', block(MULTI, 'More'), [block(MULTI, 'More'), MINE]],
  ['the entry in other words', block(SINGLE, 'Better'), [block(SINGLE, 'Better')]],
])('that was resolved as their side and %s loses nothing', async (_, typed, entries) => {
  expect(await fixed(stages.theirs, file(stages.theirs, typed), { stages })).toBe(file(A, THEIRS, ...entries))
})

test('keeps what was typed between the markers', async () => {
  const shown = conflict.replace('Mine', 'Better')
  expect(await fixed(stages.theirs, shown, { stages })).toBe(file(A, THEIRS, block(SINGLE, 'Better')))
  expect(await refusal(stages.theirs, shown.replace('=======\n', ''), { stages })).toMatchObject({
    rule: 'conflict-marker',
    line: 17,
  })
})

test('gives a fault the line that the user sees', async () => {
  const shown = `${A}\n${first}${marked(mine, theirs.replace('main"', 'main'))}`
  expect(await refusal(stages.theirs, shown)).toMatchObject({ rule: 'yaml-syntax', line: 16 })
})

const three = (ancestor, ours, upstream, options) =>
  fixed(upstream, marked(ours, upstream), { stages: { ancestor, ours, theirs: upstream }, ...options })
const [reworded, relinked] = [B.replace('Second', 'Other'), B.replace('/2', '/22')]

test.each([
  ['main edits an entry', file(A, B, MINE), file(A, reworded), file(A, reworded, MINE)],
  ['main removes an entry', file(A, B, MINE), file(A, THEIRS), file(A, THEIRS, MINE)],
  [
    'the branch fixes the link of one that main edits',
    file(A, relinked),
    file(A, reworded),
    file(A, reworded.replace('/2', '/22')),
  ],
  [
    "main has gained the branch's entry",
    file(A, B, MINE),
    file(A, B, block(SINGLE, 'Mine', link(4))),
    file(A, B, block(SINGLE, 'Mine', link(4))),
  ],
  [
    'two pull requests say the same',
    file(A, B, THEIRS.replace('/3', '/4')),
    file(A, B, THEIRS),
    file(A, B, THEIRS, THEIRS.replace('/3', '/4')),
  ],
  [
    'both have comments',
    file(A, B, `# Mine\n${MINE}`),
    file(A, B, `# Main\n${THEIRS}`),
    file(A, B, `# Main\n${THEIRS}`, `# Mine\n${MINE}`),
  ],
])('where %s', async (_, ours, upstream, result) => {
  expect(await three(file(A, B), ours, upstream)).toBe(result)
})

test('is refused where both sides reword one entry', async () => {
  await expect(three(B, B.replace('Second', 'Third'), reworded)).rejects.toThrow('Both sides changed')
})
