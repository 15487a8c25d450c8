// `changelog fix` in real merges and rebases.
import { expect, test } from 'vitest'
import { changelogOf, entryText, FIRST, MINE, pullLink, THEIRS } from '../support/changelog-text.mjs'
import { runCli } from '../support/runner.mjs'
import { addEntry, CHANGELOG, SINGLE } from '../support/sample.mjs'
import { planIn, sampleWith } from '../support/scenarios.mjs'

function diverged(...commits) {
  const repository = sampleWith({ [CHANGELOG]: FIRST })
  repository.git('checkout', '-q', '-b', 'topic')
  for (const text of commits) repository.commit({ [CHANGELOG]: text })
  repository.git('checkout', '-q', 'main')
  repository.commit({ [CHANGELOG]: changelogOf(FIRST, THEIRS) })
  repository.git('checkout', '-q', 'topic')
  return repository
}
const fix = ({ dir }, ...args) => runCli(dir, 'changelog', 'fix', ...args)

test('resolves and stages a merge conflict, as the plan advises', async () => {
  const repository = diverged(changelogOf(FIRST, MINE))
  expect((await fix(repository)).stdout).toMatch(/needs no change.*git merge main/s)
  expect(() => repository.git('merge', 'main')).toThrow()
  expect((await planIn(repository.dir)).findings).toMatchObject([
    { rule: 'conflict-marker', fix: expect.stringContaining('changelog fix') },
  ])
  expect(await fix(repository, '--pr-link', pullLink(7))).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(SINGLE),
  })
  repository.git('commit', '--no-edit')
  expect(repository.bytes('show', `HEAD:${CHANGELOG}`).toString()).toBe(
    changelogOf(FIRST, THEIRS, entryText(SINGLE, 'Mine', pullLink(7))),
  )
  expect(await planIn(repository.dir)).toMatchObject({ keys: [SINGLE], rules: [] })
})

test('recovers an entry after their side was staged, and can be run twice', async () => {
  const repository = diverged(changelogOf(FIRST, MINE))
  expect(() => repository.git('merge', 'main')).toThrow()
  repository.git('checkout', '--theirs', CHANGELOG)
  repository.git('add', CHANGELOG)
  await fix(repository, '--pr-link', pullLink(7))
  await fix(repository)
  expect(repository.read(CHANGELOG)).toBe(changelogOf(FIRST, THEIRS, entryText(SINGLE, 'Mine', pullLink(7))))
})

test('resolves a merge into main', async () => {
  const repository = diverged(changelogOf(FIRST, MINE))
  repository.git('checkout', '-q', 'main')
  expect(() => repository.git('merge', 'topic')).toThrow()
  await fix(repository)
  expect(repository.read(CHANGELOG)).toBe(changelogOf(FIRST, THEIRS, MINE))
})

test.each(['--merge', '--apply'])('resolves each step of a rebase %s', async (backend) => {
  const last = entryText(SINGLE, 'Mine, and better')
  const repository = diverged(changelogOf(FIRST, MINE), changelogOf(FIRST, last))
  expect(() => repository.git('rebase', backend, 'main')).toThrow()
  expect((await fix(repository, '--pr-link', pullLink(7))).stdout).toContain('git rebase --continue')
  const goOn = () => repository.git('-c', 'core.editor=true', 'rebase', '--continue')
  expect(goOn).toThrow()
  expect((await fix(repository)).code).toBe(0)
  goOn()
  expect(repository.read(CHANGELOG)).toBe(changelogOf(FIRST, THEIRS, last.replace('XXX', pullLink(7))))
})

test('changes nothing when the branch has edited an old entry', async () => {
  const repository = diverged(changelogOf(FIRST.replace('First', 'Last'), MINE))
  expect(() => repository.git('merge', 'main')).toThrow()
  const before = { changelog: repository.read(CHANGELOG), unmerged: repository.git('ls-files', '-u') }
  expect(await fix(repository)).toMatchObject({ code: 1, stderr: expect.stringContaining('[old-entry-changed]') })
  expect({ changelog: repository.read(CHANGELOG), unmerged: repository.git('ls-files', '-u') }).toEqual(before)
})

test('rewrites a clean tree, and stages nothing', async () => {
  const repository = diverged(changelogOf(MINE, FIRST))
  expect((await fix(repository)).stdout).toContain('Rewrote')
  expect({ changelog: repository.read(CHANGELOG), staged: repository.git('diff', '--cached') }).toEqual({
    changelog: changelogOf(FIRST, MINE),
    staged: '',
  })
})

test('line ends that git converted in the work tree are not a layout problem', async () => {
  const repository = sampleWith().write({ [CHANGELOG]: (text) => addEntry(SINGLE)(text).replaceAll('\n', '\r\n') })
  expect((await planIn(repository.dir)).rules).toEqual([])
})
