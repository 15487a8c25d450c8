// Putting a branch's new entries at the end of the changelog, in the layout that the file uses.
import { expect, test } from 'vitest'
import { readBase } from '../../../src/changelog/edit/layout.ts'
import { resolve } from '../../../src/changelog/edit/resolve.ts'
import { sourceOf } from '../../../src/project/source.ts'
import { snapshotOf } from '../../support/in-memory.mjs'
import { CHANGELOG, OTHER, SINGLE } from '../../support/sample.mjs'

const link = (number) => `https://github.com/example/bench/pull/${number}`
const block = (key, words, to = 'XXX') =>
  `- config-keys:\n    - ${key}\n  description:\n    - "${words}"\n  pr-link: ${to}\n`
const file = (...blocks) => blocks.join('\n')
const [A, B] = [block(SINGLE, 'First', link(1)), block(OTHER, 'Second', link(2))]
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
const indented = (text) => text.replace(/^(?=.)/gm, '  ')
const quirky = `# Why\n- {config-keys: [${SINGLE}],   description: ['It''s mine'], pr-link: XXX}  # soon\n`

test.each([
  ['at the top', file(A, B), file(MINE, A, B), file(A, B, MINE)],
  ['below the preamble', `# Log\n${file(A, B)}`, `# Log\n${file(MINE, A, B)}`, `# Log\n${file(A, B, MINE)}`],
  ['as typed, with its comments', file(A, B), file(A, quirky, B), file(A, B, quirky)],
  ['with no final newline', A, A + MINE.trimEnd(), file(A, MINE)],
  ['after a base with none', A.trimEnd(), file(A, MINE), file(A, MINE)],
  ['in a reformatted file', file(A, B), indented(A + B + MINE).replace('"First"', 'First'), file(A, B, MINE)],
  ['in an indented base', indented(A), file(A, MINE), indented(file(A, MINE))],
  ['saved with CRLF and a BOM', A, `\ufeff${file(A, MINE).replaceAll('\n', '\r\n')}`, file(A, MINE)],
  [
    'in a base with both',
    `\ufeff${A.replaceAll('\n', '\r\n')}`,
    file(A, MINE),
    `\ufeff${file(A, MINE).replaceAll('\n', '\r\n')}`,
  ],
  ['before a closing mark', `${A}...\n`, `${MINE}${A}...\n`, `${file(A, MINE)}...\n`],
  ['in an empty list', '[]\n', MINE, MINE],
  ['that repeats an old one', A, file(A, A), file(A, A)],
  ['beside a link fix', file(A, B), file(MINE, A.replace('/1', '/11'), B), file(A.replace('/1', '/11'), B, MINE)],
  ['with a closing comment', A, `${MINE}${A}# End\n`, file(A, MINE, '# End\n')],
])('a new entry %s', async (_, base, shown, result) => {
  expect(await fixed(base, shown)).toBe(result)
  expect(await fixed(base, result)).toBe(result)
})

test.each([
  ['XXX', link(9)],
  [`"${link('XXX')}" # later`, `${link(9)} # later`],
  ['', link(9)],
  [link(5), link(5)],
])('--pr-link on %j', async (typed, result) => {
  const old = block(OTHER, 'XXX')
  const shown = file(old, block(SINGLE, 'XXX', typed))
  expect(await fixed(old, shown, { prLink: link(9) })).toBe(file(old, block(SINGLE, 'XXX', result)))
})

test.each([
  ['edited', file(A.replace('First', 'Last'), B), file(A, B, A.replace('First', 'Last'))],
  ['removed', B, file(A, B)],
  ['given a comment', file(A, `# Note\n${B}`), file(A, B, '# Note\n')],
  ['given one on its line', file(A, B.replace('/2', '/2 # Note')), file(A, B, '# Note\n')],
])('an old entry that was %s is refused, unless it is to be restored', async (_, shown, restored) => {
  expect(await refusal(file(A, B), shown)).toMatchObject({
    rule: 'old-entry-changed',
    fix: expect.stringContaining('--restore'),
  })
  expect(await fixed(file(A, B), shown, { restore: true })).toBe(restored)
})
