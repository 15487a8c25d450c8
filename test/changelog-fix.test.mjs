import { describe, expect, test } from 'vitest'
import { readBase } from '../src/changelog/edit/layout.ts'
import { resolve } from '../src/changelog/edit/resolve.ts'
import { sourceOf } from '../src/project/source.ts'
import { planOf, snapshotOf } from './support/in-memory.mjs'
import { runCli } from './support/runner.mjs'
import { addEntry, CHANGELOG, MULTI, OTHER, replace, SAMPLE, SINGLE } from './support/sample.mjs'
import { chain, planIn, sampleWith } from './support/scenarios.mjs'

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
const indented = (text) => text.replace(/^(?=.)/gm, '  ')

describe('the layout', () => {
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
})

describe('a conflict', () => {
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
})

describe('changelog fix', () => {
  function diverged(...commits) {
    const repository = sampleWith({ [CHANGELOG]: A })
    repository.git('checkout', '-q', '-b', 'topic')
    for (const text of commits) repository.commit({ [CHANGELOG]: text })
    repository.git('checkout', '-q', 'main')
    repository.commit({ [CHANGELOG]: file(A, THEIRS) })
    repository.git('checkout', '-q', 'topic')
    return repository
  }
  const fix = ({ dir }, ...args) => runCli(dir, 'changelog', 'fix', ...args)

  test('resolves and stages a merge, to which the plan has pointed', async () => {
    const repository = diverged(file(A, MINE))
    expect((await fix(repository)).stdout).toMatch(/needs no change.*git merge main/s)
    expect(() => repository.git('merge', 'main')).toThrow()
    expect((await planIn(repository.dir)).findings).toMatchObject([
      { rule: 'conflict-marker', fix: expect.stringContaining('changelog fix') },
    ])
    expect(await fix(repository, '--pr-link', link(7))).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(SINGLE),
    })
    repository.git('commit', '--no-edit')
    expect(repository.bytes('show', `HEAD:${CHANGELOG}`).toString()).toBe(
      file(A, THEIRS, block(SINGLE, 'Mine', link(7))),
    )
    expect(await planIn(repository.dir)).toMatchObject({ keys: [SINGLE], rules: [] })
  })

  test('recovers an entry after their side was staged, and can be run twice', async () => {
    const repository = diverged(file(A, MINE))
    expect(() => repository.git('merge', 'main')).toThrow()
    repository.git('checkout', '--theirs', CHANGELOG)
    repository.git('add', CHANGELOG)
    await fix(repository, '--pr-link', link(7))
    await fix(repository)
    expect(repository.read(CHANGELOG)).toBe(file(A, THEIRS, block(SINGLE, 'Mine', link(7))))
  })

  test('resolves a merge into main', async () => {
    const repository = diverged(file(A, MINE))
    repository.git('checkout', '-q', 'main')
    expect(() => repository.git('merge', 'topic')).toThrow()
    await fix(repository)
    expect(repository.read(CHANGELOG)).toBe(file(A, THEIRS, MINE))
  })

  test.each(['--merge', '--apply'])('resolves each step of a rebase %s', async (backend) => {
    const last = block(SINGLE, 'Mine, and better')
    const repository = diverged(file(A, MINE), file(A, last))
    expect(() => repository.git('rebase', backend, 'main')).toThrow()
    expect((await fix(repository, '--pr-link', link(7))).stdout).toContain('git rebase --continue')
    const goOn = () => repository.git('-c', 'core.editor=true', 'rebase', '--continue')
    expect(goOn).toThrow()
    expect((await fix(repository)).code).toBe(0)
    goOn()
    expect(repository.read(CHANGELOG)).toBe(file(A, THEIRS, last.replace('XXX', link(7))))
  })

  test('changes nothing when the branch has edited an old entry', async () => {
    const repository = diverged(file(A.replace('First', 'Last'), MINE))
    expect(() => repository.git('merge', 'main')).toThrow()
    const before = [repository.read(CHANGELOG), repository.git('ls-files', '-u')]
    expect(await fix(repository)).toMatchObject({ code: 1, stderr: expect.stringContaining('[old-entry-changed]') })
    expect([repository.read(CHANGELOG), repository.git('ls-files', '-u')]).toEqual(before)
  })

  test('rewrites a clean tree, and stages nothing', async () => {
    const repository = diverged(file(MINE, A))
    expect((await fix(repository)).stdout).toContain('Rewrote')
    expect([repository.read(CHANGELOG), repository.git('diff', '--cached')]).toEqual([file(A, MINE), ''])
  })

  test("a work tree's converted line ends are no layout fault", async () => {
    const repository = sampleWith().write({ [CHANGELOG]: (text) => addEntry(SINGLE)(text).replaceAll('\n', '\r\n') })
    expect((await planIn(repository.dir)).rules).toEqual([])
  })
})

describe('changelog-layout', () => {
  const add = addEntry(MULTI)
  const layout = async (edit, base) =>
    (await planOf({ [CHANGELOG]: edit }, { base })).findings.filter(({ rule }) => rule === 'changelog-layout')

  test.each([
    ['stands above', 1, (text) => add('').trimStart() + text],
    ['does not end with a newline', 11, (text) => add(text).trimEnd()],
    ['layout or a comment', 4, chain(replace('\n\n', '\n'), add)],
    ['layout or a comment', 1, (text) => `# New\n${add(text)}`],
    ['line end', 1, (text) => add(text).replaceAll('\n', '\r\n')],
    ['byte order mark', 1, (text) => `\ufeff${add(text)}`],
  ])('warns: %s', async (words, line, edit) => {
    expect(await layout(edit)).toMatchObject([{ level: 'warning', line, message: expect.stringContaining(words) }])
  })

  test.each([
    ['an appended entry', add],
    ['a link fix', chain(replace('pull/1', 'pull/111'), add)],
    ['a link fix and no blank line', chain(replace('pull/1', 'pull/111'), (text) => text + add('').trimStart())],
    ['an edit, which is an error', replace('Add Heron', 'Drop Heron')],
    ['a base with no final newline', (text) => add(`${text}\n`), { [CHANGELOG]: SAMPLE[CHANGELOG].trimEnd() }],
  ])('passes %s', async (_, edit, base) => {
    expect(await layout(edit, base)).toEqual([])
  })
})
