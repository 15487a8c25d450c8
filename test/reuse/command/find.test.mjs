// Reading the reuse command from a pull request's comments.
import { expect, test } from 'vitest'
import { findCommand } from '../../../src/reuse/command/find.ts'

const RUN = 'https://github.com/example/bench/actions/runs/12'

function findIn(...bodies) {
  const comments = bodies.map((body, id) => ({ id, author: 'maintainer', body }))
  return findCommand({ listComments: async () => comments, hasWriteAccess: async () => true }, {})
}

test.each([
  ['/reuse-sweep-run', {}],
  ['Looks good.\r\n  /reuse-sweep-run 12 \r\n', { runId: 12 }],
  ['/use 1\n/use 2', { runId: 2 }],
  ['```\nlog\n```\n/use 12', { runId: 12 }],
  ['/use #12', { runId: 12 }],
  ['/use\u00a012.', { runId: 12 }],
  [`/use ${RUN}`, { runId: 12 }],
  [`/use <${RUN}>`, { runId: 12 }],
  [`/reuse-sweep-run ${RUN}/job/345?pr=7`, { runId: 12 }],
  ['/users need 12 more', undefined],
  ['/use the image of v12', undefined],
  ['/reused 12', undefined],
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
  expect(await findIn(body)).toEqual({ command: expected && { ...expected, author: 'maintainer' }, warnings: [] })
})

test.each(['/use', '/use 12 once it ends', '/use run 12', '/reuse 12', '/reuse-sweep-run please', `/use [it](${RUN})`])(
  '%j is not followed, and gets a warning until a command follows it',
  async (line) => {
    const warnings = [expect.objectContaining({ message: expect.stringContaining(line) })]
    expect(await findIn(line)).toEqual({ warnings })
    expect(await findIn('/use 1', line)).toMatchObject({ command: { runId: 1 }, warnings })
    expect(await findIn(line, '/use 1')).toMatchObject({ command: { runId: 1 }, warnings: [] })
  },
)

test('the newest command of someone with write access counts, and never one in a comment of ours', async () => {
  const comments = [
    { id: 1, author: 'maintainer', body: '/use 1' },
    { id: 2, author: 'maintainer', body: '/use 2' },
    { id: 3, author: 'visitor', body: '/use 3\n/use 3 please' },
    { id: 4, author: 'maintainer', body: '<!-- sweep-matrix:plan -->\n\n/use 4' },
  ]
  const github = { listComments: async () => comments, hasWriteAccess: async (login) => login === 'maintainer' }
  expect(await findCommand(github, {})).toEqual({ command: { author: 'maintainer', runId: 2 }, warnings: [] })
})
