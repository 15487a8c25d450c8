// Invisible and look-alike characters that are pasted into a value.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import { MASTER, OTHER_MASTER, RUNNERS, replace } from '../support/sample.mjs'

test.each([
  ['a no-break space (U+00A0)', OTHER_MASTER, 'v3.0', 'v3.0\u00a0'],
  ['a zero-width space (U+200B)', OTHER_MASTER, 'wren-8b', 'wren\u200b-8b'],
  ['a curly quote (U+201C)', OTHER_MASTER, 'runner: mi355x', 'runner: \u201cmi355x\u201d'],
  ['a space (U+0020)', OTHER_MASTER, 'example/sglang:v3.0', '"example/sglang:v3.0 "'],
  ['a line break (U+000A)', OTHER_MASTER, 'example/sglang:v3.0', '|\n    example/sglang:v3.0'],
  ['an invisible character (U+200E)', MASTER, '1p2d.yaml', '1p2d\u200e.yaml'],
  ['a no-break space (U+00A0)', RUNNERS, 'north_0', 'north_0\u00a0'],
])('a pasted value with %s is an error', async (words, file, from, to) => {
  const findings = [{ rule: 'invalid-value', file, message: expect.stringContaining(words) }]
  expect(await planOf({ [file]: replace(from, to) })).toMatchObject({ code: 1, findings })
})
