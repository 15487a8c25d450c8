// How far back earlier runs are read.
import { expect, test } from 'vitest'
import { gatheredListName, writeGatheredList } from '../../src/reuse/gathered-list.ts'
import { readHistory } from '../../src/reuse/history.ts'

test.each([
  ['runs that have not gathered', [], 20],
  ['runs that have, since their lists cost requests too', [{ name: gatheredListName() }], 14],
])('how many are read of 30 %s', async (_, artifacts, expected) => {
  const github = {
    listJobs: async () => [],
    listArtifacts: async () => artifacts,
    readArtifactText: async () => writeGatheredList([]),
  }
  const runs = Array.from({ length: 30 }, (_, id) => ({ id }))
  const { records, failure } = await readHistory(github, runs, { nonResultArtifacts: [] }, () => false)
  expect({ count: records.length, failure }).toEqual({ count: expected })
})
