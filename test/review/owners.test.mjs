// Finding the owners of changed files in CODEOWNERS.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'

test.each([
  ['apps/*/*', ['apps/a/b']],
  ['/apps/*', ['apps/c']],
  ['apps/**/b', ['apps/a/b', 'apps/a/deep/b']],
  ['a/', ['apps/a/b', 'apps/a/deep/b']],
  ['c/', []],
])('CODEOWNERS: %s', async (pattern, paths) => {
  const edits = { 'apps/a/b': '', 'apps/a/deep/b': '', 'apps/c': '' }
  const { outcome } = await planOf(edits, { base: { '.github/CODEOWNERS': `${pattern} @team` } })
  expect(outcome.review.owners.flatMap((one) => one.paths)).toEqual(paths)
})

test("owners come from the base's CODEOWNERS, by GitHub's rules", async () => {
  const rules = [
    '\ufeff* @all',
    '*.js @js # remark',
    'docs/* @docs a@example.com',
    '/build/ @build',
    'apps/ @org/apps',
    '/apps/free',
    '**/logs @logs',
    'my\\ file @space',
    '!a.js @negated',
    '[ab].js @range',
    'a.js nobody',
  ]
  const files = [
    'a.js',
    'A.JS',
    'docs/a.txt',
    'docs/deep/b.txt',
    'build/x/y',
    'src/build/z',
    'src/apps/m',
    'apps/free/n',
    'deep/logs/o',
    'my file',
  ]
  const edits = { ...Object.fromEntries(files.map((path) => [path, 'x'])), '.github/CODEOWNERS': '* @self' }
  const base = { '.github/CODEOWNERS': rules.join('\r\n'), CODEOWNERS: '* @second' }
  const { outcome } = await planOf(edits, { base })
  expect(outcome.review.owners).toEqual([
    { owners: ['@all'], paths: ['.github/CODEOWNERS', 'A.JS', 'docs/deep/b.txt', 'src/build/z'] },
    { owners: ['@js'], paths: ['a.js'] },
    { owners: ['@build'], paths: ['build/x/y'] },
    { owners: ['@logs'], paths: ['deep/logs/o'] },
    { owners: ['@docs', 'a@example.com'], paths: ['docs/a.txt'] },
    { owners: ['@space'], paths: ['my file'] },
    { owners: ['@org/apps'], paths: ['src/apps/m'] },
  ])
})
