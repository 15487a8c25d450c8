// The plan file agrees with its JSON schema.
import { readFileSync } from 'node:fs'
import Ajv from 'ajv'
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import * as recipeLayout from '../support/recipe-layout.mjs'
import { addEntry, CHANGELOG, POLICY } from '../support/sample.mjs'

const schema = JSON.parse(readFileSync(new URL('../../schemas/plan.schema.json', import.meta.url)))
const isValid = new Ajv({ strict: false }).compile(schema)
const RECIPE_LAYOUT_PLAN = [
  { [recipeLayout.CHANGELOG]: recipeLayout.runAll('*') },
  { files: recipeLayout.SAMPLE, base: { [recipeLayout.POLICY_FILE]: POLICY } },
]

test.each([
  ['script', { [CHANGELOG]: addEntry('*') }, {}],
  ['recipe', ...RECIPE_LAYOUT_PLAN],
])('the schema describes every field of a plan in the %s layout', async (_, edits, options) => {
  const plan = await planOf(edits, options)
  expect(isValid(plan), JSON.stringify(isValid.errors)).toBe(true)
  const names = new Set(plan.jobs.flatMap(Object.keys))
  expect([...names].filter((name) => !schema.definitions.job.properties[name])).toEqual([])
  const [job] = plan.jobs
  expect(isValid({ ...plan, jobs: [{ ...job, conc: [job.conc].flat(), kind: 'single-node' }] })).toBe(false)
})
