import { readFileSync } from 'node:fs'
import Ajv from 'ajv'
import { expect, test } from 'vitest'
import { OPEN } from '../src/event/gate.ts'
import { outputsOf } from '../src/render/outputs.ts'
import { planOf } from './support/in-memory.mjs'
import * as later from './support/later.mjs'
import { addEntry, CHANGELOG, POLICY } from './support/sample.mjs'

const schema = JSON.parse(readFileSync(new URL('../schemas/plan.schema.json', import.meta.url)))
const isValid = new Ajv({ strict: false }).compile(schema)
const LATER_PLAN = [
  { [later.CHANGELOG]: later.runAll('*') },
  { files: later.LATER, base: { [later.POLICY_FILE]: POLICY } },
]

test.each([
  ['August', { [CHANGELOG]: addEntry('*') }, {}],
  ['later', ...LATER_PLAN],
])('the schema describes every field of a plan in the %s layout', async (_, edits, options) => {
  const plan = await planOf(edits, options)
  expect(isValid(plan), JSON.stringify(isValid.errors)).toBe(true)
  const names = new Set(plan.jobs.flatMap(Object.keys))
  expect([...names].filter((name) => !schema.definitions.job.properties[name])).toEqual([])
  const [job] = plan.jobs
  expect(isValid({ ...plan, jobs: [{ ...job, conc: [job.conc].flat(), kind: 'single-node' }] })).toBe(false)
})

test("with a canary label, each key's cheapest benchmark is a canary and the rest remain", async () => {
  const namesIn = (byKind) => Object.values(byKind).flatMap((jobs) => jobs.map(({ name }) => name))
  const outputsFor = async (canary) =>
    outputsOf((await planOf(LATER_PLAN[0], { ...LATER_PLAN[1], gate: { ...OPEN, canary } })).outcome)
  const outputs = await outputsFor(true)
  expect(namesIn(outputs['canary-by-kind'])).toEqual([
    `${later.FIXED} 8k1k tp4 c4`,
    `${later.MULTI} 8k1k p1x4 d2x8 c8-64`,
    `${later.AGENTIC} agentic tp4 kvdram-spill c4`,
    `${later.MULTI_AGENTIC} agentic p1x8 d0x8 c2`,
    `${later.VIDEO} video g2 c1`,
  ])
  const both = [...namesIn(outputs['canary-by-kind']), ...namesIn(outputs['remaining-by-kind'])]
  expect(both.sort()).toEqual(namesIn(outputs['jobs-by-kind']).sort())
  const plain = await outputsFor(false)
  expect([namesIn(plain['canary-by-kind']), plain['remaining-by-kind']]).toEqual([[], plain['jobs-by-kind']])
})
