// `changelog fix` in real merges and rebases.
import { expect, test } from 'vitest'
import { runCli } from '../support/runner.mjs'
import { addEntry, CHANGELOG, OTHER, SINGLE } from '../support/sample.mjs'
import { planIn, sampleWith } from '../support/scenarios.mjs'

const link = (number) => `https://github.com/example/bench/pull/${number}`
const block = (key, words, to = 'XXX') =>
  `- config-keys:\n    - ${key}\n  description:\n    - "${words}"\n  pr-link: ${to}\n`
const file = (...blocks) => blocks.join('\n')
const A = block(SINGLE, 'First', link(1))
const THEIRS = block(OTHER, 'From main', link(3))
const MINE = block(SINGLE, 'Mine')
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
  expect(repository.bytes('show', `HEAD:${CHANGELOG}`).toString()).toBe(file(A, THEIRS, block(SINGLE, 'Mine', link(7))))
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
