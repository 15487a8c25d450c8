// The rule `unasked-sweep`.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import { addEntry, CHANGELOG, OTHER, OTHER_MASTER, replace } from '../support/sample.mjs'

const points = (count) => ({
  [OTHER_MASTER]: replace('[16, 64]', `[${Array.from({ length: count }, (_, index) => index + 1)}]`),
})

test('over 256 jobs of unnamed keys get a warning', async () => {
  expect((await planOf(points(254))).rules).toEqual(['no-entry'])
  expect((await planOf(points(255))).rules).toEqual(['no-entry', 'unasked-sweep', 'matrix-too-big'])
  expect((await planOf({ ...points(255), [CHANGELOG]: addEntry(OTHER) })).rules).toEqual(['matrix-too-big'])
})
