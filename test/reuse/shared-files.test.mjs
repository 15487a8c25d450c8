// The globs of the setting `shared-files`.
import { expect, test } from 'vitest'
import { listSharedFiles } from '../../src/reuse/shared-files.ts'
import { snapshotOf } from '../support/in-memory.mjs'

const FILES = { 'tools/a.py': '', 'tools/a.sh': '', 'tools/a.txt': '', 'tools/deep/b.py': '', 'other/c.py': '' }

test.each([
  ['tools/*.py', ['tools/a.py']],
  ['tools/**/*.py', ['tools/a.py', 'tools/deep/b.py']],
  ['tools/**.py', ['tools/a.py', 'tools/deep/b.py']],
  ['{tools,other}/*.{py,sh}', ['tools/a.py', 'tools/a.sh', 'other/c.py']],
])('%s matches %j', async (glob, expected) => {
  const project = { settings: { sharedFiles: [glob] }, locations: { root: '.' } }
  expect(listSharedFiles(await snapshotOf(FILES), project)).toEqual(expected)
})
