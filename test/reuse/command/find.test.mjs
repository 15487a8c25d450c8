// Reading the reuse command from a pull request's comments.
import { expect, test } from 'vitest'
import { findCommand, parseCommand } from '../../../src/reuse/command/find.ts'

test.each([
  ['/reuse-sweep-run', {}],
  ['Looks good.\r\n  /reuse-sweep-run 12 \r\n', { runId: 12 }],
  ['/use 1\n/use 2', { runId: 2 }],
  ['```\nlog\n```\n/use 12', { runId: 12 }],
  ['/use', undefined],
  ['Try /use 12', undefined],
  ['> /use 12', undefined],
  ['> You could write\n/use 12', undefined],
  ['Later:\n\n    /use 12', undefined],
  ['~~~\n/use 12', undefined],
  ['````\n```\n/use 12\n```\n````', undefined],
  ['Write `this:\n/use 12\nand` merge', undefined],
  ['- Later:\n\n  ```\n  /use 12\n  ```', undefined],
  ['<!--\n/use 12\n-->', undefined],
  ['<pre>\n\n/use 12\n\n</pre>', undefined],
])('the command in %j', async (body, expected) => {
  expect(await parseCommand(body)).toEqual(expected)
})

test('the newest command of someone with write access counts, and never one in a comment of ours', async () => {
  const comments = [
    { id: 1, author: 'maintainer', body: '/use 1' },
    { id: 2, author: 'maintainer', body: '/use 2' },
    { id: 3, author: 'visitor', body: '/use 3' },
    { id: 4, author: 'maintainer', body: '<!-- sweep-matrix:plan -->\n\n/use 4' },
  ]
  const github = { listComments: async () => comments, hasWriteAccess: async (login) => login === 'maintainer' }
  expect(await findCommand(github, {})).toEqual({ author: 'maintainer', runId: 2 })
})
