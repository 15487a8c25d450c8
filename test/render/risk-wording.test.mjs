import { expect, test } from 'vitest'
import { ownersText } from '../../src/render/risk-wording.ts'

const ownedBy = (...owners) => ({ owners, paths: ['configs/amd-master.yaml'] })

test.each([
  [['@a'], '`@a`.'],
  [['@a', '@b'], '`@a` or `@b`.'],
  [['@a', '@b', '@c'], '`@a`, `@b` or `@c`.'],
  [['@a', '@b', '@c', '@d', '@e'], '`@a`, `@b`, `@c` or 2 more.'],
])('any one of the owners %j can be asked', (owners, expected) => {
  expect(ownersText([ownedBy(...owners)])).toBe(expected)
})

test('three groups of owners are named, and the rest are counted', () => {
  const groups = [ownedBy('@a', '@b'), ownedBy('@c'), ownedBy('@d'), ownedBy('@e')]
  expect(ownersText(groups)).toBe('`@a` or `@b`; `@c`; `@d`; and 1 more.')
})
