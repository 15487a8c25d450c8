// Wildcards in config keys.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import { addEntry, CHANGELOG, MULTI, OTHER, SINGLE } from '../support/sample.mjs'

test('? is a wildcard, and keys come in master order', async () => {
  expect((await planOf({ [CHANGELOG]: addEntry('*-fp?-*g') })).keys).toEqual([OTHER])
  expect((await planOf({ [CHANGELOG]: addEntry('*n-fp*') })).keys.slice(0, 3)).toEqual([OTHER, SINGLE, MULTI])
})
