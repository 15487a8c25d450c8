import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { Repository, scratch } from './support/repository.mjs'
import { CLI, runCli, runNode } from './support/runner.mjs'
import {
  addEntry,
  CHANGELOG,
  KEYS,
  MASTER,
  MULTI,
  OTHER,
  OTHER_MASTER,
  RUNNERS,
  replace,
  SAMPLE,
  SCRIPT,
  SETTINGS,
  SHOWCASE,
  SINGLE,
} from './support/sample.mjs'
import { chain, planIn, pullRequest, sampleWith } from './support/scenarios.mjs'

describe('plan', () => {
  test('gives what the action gives', async () => {
    const { run, repository } = await pullRequest(SHOWCASE)
    const { json } = await run({ comments: 'none' })
    const print = async (...args) => JSON.parse((await runCli(repository.dir, 'plan', '--format', ...args)).stdout)
    expect(await print('matrix')).toEqual(json('matrix'))
    const space = json('search-space-config')
    const refs = { base_ref: 'main', head_ref: 'topic' }
    expect(
      await print('search-space', '--base-ref', 'main', '--head-ref', 'topic', '--changelog-file', CHANGELOG),
    ).toEqual({ ...space, changelog_metadata: { ...space.changelog_metadata, ...refs } })
  })

  test('takes committed, staged, unstaged and untracked edits, against the merge base', async () => {
    const repository = sampleWith()
    repository.commit({ [MASTER]: replace('tp: 4,', 'tp: 2,') })
    repository.git('checkout', '-q', '-b', 'topic', 'main~1')
    repository.commit({ [CHANGELOG]: addEntry(MULTI) })
    repository.write({ 'configs/b-master.yaml': KEYS[OTHER].replace(OTHER, 'staged') }).git('add', '.')
    repository.write({
      [OTHER_MASTER]: replace('v3.0', 'v3.1'),
      'configs/c-master.yaml': KEYS[OTHER].replace(OTHER, 'untracked'),
    })
    expect((await planIn(scratch(), '-C', join(repository.dir, 'benchmarks'))).keys).toEqual([
      MULTI,
      OTHER,
      'staged',
      'untracked',
    ])
    expect((await planIn(repository.dir, '--head-ref', 'HEAD')).keys).toEqual([MULTI])
  })

  test("during a merge, the other side's entries are not new", async () => {
    const repository = sampleWith()
    repository.commit({ [CHANGELOG]: addEntry(MULTI) })
    repository.git('checkout', '-q', '-b', 'topic', 'main~1')
    repository.commit({ [OTHER_MASTER]: replace('v3.0', 'v3.1') })
    repository.git('merge', '-q', '--no-commit', 'main')
    expect((await planIn(repository.dir)).keys).toEqual([OTHER])
  })

  test("the default branch is origin's, and is never guessed", async () => {
    const origin = sampleWith()
    origin.git('branch', '-m', 'trunk')
    expect((await planIn(origin.dir)).stderr).toContain('--base-ref')
    const clone = new Repository()
    clone.git('clone', '-q', origin.dir, '.')
    clone.commit({ [CHANGELOG]: addEntry(MULTI) })
    expect((await planIn(clone.dir)).keys).toEqual([MULTI])
  })

  test('the text is aligned, and coloured only on a terminal', async () => {
    const { dir } = sampleWith().write(SHOWCASE)
    const { stdout } = await runCli(dir, 'plan')
    expect(stdout).toContain(
      ['  8k1k     4  8  16  32  48  64', '  tp8      -  ~   ~   ~  ~E', '  tp8 ep8             +      +E'].join('\n'),
    )
    const asTerminal = 'data:text/javascript,Object.assign(process.stdout,{isTTY:true,hasColors:()=>true})'
    const coloured = (await runNode(['--import', asTerminal, CLI, 'plan'], dir)).stdout
    expect([stdout.includes('\u001b'), coloured.includes('\u001b[32m+E')]).toEqual([false, true])
  })
})

test.each([
  [['--help']],
  ...['plan', 'validate', 'full-sweep', 'test-config', 'changelog add', 'changelog fix', 'keys', 'explain'].map(
    (name) => [[...name.split(' '), '--help']],
  ),
])('%j has examples', async (args) => {
  expect(await runCli(scratch(), ...args)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Examples:\n {2}sweep-matrix /),
  })
})

test.each([
  [2, 'Usage', []],
  [2, 'Did you mean plan', ['plna']],
  [2, 'Allowed choices', ['plan', '--format', 'xml']],
  [2, '`scripts`', ['plan', '--select', 'script']],
  [2, 'no such folder', ['-C', 'nowhere', 'plan']],
  [2, '--description', ['changelog', 'add']],
  [1, 'not in a git repository', ['plan']],
  [1, '*-master.yaml', ['validate']],
])('exit %i, %s', async (code, words, args) => {
  expect(await runCli(scratch(), ...args)).toMatchObject({ code, stderr: expect.stringContaining(words) })
})

describe('validate', () => {
  const folder = (edits) => new Repository().write(SAMPLE).write(edits).dir
  const places = ({ stderr }) => stderr.match(/^\S+ \w+/gm)
  const faulty = {
    [MASTER]: replace('tp: 4,', 'tp: 0,'),
    [OTHER_MASTER]: replace('runner: mi355x', 'runner: mi355x-b'),
    [RUNNERS]: replace('[gb200-west_0]', '[]'),
    [CHANGELOG]: chain(replace('description', 'summary'), replace(OTHER, 'long-gone')),
  }

  test('passes clean files, with no git', async () => {
    expect(await runCli(folder({}), 'validate')).toEqual({
      code: 0,
      stdout: 'Checked 5 keys and 2 entries: 0 errors, 0 warnings.\n',
      stderr: '',
    })
  })

  test.each(['changelog-file', 'runners-file', 'priority-file', 'contribution-template'])(
    'finds a mistyped %s',
    async (name) => {
      expect(places(await runCli(folder({ [SETTINGS]: `${name}: typo.yaml` }), 'validate'))).toEqual([
        'typo.yaml:1: error',
      ])
    },
  )

  test('reports every file', async () => {
    const result = await runCli(folder(faulty), 'validate')
    expect([result.code, places(result)]).toEqual([
      1,
      [
        `${MASTER}:14: error`,
        `${RUNNERS}:3: error`,
        `${CHANGELOG}:1: error`,
        `${CHANGELOG}:2: error`,
        `${OTHER_MASTER}:7: warning`,
      ],
    ])
  })

  test('checks only the files that a hook passes, each as what it is', async () => {
    const dir = folder({ ...faulty, [SETTINGS]: 'max-jobs: 5' })
    expect(await runCli(dir, 'validate', OTHER_MASTER, SETTINGS)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('1 key and 0 entries: 0 errors, 1 warning'),
    })
    expect(places(await runCli(dir, 'validate', RUNNERS))).toEqual([`${RUNNERS}:3: error`])
    expect((await runCli(folder({ [OTHER_MASTER]: KEYS[SINGLE] }), 'validate', OTHER_MASTER)).stderr).toContain(
      '[duplicate-key]',
    )
  })
})

describe('changelog add', () => {
  const old = SAMPLE[CHANGELOG]
  const crlf = old.replaceAll('\n', '\r\n')
  const description = 'Follow-up to #12: "quoted", \\ and\na second line'
  const edits = {
    [OTHER_MASTER]: replace('v3.0', 'v3.1'),
    [SCRIPT]: (text) => `${text}sleep 1\n`,
    [MASTER]: replace('[64, 8]', '[64]'),
  }

  test.each([
    ['LF', old],
    ['LF, no final newline', old.trimEnd()],
    ['CRLF', crlf],
    ['CRLF with a BOM, no final newline', `\ufeff${crlf.trimEnd()}`],
    ['an indented file', old.replace(/^(?=.)/gm, '  ')],
    ['a block scalar at the very end', `${old}- config-keys: [a]\n  pr-link: b\n  description: |\n    Text`],
    ['an empty file', ''],
    ['only a comment', '# Entries go here'],
    ['no file', null],
  ])('%s', async (_, text) => {
    const repository = sampleWith({ [CHANGELOG]: text }).write(edits)
    expect((await runCli(repository.dir, 'changelog', 'add', '--description', description)).code).toBe(0)
    const written = repository.read(CHANGELOG)
    expect([written.startsWith(text ?? ''), /(?<!\r)\n/.test(written)]).toEqual([true, !text?.includes('\r')])
    expect(await planIn(repository.dir)).toMatchObject({
      rules: ['pr-link'],
      entries: [{ 'config-keys': [OTHER, SINGLE], description: [description] }],
    })
  })

  test.each([`---\n${old}...\n`, '[]\n', '[{ config-keys: [a], description: [b], pr-link: c }]'])(
    'inside a file that closes: %#',
    async (text) => {
      const repository = sampleWith({ [CHANGELOG]: text }).write(edits)
      await runCli(
        repository.dir,
        'changelog',
        'add',
        '--description',
        'One',
        '--description',
        'Two',
        '--pr-link',
        'https://github.com/example/bench/pull/7',
      )
      expect(await planIn(repository.dir)).toMatchObject({ rules: [], entries: [{ description: ['One', 'Two'] }] })
    },
  )

  test('adds no second entry to an append-only change', async () => {
    const repository = sampleWith().write({ ...edits, [CHANGELOG]: addEntry(MULTI, { more: ['append-only: true'] }) })
    const before = repository.read(CHANGELOG)
    const { code, stderr } = await runCli(repository.dir, 'changelog', 'add', '--description', 'x')
    expect([code, stderr.includes('[append-only]'), repository.read(CHANGELOG)]).toEqual([1, true, before])
  })

  test('writes nothing when nothing lacks an entry, or the change has an error', async () => {
    const repository = sampleWith({ [CHANGELOG]: null })
    const add = () => runCli(repository.dir, 'changelog', 'add', '--description', 'x')
    expect(await add()).toMatchObject({ code: 0, stderr: expect.stringContaining('Nothing was added') })
    repository.write({ ...edits, [MASTER]: replace('tp: 4,', 'tp: 0,') })
    expect([(await add()).code, existsSync(join(repository.dir, CHANGELOG))]).toEqual([1, false])
  })
})
