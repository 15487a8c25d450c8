// How the action reports findings as annotations.
import { expect, test } from 'vitest'
import { addEntry, CHANGELOG, MULTI, OTHER, OTHER_MASTER, replace } from '../support/sample.mjs'
import { EMPTY_OUTPUTS, jobOutputs, NO_COMMENTS, pullRequest, pullRequestBehindBase } from '../support/scenarios.mjs'

const withRow = (text) => ({ [OTHER_MASTER]: replace('tp: 1, conc-list: [16, 64]', text) })

const withEntry = (edits, key = OTHER, options = {}) => ({ ...edits, [CHANGELOG]: addEntry(key, options) })

test('an error is an annotation, fails the step and leaves empty, well-formed outputs', async () => {
  const { run } = await pullRequest(withEntry(withRow('tp: 0, conc-list: [1]'), MULTI))
  const result = await run()
  expect(result.code).toBe(1)
  expect(result.stdout).toContain(`::error title=invalid-value,file=${OTHER_MASTER},line=14::`)
  expect(jobOutputs(result)).toEqual(EMPTY_OUTPUTS)
  expect(result.summary).toContain('`tp` cannot be `0`')
})

test('a pr-link to another pull request is reported with the right link', async () => {
  const { run } = await pullRequest(withEntry({}, OTHER, { link: 'https://github.com/example/bench/pull/70' }))
  expect((await run()).plan.findings).toMatchObject([
    { rule: 'pr-link', fix: 'Write `https://github.com/example/bench/pull/7`.' },
  ])
})

test('a finding has the line numbers of the head commit, not of the test merge', async () => {
  const edits = { [OTHER_MASTER]: (text) => `${text}  precision: fp4\n` }
  const { run } = await pullRequestBehindBase(edits, { [OTHER_MASTER]: (text) => `# a\n# b\n${text}` })
  expect((await run(NO_COMMENTS)).stdout).toMatch(/line=15::.*appears twice\. See also line 5\./)
})
