import { expect, test } from 'vitest'
import { RULES } from '../../src/rules/list.ts'
import { EXAMPLE_RULES, expectedOutputOf, runExample } from '../support/rule-examples.mjs'

// An input that raised this rule would be a bug to fix.
const WITHOUT_EXAMPLE = ['internal-error']

test('every rule has an example, and every example a rule', () => {
  expect([...EXAMPLE_RULES, ...WITHOUT_EXAMPLE].sort()).toEqual(RULES.map(({ name }) => name).sort())
})

test.each(EXAMPLE_RULES)('%s', async (rule) => {
  const output = await runExample(rule)
  // Checked apart from the text, so that rewriting the expected output cannot hide a rule that has gone silent.
  expect(output).toContain(`[${rule}]\n`)
  expect(output, 'If the new output is right, run "npm run docs".').toBe(expectedOutputOf(rule))
})
