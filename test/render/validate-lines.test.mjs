// The order and grouping of what `validate` prints.
import { expect, test } from 'vitest'
import { renderFindingsByRuleAndKey } from '../../src/render/terminal.ts'

const warning = (rule, key, line, more) => ({
  rule,
  level: 'warning',
  file: 'a.yaml',
  line,
  key,
  message: 'Wrong.',
  fix: 'Fix it.',
  ...more,
})

test('errors come first, then what stops a job, and each rule is grouped by key', () => {
  const findings = [
    warning('label', 'crow', 1),
    warning('label', 'dove', 2),
    warning('start', 'dove', 3, { stopsJob: true }),
    warning('label', 'crow', 4),
    warning('label', 'crow', 5, { fix: 'Remove it.' }),
    warning('field', 'gull', 6, { level: 'error' }),
    warning('field', 'gull', 7, { level: 'error' }),
  ]
  expect(renderFindingsByRuleAndKey(findings, (_, text) => text)).toEqual([
    'a.yaml:6: error: `gull`: Wrong. Fix it. [field]',
    'a.yaml:7: error: `gull`: Wrong. Fix it. [field]',
    'a.yaml:3: warning: `dove`: Wrong. Fix it. [start]',
    'a.yaml:1: warning: `crow`: Wrong. Fix it. [label]',
    '  a.yaml:4: Wrong.',
    '  a.yaml:5: Wrong. Remove it.',
    'a.yaml:2: warning: `dove`: Wrong. Fix it. [label]',
  ])
})
