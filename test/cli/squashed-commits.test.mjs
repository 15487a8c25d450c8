// What counts as the branch's change once it holds changes that main has too.
import { expect, test } from 'vitest'
import { AGENTIC, MASTER, MULTI, OTHER_MASTER, replace, SINGLE } from '../support/sample.mjs'
import { planIn, sampleWith } from '../support/scenarios.mjs'

const bump = (key) => ({ [MASTER]: (text) => text.replace(new RegExp(`(${key}:\\n.*)`), '$1.1') })

/** `topic`, checked out, has bumped SINGLE, and main has gained these commits. */
function diverged(...commits) {
  const repository = sampleWith()
  repository.git('branch', 'topic')
  for (const files of commits) repository.commit(files)
  repository.git('checkout', '-q', 'topic')
  repository.commit(bump(SINGLE))
  return repository
}

test.each([[[]], [['--head-ref', 'topic']]])("main's squashed commits are not the branch's, with %j", async (args) => {
  const repository = diverged(
    { 'notes.txt': 'Draft\n' },
    bump(MULTI),
    { 'notes.txt': null, [OTHER_MASTER]: replace('v3.0', 'v3.1') },
    bump(AGENTIC),
  )
  repository.git('merge', '--squash', 'main~1')
  repository.commit({}, 'Catch up')
  expect((await planIn(repository.dir, ...args)).keys).toEqual([SINGLE])
})

test('the same edit to another key is no squash', async () => {
  expect((await planIn(diverged(bump(AGENTIC)).dir)).keys).toEqual([SINGLE])
})
