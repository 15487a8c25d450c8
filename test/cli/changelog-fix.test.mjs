// `changelog fix` in real merges and rebases.
import { describe, expect, test } from 'vitest'
import { changelogOf, entryText, FIRST, MINE, pullLink, THEIRS } from '../support/changelog-text.mjs'
import { runCli } from '../support/runner.mjs'
import { addEntry, CHANGELOG, MULTI, SINGLE } from '../support/sample.mjs'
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

test('takes apart the entries that deleting the markers has joined', async () => {
  const repository = diverged(changelogOf(FIRST, MINE))
  expect(() => repository.git('merge', 'main')).toThrow()
  await fix(repository.write({ [CHANGELOG]: (text) => text.replace(/^[<=>]{7}.*\n/gm, '') }))
  expect(repository.read(CHANGELOG)).toBe(changelogOf(FIRST, THEIRS, MINE))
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

const stops = (repository, ...args) => expect(() => repository.git('-c', 'core.editor=true', ...args)).toThrow()
const LINKED = entryText(SINGLE, 'Mine', pullLink(7))
const UNLINKED_THEIRS = THEIRS.replace(pullLink(3), 'XXX')

/** Main's new entry has no link yet, so only git can tell whose it is. */
function divergedWithoutLinks() {
  const repository = diverged(changelogOf(FIRST, MINE))
  repository.git('checkout', '-q', 'main')
  repository.commit({ [CHANGELOG]: changelogOf(FIRST, UNLINKED_THEIRS) })
  repository.git('checkout', '-q', 'topic')
  return repository
}

const OPERATIONS = {
  merge: [['merge', 'main']],
  'merge into main': [
    ['checkout', '-q', 'main'],
    ['merge', 'topic'],
  ],
  'merge --squash': [['merge', '--squash', 'main']],
  'merge --squash into main': [
    ['checkout', '-q', 'main'],
    ['merge', '--squash', 'topic'],
  ],
  rebase: [['rebase', 'main']],
  'rebase --apply': [['rebase', '--apply', 'main']],
  'cherry-pick': [
    ['checkout', '-q', '-b', 'again', 'main'],
    ['cherry-pick', 'topic'],
  ],
  'cherry-pick --no-commit': [
    ['checkout', '-q', '-b', 'again', 'main'],
    ['cherry-pick', '--no-commit', 'topic'],
  ],
  'stash pop': [['reset', '-q', 'HEAD^'], ['stash'], ['merge', 'main'], ['stash', 'pop']],
}
const AFTERWARDS = {
  'as git left it': () => {},
  "with main's file checked out": (repository) => repository.git('checkout', 'main', '--', CHANGELOG),
  "with the branch's file staged": (repository) =>
    repository.write({ [CHANGELOG]: changelogOf(FIRST, MINE) }).git('add', CHANGELOG),
}

describe.each(Object.entries(OPERATIONS))('in a %s', (_, commands) => {
  test.each(Object.entries(AFTERWARDS))('%s, only the entry of the branch gets its link', async (_, leave) => {
    const repository = divergedWithoutLinks()
    expect(() => repository.gitAll(...commands)).toThrow()
    leave(repository)
    const { code } = await fix(repository, '--pr-link', pullLink(7))
    expect({ code, changelog: repository.read(CHANGELOG), unmerged: repository.git('ls-files', '-u') }).toEqual({
      code: 0,
      changelog: changelogOf(FIRST, UNLINKED_THEIRS, LINKED),
      unmerged: '',
    })
  })
})

test("after a squash is committed, main's entry is still not the branch's", async () => {
  const repository = divergedWithoutLinks()
  stops(repository, 'merge', '--squash', 'main')
  await fix(repository)
  expect((await planIn(repository.dir)).keys).toEqual([SINGLE])
  repository.git('commit', '-m', 'Catch up')
  repository.git('checkout', '-q', 'main')
  repository.commit({ [CHANGELOG]: changelogOf(FIRST, THEIRS) })
  repository.git('checkout', '-q', 'topic')
  expect((await planIn(repository.dir)).keys).toEqual([SINGLE])
  expect((await fix(repository, '--pr-link', pullLink(7))).stdout).toContain('1 new entry')
  expect(repository.read(CHANGELOG)).toBe(changelogOf(FIRST, UNLINKED_THEIRS, LINKED))
})

test.each([
  ["main's side", (repository) => repository.git('checkout', '--theirs', CHANGELOG)],
  ["the branch's side", (repository) => repository.git('checkout', '--ours', CHANGELOG)],
  ['its markers', () => {}],
])('repairs a merge that was committed with %s', async (_, leave) => {
  const repository = diverged(changelogOf(FIRST, LINKED))
  stops(repository, 'merge', 'main')
  leave(repository)
  repository.commit({})
  await fix(repository)
  expect(repository.read(CHANGELOG)).toBe(changelogOf(FIRST, THEIRS, LINKED))
})

test.each([
  ['brings back the entry that an earlier step lost', ['rebase', 'main'], [MINE]],
  ['leaves out the entry of a commit that is left out', ['rebase', '--onto', 'main', 'topic^'], []],
])('a rebase %s', async (_, command, earlierEntries) => {
  const second = entryText(MULTI, 'More')
  const repository = diverged(changelogOf(FIRST, MINE), changelogOf(FIRST, MINE, second))
  stops(repository, ...command)
  if (earlierEntries.length > 0) {
    repository.git('checkout', 'main', '--', CHANGELOG)
    stops(repository, 'rebase', '--continue')
  }
  await fix(repository)
  expect(repository.read(CHANGELOG)).toBe(changelogOf(FIRST, THEIRS, ...earlierEntries, second))
})

test.each(['merge', 'rebase'])(
  "in a %s with the branch's own remote copy, the entries of both are its own",
  async (command) => {
    const repository = diverged(changelogOf(FIRST, MINE))
    repository.gitAll(['update-ref', 'refs/remotes/origin/topic', 'HEAD'], ['reset', '-q', '--hard', 'HEAD^'])
    repository.commit({ [CHANGELOG]: changelogOf(FIRST, entryText(MULTI, 'More')) })
    stops(repository, command, 'origin/topic')
    expect((await fix(repository, '--pr-link', pullLink(7))).stdout).toContain('2 new entries')
    expect(repository.read(CHANGELOG)).not.toContain('XXX')
  },
)

test('resolves a changelog that both sides have created', async () => {
  const repository = sampleWith({ [CHANGELOG]: null })
  repository.git('branch', 'topic')
  repository.commit({ [CHANGELOG]: THEIRS })
  repository.git('checkout', '-q', 'topic')
  repository.commit({ [CHANGELOG]: LINKED })
  stops(repository, 'merge', 'main')
  await fix(repository)
  expect(repository.read(CHANGELOG)).toBe(changelogOf(THEIRS, LINKED))
})

test('takes the base from upstream before origin, and says so', async () => {
  const repository = diverged()
  repository.gitAll(
    ['update-ref', 'refs/remotes/origin/main', 'HEAD'],
    ['update-ref', 'refs/remotes/upstream/trunk', 'main'],
    ['symbolic-ref', 'refs/remotes/upstream/HEAD', 'refs/remotes/upstream/trunk'],
    ['merge', '-q', 'main'],
  )
  repository.commit({ [CHANGELOG]: changelogOf(FIRST, THEIRS, MINE) })
  expect((await fix(repository)).stdout).toMatch(/upstream\/trunk.*1 new entry/)
  expect((await planIn(repository.dir)).keys).toEqual([SINGLE])
  expect((await runCli(repository.dir, 'plan')).stdout).toContain('upstream/trunk')
})

test('a conflict that was given up brings nothing back', async () => {
  const repository = diverged(changelogOf(FIRST, MINE))
  repository.git('checkout', '-q', '-b', 'again', 'main')
  stops(repository, 'cherry-pick', 'topic')
  repository.gitAll(['checkout', 'main', '--', CHANGELOG], ['cherry-pick', '--abort'])
  expect((await fix(repository)).stdout).toContain('needs no change')
})

describe('in a revert', () => {
  const more = entryText(MULTI, 'More')

  test.each([
    ['of an entry of the branch', [[MINE], [MINE, more]], [more]],
    ['of its removal', [[MINE], [], [more]], [more, MINE]],
    [
      'of an edit, after the link was filled in',
      [[MINE], [MINE.replace('Mine', 'X')], [LINKED.replace('Mine', 'X')]],
      [LINKED],
    ],
  ])('%s', async (_, commits, entries) => {
    const repository = diverged(...commits.map((own) => changelogOf(FIRST, ...own)))
    stops(repository, 'revert', 'HEAD^')
    const { stdout } = await fix(repository)
    expect(stdout).toContain('git revert --continue')
    expect(stdout).not.toContain('was missing')
    expect(repository.read(CHANGELOG)).toBe(changelogOf(FIRST, ...entries))
  })

  test('an old entry is not removed', async () => {
    const repository = diverged()
    repository.git('merge', '-q', 'main')
    repository.commit({ [CHANGELOG]: changelogOf(FIRST, THEIRS, MINE) })
    stops(repository, 'revert', 'main')
    expect((await fix(repository)).stderr).toContain('[old-entry-changed]')
    await fix(repository, '--restore')
    expect(repository.read(CHANGELOG)).toBe(changelogOf(FIRST, THEIRS, MINE))
  })
})

test.each([
  ['tag', 'main'],
  ['branch', 'origin/main'],
])('a %s named %s is not the default branch', async (...command) => {
  const repository = diverged(changelogOf(FIRST, MINE))
  repository.git(...command)
  expect((await planIn(repository.dir)).keys).toEqual([SINGLE])
})

test('brings back the entry that a merge dropped some commits ago', async () => {
  const repository = diverged(changelogOf(FIRST, MINE))
  repository.git('merge', '-X', 'theirs', 'main')
  repository.commit({ 'notes.txt': 'Later\n' })
  await fix(repository)
  expect(repository.read(CHANGELOG)).toBe(changelogOf(FIRST, THEIRS, MINE))
})

test("refuses when main's file has replaced the branch's outside a merge, until that is committed", async () => {
  const repository = diverged(changelogOf(FIRST, MINE))
  repository.git('checkout', 'main', '--', CHANGELOG)
  expect(await fix(repository)).toMatchObject({ code: 1, stderr: expect.stringContaining('git checkout HEAD') })
  repository.commit({})
  expect((await fix(repository)).code).toBe(0)
})

test('an edit to an old entry can be undone by hand', async () => {
  const repository = diverged(FIRST.replace('First', 'Last')).write({ [CHANGELOG]: FIRST })
  expect((await fix(repository)).code).toBe(0)
})

test("a copy of main's entry does not get the branch's link after main has filled in its own", async () => {
  const repository = diverged(changelogOf(FIRST, UNLINKED_THEIRS, MINE))
  expect((await fix(repository, '--pr-link', pullLink(7))).stderr).toContain('with the same words')
  await fix(repository, '--pr-link', pullLink(7), '--duplicate', 'drop')
  expect(repository.read(CHANGELOG)).toBe(changelogOf(FIRST, UNLINKED_THEIRS, LINKED))
})

describe("on a fork's main, with upstream under another name", () => {
  function forked() {
    const repository = divergedWithoutLinks()
    repository.gitAll(
      ['update-ref', 'refs/remotes/origin/main', 'main~2'],
      ['update-ref', 'refs/remotes/lab/main', 'main'],
      ['checkout', '-q', '-B', 'main'],
    )
    return repository
  }

  test('a merge needs its base named', async () => {
    const repository = forked()
    stops(repository, 'merge', 'lab/main')
    expect((await fix(repository, '--pr-link', pullLink(7))).stderr).toContain('--base-ref MERGE_HEAD')
    await fix(repository, '--pr-link', pullLink(7), '--base-ref', 'MERGE_HEAD')
    expect(repository.read(CHANGELOG)).toBe(changelogOf(FIRST, UNLINKED_THEIRS, LINKED))
  })

  test('a rebase has it for its base', async () => {
    const repository = forked()
    stops(repository, 'rebase', 'lab/main')
    await fix(repository, '--pr-link', pullLink(7))
    expect(repository.read(CHANGELOG)).toBe(changelogOf(FIRST, UNLINKED_THEIRS, LINKED))
  })
})

test('an entry of a local main that is ahead gets no link until the base is named', async () => {
  const repository = divergedWithoutLinks()
  repository.git('update-ref', 'refs/remotes/origin/main', 'main~2')
  stops(repository, 'merge', 'main')
  await fix(repository)
  repository.commit({})
  expect((await fix(repository, '--pr-link', pullLink(7))).stderr).toContain('--base-ref main')
  await fix(repository, '--pr-link', pullLink(7), '--base-ref', 'main')
  expect(repository.read(CHANGELOG)).toBe(changelogOf(FIRST, UNLINKED_THEIRS, LINKED))
})
