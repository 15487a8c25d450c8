// How the action reports findings as annotations.
import { expect, test } from 'vitest'
import { addEntry, CHANGELOG, MULTI, OTHER, OTHER_MASTER, replace } from '../support/sample.mjs'
import { EMPTY_OUTPUTS, jobOutputs, pullRequest } from '../support/scenarios.mjs'

const row = (text) => ({ [OTHER_MASTER]: replace('tp: 1, conc-list: [16, 64]', text) })

const named = (edits, key = OTHER, options = {}) => ({ ...edits, [CHANGELOG]: addEntry(key, options) })

test('in the action, an error is an annotation, fails the step and leaves empty, well-formed outputs', async () => {
  const { run } = await pullRequest(named(row('tp: 0, conc-list: [1]'), MULTI))
  const result = await run()
  expect(result.code).toBe(1)
  expect(result.stdout).toContain(`::error title=invalid-value,file=${OTHER_MASTER},line=14::`)
  expect(jobOutputs(result)).toEqual(EMPTY_OUTPUTS)
  expect(result.summary).toContain('`tp` cannot be `0`')
})

test("in the action, another pull request's link gets the right one", async () => {
  const { run } = await pullRequest(named({}, OTHER, { link: 'https://github.com/example/bench/pull/70' }))
  expect((await run()).plan.findings).toMatchObject([
    { rule: 'pr-link', fix: 'Write `https://github.com/example/bench/pull/7`.' },
  ])
})
const QUIET = { comments: 'none' }

/** A pull request whose base has gained `news` since the event named it. */
async function behind(edits, news, options) {
  const pull = await pullRequest(edits, options)
  const { repository, github, event } = pull
  repository.git('checkout', '-q', 'main')
  repository.commit(news)
  const { merge } = repository.pullRequest()
  github.showPull(event, merge)
  return { ...pull, merge, run: (inputs, step) => pull.run(inputs, { sha: merge, ...step }) }
}

test('a finding has the lines of the head, not of the test merge', async () => {
  const edits = { [OTHER_MASTER]: (text) => `${text}  precision: fp4\n` }
  const { run } = await behind(edits, { [OTHER_MASTER]: (text) => `# a\n# b\n${text}` })
  expect((await run(QUIET)).stdout).toMatch(/line=15::.*appears twice\. See also line 5\./)
})
