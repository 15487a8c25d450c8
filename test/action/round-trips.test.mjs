// With no checkout, a step's time is its round trips to the API, so independent requests must go out together.
import { expect, test } from 'vitest'
import { asksFor } from '../support/github.mjs'
import { answerInTrips } from '../support/round-trips.mjs'
import { SHOWCASE } from '../support/sample.mjs'
import { pullRequest } from '../support/scenarios.mjs'

test('a plan with both comments takes at most nine round trips, and checks the head just before its comment', async () => {
  const { run, github, repository } = await pullRequest(SHOWCASE)
  const trips = answerInTrips(github)
  expect((await run({}, { workspace: repository.checkout('none') })).outputs['has-jobs']).toBe('true')
  expect(github.comments).toHaveLength(2)
  expect(trips.length).toBeLessThanOrEqual(9)

  const postsPlan = ({ body }) => body?.body?.startsWith('<!-- sweep-matrix:plan -->')
  const tripBeforePlan = trips[trips.findIndex((trip) => trip.some(postsPlan)) - 1]
  expect(tripBeforePlan.map(({ route }) => route)).toContain('/pulls/{pull_number}')
})

test('changed files that no plan reads are not fetched ahead', async () => {
  const unread = { 'benchmarks/README.md': 'Notes\n', 'benchmarks/traces.json': '[1]\n', 'utils/plot.py': 'plot()\n' }
  const { run, github, repository } = await pullRequest({ ...SHOWCASE, ...unread })
  expect((await run({}, { workspace: repository.checkout('none') })).outputs['has-jobs']).toBe('true')
  const isFetched = (path) => github.requests.some((request) => asksFor(repository.sha(`topic:${path}`), request))
  expect(Object.keys(unread).filter(isFetched)).toEqual([])
})
