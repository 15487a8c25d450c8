// Job names.
import { expect, test } from 'vitest'
import { plainEvent } from '../support/runner.mjs'
import { KEYS, MASTER, OTHER } from '../support/sample.mjs'
import { pullRequest } from '../support/scenarios.mjs'

const DISPATCH = { eventName: 'workflow_dispatch', event: plainEvent() }

test('long and look-alike keys get distinct names of at most 100 characters', async () => {
  const keys = ['x'.repeat(120), `${'x'.repeat(120)}y`, 'Twin', 'twin', '"$(a)"', '"$(b)"']
  const { run } = await pullRequest({
    [MASTER]: keys.map((key) => KEYS[OTHER].replace(OTHER, key).replace('16, 64', '1, 1')).join(''),
  })
  const names = (await run({ generate: 'full-sweep' }, DISPATCH)).jobs.map(({ name }) => name.toLowerCase())
  expect({
    names: names.length,
    distinctNames: new Set(names).size,
    invalidNames: names.filter((name) => !/^[\w .+-]{1,100}$/.test(name)),
  }).toEqual({ names: 15, distinctNames: 15, invalidNames: [] })
})
