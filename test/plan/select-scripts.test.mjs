// A key with two scenario types has a script for each. An entry for one type must not hide an edit to the other's script.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import { AGENTIC, addEntry, CHANGELOG, KEYS, MASTER, SCRIPT } from '../support/sample.mjs'

const FIXED_SCENARIO =
  '    fixed-seq-len:\n      - { isl: 1024, osl: 1024, search-space: [{ tp: 8, conc-list: [4] }] }\n'
const base = { [MASTER]: KEYS[AGENTIC] + FIXED_SCENARIO }

function planWithEntryFor(type, select) {
  const edits = {
    [SCRIPT]: (text) => `${text}export NEW=1\n`,
    [CHANGELOG]: addEntry(AGENTIC, { more: [`scenario-type: [${type}]`] }),
  }
  return planOf(edits, { base, args: ['--select', select] })
}
const fixedJobs = ({ jobs }) => jobs.filter(({ kind }) => kind === 'single-node')

test('the warning names the scenario type that does not run', async () => {
  const plan = await planWithEntryFor('agentic-coding', 'changelog')
  expect(fixedJobs(plan)).toEqual([])
  expect(plan.findings).toMatchObject([
    { rule: 'launch-file-not-run', file: SCRIPT, message: expect.stringContaining('the `fixed-seq-len` rows of') },
  ])
})

test('`select: scripts` runs that type', async () => {
  const plan = await planWithEntryFor('agentic-coding', 'changelog,scripts')
  expect(fixedJobs(plan)).toHaveLength(1)
  expect(plan.rules).toEqual([])
})

test("an entry for the script's own type is enough, and the other type stays out", async () => {
  const plan = await planWithEntryFor('fixed-seq-len', 'changelog,scripts')
  expect(plan.jobs.map(({ kind }) => kind)).toEqual(['single-node'])
  expect(plan.rules).toEqual([])
})
