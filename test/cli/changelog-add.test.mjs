// The `changelog add` command.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { runCli } from '../support/runner.mjs'
import {
  AGENTIC,
  addEntry,
  CHANGELOG,
  MASTER,
  MULTI,
  MULTI_AGENTIC,
  OTHER,
  OTHER_MASTER,
  replace,
  SAMPLE,
  SCRIPT,
  SINGLE,
} from '../support/sample.mjs'
import { planIn, sampleWith } from '../support/scenarios.mjs'

describe('for the keys that changed', () => {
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
    expect({ keepsOldText: written.startsWith(text ?? ''), hasBareLineFeed: /(?<!\r)\n/.test(written) }).toEqual({
      keepsOldText: true,
      hasBareLineFeed: !text?.includes('\r'),
    })
    expect(await planIn(repository.dir)).toMatchObject({
      rules: ['pr-link'],
      entries: [{ 'config-keys': [OTHER, SINGLE], description: [description] }],
    })
  })

  test.each([`---\n${old}...\n`, '[]\n', '[{ config-keys: [a], description: [b], pr-link: c }]'])(
    'extends a file that ends in a document marker or a bracket: case %#',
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
    expect({ code, namesRule: stderr.includes('[append-only]'), changelog: repository.read(CHANGELOG) }).toEqual({
      code: 1,
      namesRule: true,
      changelog: before,
    })
  })

  test('writes nothing when nothing lacks an entry, or the change has an error', async () => {
    const repository = sampleWith({ [CHANGELOG]: null })
    const add = () => runCli(repository.dir, 'changelog', 'add', '--description', 'x')
    expect(await add()).toMatchObject({ code: 0, stderr: expect.stringContaining('Nothing was added') })
    repository.write({ ...edits, [MASTER]: replace('tp: 4,', 'tp: 0,') })
    expect({ code: (await add()).code, changelogExists: existsSync(join(repository.dir, CHANGELOG)) }).toEqual({
      code: 1,
      changelogExists: false,
    })
  })
})
const MORE_POINTS = { [MASTER]: replace('conc-start: 8, conc-end: 16', 'conc-start: 8, conc-end: 32') }

describe('with --keys or --append-only', () => {
  const add = ({ dir }, ...args) => runCli(dir, 'changelog', 'add', '--description', 'Again', ...args)

  test('--keys names keys that have not changed, and keeps a pattern', async () => {
    const repository = sampleWith()
    expect((await add(repository, '--keys', 'nothing')).code).toBe(1)
    await add(repository, '--keys', `${OTHER},`, '*-agentic')
    expect(repository.read(CHANGELOG)).toContain('- "*-agentic"')
    expect((await planIn(repository.dir)).keys).toEqual([OTHER, AGENTIC, MULTI_AGENTIC])
  })

  test('--append-only runs the new point alone', async () => {
    const repository = sampleWith().write(MORE_POINTS)
    await add(repository, '--append-only')
    expect((await planIn(repository.dir)).jobs.map(({ conc }) => conc)).toEqual([32])
  })

  test('--append-only writes nothing where the plan would refuse it', async () => {
    const repository = sampleWith().write({ [MASTER]: replace('vllm:v1.0', 'vllm:v1.1') })
    expect(await add(repository, '--append-only')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('[append-only]'),
    })
    expect(repository.git('diff', '--', CHANGELOG)).toBe('')
  })
})

test('--append-only writes nothing beside an edited script', async () => {
  const repository = sampleWith().write({ ...MORE_POINTS, [SCRIPT]: replace('0.90', '0.95') })
  expect(await runCli(repository.dir, 'changelog', 'add', '--description', 'More', '--append-only')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(SCRIPT),
  })
  expect(repository.git('diff', '--', CHANGELOG)).toBe('')
})

describe('on a branch that has an entry', () => {
  const LINK = 'https://github.com/example/bench/pull/7'
  const withEntry = (keys, link = 'XXX') =>
    `${SAMPLE[CHANGELOG]}\n- config-keys:${keys}\n  description: [Again]\n  pr-link: ${link}\n`
  const add = ({ dir }, ...args) => runCli(dir, 'changelog', 'add', '--description', 'Again', '--keys', OTHER, ...args)

  test.each([
    [`\n    - ${SINGLE} # why`, `\n    - ${SINGLE} # why\n    - ${OTHER}`],
    [`\n  - "${SINGLE}"`, `\n  - "${SINGLE}"\n  - ${OTHER}`],
    [` [ ${SINGLE} ]`, ` [ ${SINGLE}, ${OTHER} ]`],
    [` ${SINGLE}`, ` [${SINGLE}, ${OTHER}]`],
    [' ["wren-*"]', ' ["wren-*"]'],
  ])('extends the keys %j, and fills in the link', async (before, after) => {
    const crlf = (text) => text.replaceAll('\n', '\r\n')
    const repository = sampleWith().write({ [CHANGELOG]: crlf(withEntry(before)) })
    await add(repository, '--pr-link', LINK)
    expect(repository.read(CHANGELOG)).toBe(crlf(withEntry(after, LINK)))
  })

  test.each([
    ['other words', withEntry(` [${SINGLE}]`).replace('Again', 'Other')],
    ['other options', `${withEntry(` [${SINGLE}]`)}  evals-only: true\n`],
    ["another pull request's link", withEntry(` [${SINGLE}]`, `${LINK}7`)],
  ])('adds a second one if the first has %s', async (_, text) => {
    const repository = sampleWith().write({ [CHANGELOG]: text })
    await add(repository, '--pr-link', LINK)
    expect((await planIn(repository.dir)).entries).toMatchObject([
      { 'config-keys': [SINGLE] },
      { 'config-keys': [OTHER] },
    ])
  })

  test("never extends the base's entry", async () => {
    const repository = sampleWith({ [CHANGELOG]: withEntry(` [${SINGLE}]`) })
    await add(repository)
    expect((await planIn(repository.dir)).entries).toMatchObject([{ 'config-keys': [OTHER] }])
  })
})

test("--pr-link takes only a URL, and writes the pull request's own", async () => {
  const repository = sampleWith()
  const add = (link) =>
    runCli(repository.dir, 'changelog', 'add', '--description', 'X', '--keys', SINGLE, '--pr-link', link)
  expect(await add('12')).toMatchObject({ code: 2, stderr: expect.stringContaining('full URL') })
  await add('https://github.com/example/bench/pull/12/files')
  expect(repository.read(CHANGELOG)).toMatch(/pull\/12\n$/)
})
