// Plays random stories of a pull request against a model that knows on which files each result was really measured.
// The laws are in stories/laws.mjs. STORIES=5000 plays more of them.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { holds, tally } from './seeded.mjs'
import { EDITABLE_FILES, HERON, README, WREN } from './stories/model.mjs'
import { Story } from './stories/story.mjs'

const STORY_COUNT = Number(process.env.STORIES ?? 100)

const weighted = (...choices) => fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })))
const mostly = (weight, usual, ...others) => weighted([weight, fc.constant(usual)], [1, fc.constantFrom(...others)])

const fate = mostly(
  7,
  'passes',
  'fails',
  'fails after its upload',
  'times out',
  'is cancelled in the queue',
  'uploads only its log',
)
const course = fc.record({
  fates: fc.array(fate, { minLength: 4, maxLength: 4 }),
  afterFirstJob: mostly(6, 'goes on', 'is cancelled', 'is still going'),
  // How many copies each call of gather makes before it is cut short.
  gatherCalls: mostly(1, [Infinity], [], [1], [2], [0, Infinity], [1, Infinity], [3, Infinity]),
})

// Few versions of each file, so that a push often undoes an earlier one.
const edit = weighted(
  [3, fc.nat().map((version) => ({ versions: { [README]: version } }))],
  [
    5,
    fc
      .tuple(fc.constantFrom(...EDITABLE_FILES), fc.nat(1))
      .map(([path, version]) => ({ versions: { [path]: version } })),
  ],
  [2, fc.record({ keys: fc.constantFrom([HERON, WREN], [HERON], [WREN]) })],
  [2, fc.record({ concs: fc.constantFrom([4, 8], [4], [4, 8, 12]) })],
  [2, fc.record({ tag: fc.constantFrom('v1', 'v2', 'nightly') })],
)

const runsAgo = mostly(1, 0, 1, 2, 3)
const step = (name, fields = {}) => fc.record({ name: fc.constant(name), ...fields })
const anyStep = weighted(
  [10, step('push', { edit, course })],
  [1, step('rebase', { course })],
  [2, step('editMain', { path: fc.constantFrom(...EDITABLE_FILES) })],
  [1, step('voidOnMain', { key: fc.constantFrom(HERON, WREN) })],
  [
    4,
    step('toggleLabel', { label: mostly(1, 'question', 'full-sweep-enabled', 'sweep-enabled', 'agentx-fast'), course }),
  ],
  [
    3,
    step('comment', {
      author: mostly(5, 'maintainer', 'stranger'),
      runsAgo: fc.option(runsAgo, { nil: undefined, freq: 2 }),
    }),
  ],
  [3, step('deleteComments')],
  [1, step('wait', { hours: fc.constantFrom(13, 25) })],
  [1, step('expire', { runsAgo, prefix: fc.constantFrom(undefined, HERON, WREN), isStillListed: fc.boolean() })],
  [3, step('rerunFailedJobs', { runsAgo, course })],
  [1, step('rerunAllJobs', { runsAgo, course })],
)

const stories = fc.record({
  naming: weighted(
    [2, fc.constant('ids everywhere')],
    [2, fc.constant('ids in job names')],
    [1, fc.constant('no ids')],
  ),
  first: step('push', { edit, course }),
  middle: fc.array(anyStep, { maxLength: 14, size: 'max' }),
  last: step('merge', { course }),
})

/** If the stories stopped reaching one of these, the laws would hold of nothing. */
const STATES = [
  'some jobs are reused',
  'a whole run is the source',
  'a gathered run is the source',
  'a vouched run is the source',
  'a run without ids is the source',
  'the merge runs nothing',
  'gather copies',
  'gather is cut short',
  'gather goes on where it stopped',
  'a vouched run is gathered',
  'stale-reuse',
  'invalid-reuse',
  'check is red',
  'check is green',
  'check is green on an event that starts nothing',
]

test('a source run with no warning, and a green check, mean that each planned job passed on the files that it would run now', {
  timeout: STORY_COUNT * 2000,
}, async () => {
  const seen = tally()
  const law = async ({ naming, first, middle, last }) => {
    const story = new Story(naming, seen.add)
    for (const { name, ...details } of [first, ...middle, last]) await story[name](details)
  }
  await holds(fc.asyncProperty(stories, law), STORY_COUNT)
  expect(seen.rarerThan(1, STATES)).toEqual([])
  // GitHub always answers here, so these would mean that the product has thrown.
  expect(Object.keys(seen.counts).filter((state) => !STATES.includes(state) && state !== 'reuse-setup')).toEqual([])
})
