// Whom the plan says to ask for a review.
import { expect, test } from 'vitest'
import { describeOwners } from '../../../src/render/plan/risk-wording.ts'

const ownedBy = (...owners) => ({ owners, paths: ['configs/amd-master.yaml'] })

test.each([
  [['@a'], '`@a`'],
  [['@a', '@b'], '`@a` or `@b`'],
  [['@a', '@b', '@c', '@d', '@e', '@f', '@g', '@h'], '`@a`, `@b`, `@c`, `@d`, `@e`, `@f` or 2 more'],
])('any one of the owners %j can be asked', (owners, expected) => {
  expect(describeOwners([ownedBy(...owners)])).toBe(`${expected} for \`amd-master.yaml\`.`)
})

test('many files, and many groups of owners, are counted', () => {
  const groups = [{ owners: ['@all'], paths: ['a', 'b', 'c'] }, ...[...'abcdef'].map((name) => ownedBy(`@${name}`))]
  expect(describeOwners(groups)).toMatch(/^`@all` for 3 files; `@a` for .*`@e` for `amd-master.yaml`; and 1 more\.$/)
})
