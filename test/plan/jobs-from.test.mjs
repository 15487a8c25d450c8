// Adopting the jobs that another generator produced.
import { expect, test } from 'vitest'
import { OPEN_GATE } from '../../src/event/gate.ts'
import { parseJobsFile } from '../../src/plan/jobs-from/jobs-file.ts'
import { buildOutputs } from '../../src/render/outputs.ts'
import { planOf } from '../support/in-memory.mjs'
import * as recipeLayout from '../support/recipe-layout.mjs'
import { runCli } from '../support/runner.mjs'
import { addEntry, CHANGELOG, MASTER, OTHER, OTHER_MASTER, POLICY, replace, SETTINGS } from '../support/sample.mjs'
import { sampleWith } from '../support/scenarios.mjs'

const ENTRY_FOR_ALL_KEYS = { [CHANGELOG]: addEntry('*') }
const ENTRY_FOR_OTHER_KEY = { [CHANGELOG]: addEntry(OTHER) }
const jobsFileOf = (text) => parseJobsFile({ file: 'jobs.json', text, line: 1 })
const planWithJobs = (value, edits = ENTRY_FOR_OTHER_KEY, options = {}) =>
  planOf(edits, { ...options, jobsFile: jobsFileOf(JSON.stringify(value)) })
const searchSpaceOf = ({ outcome }) => JSON.parse(JSON.stringify(buildOutputs(outcome)['search-space-config']))
const withoutAddedFields = ({ name, kind, gpus, 'config-key': key, ...fields }) => fields
const byName = ({ jobs }) => jobs.toSorted((a, b) => a.name.localeCompare(b.name))
const SPEECH = { runner: 'h200', 'scenario-type': 'speech', tp: 2 }

test.each([
  ['script', ENTRY_FOR_ALL_KEYS, {}, []],
  ['recipe', { [recipeLayout.CHANGELOG]: recipeLayout.runAll('*') }, { files: recipeLayout.SAMPLE }, ['unusual-kind']],
])('our own plan in the %s layout is adopted unchanged', async (_, edits, options, rules) => {
  const ours = await planOf(edits, options)
  const theirs = await planWithJobs(searchSpaceOf(ours), edits, options)
  expect({ jobs: byName(theirs), searchSpace: searchSpaceOf(theirs), rules: theirs.rules }).toEqual({
    jobs: byName(ours),
    searchSpace: searchSpaceOf(ours),
    rules,
  })
})

test('a flat list is adopted job for job, and a job marked for evals is not split in two', async () => {
  const { dir } = sampleWith()
  const list = JSON.parse((await runCli(dir, 'full-sweep')).stdout)
  const plan = await planWithJobs(list, {}, { args: ['--generate', 'full-sweep'] })
  expect({ jobs: plan.jobs.map(withoutAddedFields), rules: plan.rules }).toEqual({ jobs: list, rules: [] })
  expect(plan.keys).toHaveLength(5)
})

test('unknown fields and kinds of job are passed through', async () => {
  const space = searchSpaceOf(await planOf(ENTRY_FOR_OTHER_KEY))
  const written = {
    ...space,
    single_node: { ...space.single_node, '1k1k': [], speech: [SPEECH] },
    smoke: [{ runner: 'cpu', name: 'Smoke; rm', kind: 'quick' }],
    edge: { phones: [{ gpus: 3 }], watches: [] },
    notes: ['a'],
    changelog_metadata: { by: 'them' },
  }
  const plan = await planWithJobs(written)
  expect(searchSpaceOf(plan)).toEqual(written)
  expect(
    buildOutputs(plan.outcome)['jobs-by-kind'].other.map((job) => [job.name, job.gpus, job['config-key'], job.kind]),
  ).toEqual([
    ['speech h200 tp2', 2, '', 'other'],
    ['Smoke_ rm', 0, '', 'other'],
    ['job', 3, '', 'other'],
  ])
  expect(plan.rules).toEqual(['generator-differs', 'unusual-kind'])
  expect(plan.markdown).toContain('3 of them match no key')
})

test('generator-differs counts both sides, and names the fields', async () => {
  const space = searchSpaceOf(await planOf(ENTRY_FOR_OTHER_KEY))
  const [first] = space.single_node['8k1k']
  space.single_node['8k1k'] = [{ ...first, 'max-model-len': 9000, 'recipe-fingerprint': 'theirs' }]
  const { jobs, findings } = await planWithJobs(space)
  expect(jobs[0]).toMatchObject({ 'config-key': OTHER, 'recipe-fingerprint': 'theirs' })
  expect(findings.map(({ message }) => message)).toEqual([
    expect.stringMatching(
      /1 job only in yours.*2 jobs only in ours.*differ in `max-model-len` \(yours `9000`, ours `9472`\)\.$/,
    ),
  ])
})

test('queue fields and recipe-layout fingerprints are not compared, and a priority is added but never replaced', async () => {
  const edits = { [recipeLayout.CHANGELOG]: addEntry(recipeLayout.MULTI) }
  const options = { files: recipeLayout.SAMPLE, base: { [recipeLayout.POLICY_FILE]: POLICY } }
  const ours = await planOf(edits, options)
  const space = searchSpaceOf(ours)
  Object.assign(space.multi_node['8k1k'][0], { priority: '9', 'queue-token': 'theirs', 'recipe-fingerprint': 'theirs' })
  for (const name of ['priority', 'queue-token']) delete space.multinode_evals[0][name]
  expect(await planWithJobs(space, edits, options)).toMatchObject({
    findings: [],
    jobs: [{ priority: '9', 'queue-token': 'theirs' }, ours.jobs[1]],
  })
})

test.each([[[]], [['--trim-conc']]])('the modifiers change nothing, whether the generator had %j', async (args) => {
  const ours = await planOf(ENTRY_FOR_OTHER_KEY, { args })
  expect(await planWithJobs(searchSpaceOf(ours), ENTRY_FOR_OTHER_KEY, { args: ['--trim-conc'] })).toMatchObject({
    jobs: ours.jobs,
    findings: [],
  })
})

test.each([
  ['unknown-field', { ...ENTRY_FOR_OTHER_KEY, [OTHER_MASTER]: replace('fixed-seq-len', 'speech') }],
  ['yaml-syntax', { [OTHER_MASTER]: 'a: [' }],
  ['unknown-field', { [CHANGELOG]: addEntry(OTHER, { more: ['smoke: true'] }) }],
  ['missing-file', { [MASTER]: null, [OTHER_MASTER]: null }],
])('%s is a warning, since their generator has accepted the files', async (rule, edits) => {
  expect(await planWithJobs([SPEECH], edits)).toMatchObject({
    code: 0,
    jobs: [SPEECH],
    rules: [rule, 'generator-differs', 'unusual-kind'],
  })
})

test('the gate, canaries, shards and max-jobs apply to adopted jobs', async () => {
  const many = Array.from({ length: 300 }, (_, conc) => ({ ...SPEECH, conc: 300 - conc }))
  const outputs = async (request) => buildOutputs((await planWithJobs(many, {}, request)).outcome)
  expect((await outputs({ gate: { ...OPEN_GATE, state: 'held' } }))['search-space-config'].other).toBeUndefined()
  expect((await outputs({ gate: { ...OPEN_GATE, canary: true } }))['canary-by-kind'].other).toMatchObject([{ conc: 1 }])
  expect((await outputs({ shard: 2 }))['job-count']).toBe(44)
  expect(await planWithJobs(many, {}, { base: { [SETTINGS]: 'max-jobs: 299' } })).toMatchObject({
    code: 1,
    rules: ['limit', 'generator-differs'],
  })
})

test.each([
  [' \n', 'is empty'],
  ['{\n"evals": []}\nDone.', 'is not JSON', 3],
  ['{}', 'has none of'],
  ['{"include": []}', 'has none of'],
  ['null', 'has none of'],
  ['[1]', '`[0]` is not a job'],
  ['{"evals": {}}', '`evals` is not a list'],
  ['{"single_node": []}', 'not a map of buckets'],
  ['{"single_node": {"8k1k": [[]]}}', '`single_node.8k1k[0]` is not a job'],
  ['{"evals": [], "more": [{}, 1]}', '`more[1]` is not a job'],
  [`[{"a":${'['.repeat(9999)}${']'.repeat(9999)}}]`, 'Nesting'],
])('invalid jobs file %# is refused', (text, words, line = 1) => {
  const findings = [expect.objectContaining({ file: 'jobs.json', line, message: expect.stringContaining(words) })]
  expect(() => jobsFileOf(text)).toThrow(expect.objectContaining({ findings }))
})

test.each([
  ['zero', (gigabytes) => gigabytes === 0, []],
  ['above zero', (gigabytes) => gigabytes > 0, ['generator-differs']],
])('their jobs lack the DRAM fields that are %s in ours', async (_, isLeftOut, rules) => {
  const edits = { [recipeLayout.CHANGELOG]: addEntry([recipeLayout.AGENTIC, recipeLayout.MULTI_AGENTIC]) }
  const options = { files: recipeLayout.SAMPLE }
  const ours = JSON.stringify(searchSpaceOf(await planOf(edits, options)))
  const theirs = JSON.parse(ours, (name, value) => (name.endsWith('dram-gb') && isLeftOut(value) ? undefined : value))
  expect(JSON.stringify(theirs)).not.toBe(ours)
  expect((await planWithJobs(theirs, edits, options)).rules).toEqual(rules)
})
