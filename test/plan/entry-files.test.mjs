// Changelog entries in files of their own, which only a team's own generator reads.
import { expect, test } from 'vitest'
import { parseJobsFile } from '../../src/plan/jobs-from/jobs-file.ts'
import { buildOutputs } from '../../src/render/outputs.ts'
import { FIXED } from '../support/recipe-layout.mjs'
import { masterEdit, planEdits, planKeys } from '../support/recipe-layout-plans.mjs'

const FILE = 'inferencex-e2e/perf-changelog/12.yaml'
const ADDED = { [FILE]: `config-keys: [${FIXED}]\ndescription: [Run again]\n` }

test.each([FILE, 'perf-changelog/12.yaml', 'inferencex-e2e/perf-changelog/2026/12.yml'])(
  'adding %s is an error that points to jobs-from',
  async (file) => {
    expect((await planEdits({ [file]: ADDED[FILE] })).findings).toMatchObject([
      { rule: 'unsupported-layout', level: 'error', file, fix: expect.stringContaining('jobs-from') },
    ])
  },
)

test.each([
  ['edited', { [FILE]: 'description: [Reworded]\n' }],
  ['deleted', { [FILE]: null }],
  ['joined by a README', { 'inferencex-e2e/perf-changelog/README.md': 'Entries\n' }],
])('an old one may be %s', async (_, edits) => {
  expect((await planEdits(edits, { base: ADDED })).findings).toEqual([])
})

test.each([
  ['alone', {}],
  ['with new points', masterEdit('conc-list: [4, 8]', 'conc-list: [4, 8, 16]')],
])('with jobs-from, adding one %s gets no finding', async (_, edits) => {
  const theirs = await planKeys(FIXED, edits)
  const text = JSON.stringify(buildOutputs(theirs.outcome)['search-space-config'])
  const plan = await planEdits(
    { ...edits, ...ADDED },
    { jobsFile: parseJobsFile({ file: 'jobs.json', text, line: 1 }) },
  )
  expect(plan.findings).toEqual([])
  expect(plan.jobs).toHaveLength(theirs.jobs.length)
})
