// Reading the reuse command from a comment.
import { expect, test } from 'vitest'
import { commandIn } from '../../src/reuse/command.ts'

test.each([
  ['/reuse-sweep-run', {}],
  ['Looks good.\r\n  /reuse-sweep-run 12 \r\n', { runId: 12 }],
  ['/use 1\n/use 2', { runId: 2 }],
  ['/use', undefined],
  ['Try /use 12', undefined],
  ['> /use 12', undefined],
  ['<!-- sweep-matrix:plan -->\n/use 12', undefined],
])('the command in %j', (body, expected) => {
  expect(commandIn(body)).toEqual(expected)
})
