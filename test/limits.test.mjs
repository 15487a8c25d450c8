// Input past a stated limit is refused quickly and clearly.
import { expect, test } from 'vitest'
import { planOf } from './support/in-memory.mjs'
import { CLI, runNode } from './support/runner.mjs'
import { addEntry, CHANGELOG, KEYS, OTHER, OTHER_MASTER, replace, SETTINGS, SINGLE } from './support/sample.mjs'
import { pullRequest, sampleWith } from './support/scenarios.mjs'

const MIB = 1024 * 1024
const times = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('')
const padded = (size) => KEYS[OTHER].padEnd(size, '#')
const withRows = (rows) => KEYS[OTHER] + rows
const WIDE_ROW = (index) => `          - { tp: ${index + 2}, conc-start: 1, conc-end: 2147483647 }\n`

test.each([
  ['a file over 16 MiB', () => padded(16 * MIB + 1), '16 MiB'],
  ['ranges that make over 100,000 jobs', () => withRows(times(4000, WIDE_ROW)), '100,000'],
  [
    'a list of over 100,000 concurrencies',
    () =>
      KEYS[OTHER].replace(
        '16, 64',
        times(100_001, (index) => `${index + 1},`),
      ),
    '100,000',
  ],
  [
    'a list of two million concurrencies',
    () =>
      KEYS[OTHER].replace(
        '16, 64',
        times(2_000_000, (index) => `${index + 1},`),
      ),
    '400,000',
  ],
  [
    'many keys that make over 100,000 jobs',
    () => times(1000, (key) => withRows(times(4, WIDE_ROW)).replace(OTHER, `key-${key}`)),
    '100,000',
  ],
  ['a long value in many jobs', () => withRows(times(1000, WIDE_ROW)).replace('v3.0', 'v'.repeat(MIB)), '128 MiB'],
  [
    'aliases that multiply',
    () => `a0: &a0 [x]\n${times(40, (level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]\n`)}`,
    'Aliases',
  ],
  [
    'aliases that nest',
    () => `a0: &a0 [x]\n${times(80, (level) => `a${level + 1}: &a${level + 1} [*a${level}]\n`)}`,
    '64 levels',
  ],
  ['brackets that nest', () => `deep: ${'['.repeat(10 * MIB)}`, '64 levels'],
  ['lists that nest', () => `deep:\n  ${'- '.repeat(MIB)}x`, '64 levels'],
])('%s is refused within a 256 MiB heap', async (name, text, words) => {
  const { dir } = sampleWith().write({ [OTHER_MASTER]: text() })
  // Both commands read files with the same code, but each counts jobs with its own.
  for (const command of [['plan', '--format', 'matrix'], ...(name.startsWith('ranges') ? [['full-sweep']] : [])]) {
    const { code, stderr } = await runNode(['--max-old-space-size=256', CLI, ...command], dir)
    expect({ code, stderr: stderr.slice(0, 500) }).toEqual({
      code: 1,
      stderr: expect.stringMatching(/^configs\/amd-master.yaml:\d+: error: .*\[limit\]\n$/),
    })
    expect(stderr).toContain(words)
  }
})

test('a file of exactly 16 MiB is read', async () => {
  expect(await planOf({ [OTHER_MASTER]: padded(16 * MIB) })).toMatchObject({ code: 0, findings: [] })
})

test('a file over 16 MiB is refused unread, from git and from the API', async () => {
  const { run, repository, github } = await pullRequest({
    [OTHER_MASTER]: padded(16 * MIB + 1),
    [CHANGELOG]: addEntry(SINGLE),
  })
  for (const workspace of [repository.dir, repository.checkout('none')]) {
    expect((await run({ comments: 'none' }, { workspace })).plan.findings).toMatchObject([
      { rule: 'limit', file: OTHER_MASTER },
    ])
  }
  expect(github.requests.map(({ path }) => path).join()).not.toContain(repository.sha(`topic:${OTHER_MASTER}`))
})

test('max-jobs counts what would run', async () => {
  const plan = (most, ...args) =>
    planOf({ [CHANGELOG]: addEntry(SINGLE) }, { base: { [SETTINGS]: `max-jobs: ${most}` }, args })
  expect({ atTheLimit: (await plan(9)).code, trimmedToTheLimit: (await plan(4, '--trim-conc')).code }).toEqual({
    atTheLimit: 0,
    trimmedToTheLimit: 0,
  })
  expect(await plan(8)).toMatchObject({
    code: 1,
    jobs: [],
    stderr: expect.stringContaining('9 jobs, past the limit of 8 (`max-jobs`)'),
  })
})

test('a pattern that would make a regular expression backtrack is simply unmatched', async () => {
  const edits = {
    [OTHER_MASTER]: replace(OTHER, `wren-${'a'.repeat(200)}`),
    [CHANGELOG]: addEntry(`${'*a'.repeat(50)}*b`),
  }
  expect((await planOf(edits)).rules).toEqual(['unknown-key'])
})

test.each([
  ['1,000 different patterns', Array.from({ length: 1001 }, (_, index) => `*${index}`)],
  ['200,000 times', Array(40_001).fill('*')],
])('new entries are refused past %s', async (words, patterns) => {
  expect(await planOf({ [CHANGELOG]: addEntry(patterns) })).toMatchObject({
    rules: ['limit'],
    stderr: expect.stringContaining(words),
  })
})
