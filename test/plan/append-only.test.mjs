// `append-only` entries, which run only the points that a change adds.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import {
  AGENTIC,
  addEntry,
  CHANGELOG,
  KEYS,
  MASTER,
  MULTI,
  OTHER,
  OTHER_MASTER,
  replace,
  SINGLE,
} from '../support/sample.mjs'
import { chain } from '../support/scenarios.mjs'

const newImage = replace('sglang:v3.0', 'sglang:v3.1')
const appendTo = (keys, ...more) => addEntry(keys, { more: ['append-only: true', ...more] })
const morePoints = replace('[64, 8]', '[64, 8, 128, 128, 2]')

test('runs only the new points, each once, and no evals', async () => {
  const plan = await planOf({
    [MASTER]: chain(morePoints, replace('conc-end: 16', 'conc-end: 32')),
    [CHANGELOG]: appendTo([MULTI, SINGLE]),
  })
  expect(plan.jobs.map(({ kind, conc }) => [kind, conc])).toEqual([
    ['multi-node', [128, 2]],
    ['single-node', 32],
  ])
})

const agenticToo = replace(
  '  scenarios:\n    agentic',
  '  scenarios:\n    fixed-seq-len: [{ isl: 1024, osl: 1024, search-space: [{ tp: 1, conc-list: [1] }] }]\n    agentic',
)

test.each([
  ['other entries too', { [MASTER]: morePoints, [CHANGELOG]: chain(appendTo(MULTI), addEntry(OTHER)) }],
  ['runs no evals', { [MASTER]: morePoints }, ['--evals-only']],
  [
    'a key that the base lacks',
    { [MASTER]: (text) => text + KEYS[OTHER].replace(OTHER, 'new'), [CHANGELOG]: appendTo('new') },
  ],
  ['a key that it does not name', { [MASTER]: morePoints, [OTHER_MASTER]: newImage }],
  ['a key that it does not name', { [MASTER]: morePoints, [OTHER_MASTER]: '' }],
  ['which it does not name', { [MASTER]: morePoints, [CHANGELOG]: appendTo(MULTI, 'scenario-type: [agentic-coding]') }],
  ['add or remove a scenario', { [MASTER]: agenticToo, [CHANGELOG]: appendTo(AGENTIC) }],
  ['lose or alter a point', { [MASTER]: replace('[64, 8]', '[64, 128]') }],
  ['adds none', {}],
  [
    'a curve that the base lacks',
    {
      [OTHER_MASTER]: (text) => `${text}          - { tp: 1, spec-decoding: mtp, conc-list: [1] }\n`,
      [CHANGELOG]: appendTo(OTHER),
    },
  ],
  ['a curve that has `example/sglang:v3.0`', { [OTHER_MASTER]: newImage, [CHANGELOG]: appendTo(OTHER) }],
])('append-only is refused: %s', async (words, edits, args) => {
  const plan = await planOf({ [CHANGELOG]: appendTo(MULTI), ...edits }, { args })
  expect(plan).toMatchObject({ code: 1, jobs: [] })
  expect(plan.findings).toContainEqual(
    expect.objectContaining({
      rule: 'append-only',
      line: expect.any(Number),
      message: expect.stringContaining(words),
    }),
  )
})
